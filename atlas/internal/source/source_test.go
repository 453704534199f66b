package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/gif"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// specimens returns small files that use each reader's features, by name.
func specimens(t testing.TB) map[string][]byte {
	files := map[string][]byte{
		"still.png":     writePNG(noise(3, 2)),
		"panel.9.png":   writePNG(sketch(".k. kr. ...")),
		"moving.png":    writeAPNG(image.Pt(4, 3), 1, "", disposalSteps...),
		"moving.gif":    writeGIF(image.Pt(4, 3), 1, disposalSteps...),
		"lossless.webp": writeWebP(noise(3, 2)),
		"lossy.webp":    readFile(t, "testdata/lossy.webp"),
		"moving.webp":   writeAnimatedWebP(image.Pt(4, 2), 1, webpSteps...),
		"turned.jpg":    writeJPEG(noise(9, 3), le("II", 42, int32(8), 1, tagOrientation, 3, int32(1), 6, 0)),
		"inks.jpg":      writeTwoColors(2, []byte{1, 2, 3, 4}, []byte{5, 6, 7, 8}),
		"pages.tif":     writeTIFF(binary.BigEndian, page{noise(3, 2), nil}, page{noise(3, 2), nil}),
		"fax.tif":       writeTIFF(binary.BigEndian, faxPage(faxGroup4, map[int]int{tagCompression: 4, tagColorModel: 0})),
		"layers.psd":    layeredPSD.write(),
		"large.psd":     photoshop{merged: sketch("r.h"), large: true, depth: 16, storage: psdDifferences, layers: layeredPSD.layers[:1]}.write(),
		"art.kra":       writeArchive("mergedimage.png", writePNG(noise(3, 2))),
		"icon.svg":      []byte(twoSquares),
		"layers.ase":    layeredSprite.write(),
		"deflated.tif":  encodeTIFF(noise(3, 2)),
		"marks.ase":     markedSprite.write(),
	}
	for name, file := range packedFiles {
		files[name] = file.data
	}
	for name, file := range asepriteFiles {
		files[name+".ase"] = file.data
	}
	return files
}

func TestNames(t *testing.T) {
	for _, test := range []struct {
		name string
		kind Kind
		stem string
	}{
		{"a/Hero.PNG", Readable, "a/Hero"}, {"v1.2/é 1.5.JPeG", Readable, "v1.2/é 1.5"}, {"a.aseprite", Readable, "a"},
		{"ui/panel.9.png", Readable, "ui/panel"}, {"ui/9.png", Readable, "ui/9"}, {"run.9.gif", Readable, "run.9"},
		{"a.PSD", Readable, "a"}, {"a.svg", Readable, "a"}, {"a.xcf", Unreadable, "a"},
		{"a.png.toml", Other, "a.png.toml"}, {"Thumbs.db", Other, "Thumbs.db"}, {"a.png/b", Other, "a.png/b"},
	} {
		if kind, stem := KindOf(test.name), Stem(test.name); kind != test.kind || stem != test.stem {
			t.Errorf("%s: got %v and %q, want %v and %q", test.name, kind, stem, test.kind, test.stem)
		}
	}
}

func TestFormatIsKnownByContent(t *testing.T) {
	for name, data := range specimens(t) {
		byName := formatNamed(name).matches == nil
		if Recognize(data[:min(len(data), 32)]) == byName {
			t.Errorf("%s: Recognize gave %v", name, byName)
		}
		if !IsNinePatch(name) && (!byName || hasTGAFooter(data)) {
			for _, other := range []string{"a", "a.jpg", "a.tga"} {
				wantSameArt(t, decode(t, other, data), decode(t, name, data))
			}
		}
	}
	if Recognize([]byte("BMX bikes: a list of sprites to draw")) {
		t.Error("text was taken for an image")
	}
}

func wantSameArt(t *testing.T, got, want Art) {
	t.Helper()
	if len(got.Frames) != len(want.Frames) {
		t.Fatalf("got %d frames, want %d", len(got.Frames), len(want.Frames))
	}
	for i := range got.Frames {
		wantExact(t, got.Frames[i].Image, want.Frames[i].Image)
	}
}

func TestStandInsAreNamed(t *testing.T) {
	for content, words := range map[string]string{
		"": "the file is empty",
		"version https://git-lfs.github.com/spec/v1\n": "Git LFS pointer",
		"\x00\x00\x00 ftypavif":                        "AVIF",
		"<!DOCTYPE html>":                              "a web page",
		"ASEF\x00\x01":                                 "an Adobe swatch list",
		"Lorem ipsum dolor sit amet":                   "its content is not",
	} {
		for _, name := range []string{"a.png", "a.tga", "a.ase"} {
			wantRefusal(t, name, []byte(content), words)
		}
	}
}

func TestDecoderCanBeReused(t *testing.T) {
	var d Decoder
	files := specimens(t)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_, _ = d.Decode(name, files[name][:len(files[name])/2])
		wantSameArt(t, must(d.Decode(name, files[name])), decode(t, name, files[name]))
	}
}

// A cut file is refused, unless all that it lacks is padding.
func TestEveryTruncation(t *testing.T) {
	for name, data := range specimens(t) {
		t.Run(name, func(t *testing.T) {
			whole := decode(t, name, data)
			var d Decoder
			for n := range data {
				// A TGA that ends with its pixels is whole: what follows is optional.
				if hasTGAFooter(data) && n == int(binary.LittleEndian.Uint32(data[len(data)-tgaFooterBytes:])) {
					continue
				}
				if art, err := d.Decode(name, data[:n:n]); err == nil {
					t.Logf("cut to %d of %d bytes", n, len(data))
					wantSameArt(t, art, whole)
				}
			}
		})
	}
}

func oversized() map[string][]byte {
	huge, big := image.Pt(30000, 30000), image.Pt(16000, 16000)
	dot, dots := []step{{rows: "r"}}, []step{{rows: "r"}, {rows: "r"}}
	wideJPEG := writeJPEG(noise(1, 1), nil)
	copy(wideJPEG[bytes.Index(wideJPEG, be(0xffc0))+5:], be(huge.Y, huge.X))
	oneGIF := writeGIF(image.Pt(1, 1), 0, dot...)
	first := bytes.Index(oneGIF, []byte("!\xf9"))
	bigPage := page{sketch("r"), map[int]int{tagWidth: big.X, tagHeight: big.Y}}
	var nest [][]byte
	for level := range limit.Nesting + 2 {
		nest = append(nest, groupLayer(shown, level))
	}
	timeline := func(frames int, chunks ...[]byte) []byte {
		return sprite{1, 1, 32, 0, 0, append([][][]byte{chunks}, make([][][]byte, frames-1)...)}.write()
	}
	return map[string][]byte{
		"size.png": writeAPNG(huge, 0, "", dot...), "frames.png": writeAPNG(big, 0, "", dots...),
		"size.gif": writeGIF(huge, 0, dot...), "frames.gif": writeGIF(big, 0, dots...),
		"count.gif": le(oneGIF[:first], bytes.Repeat(oneGIF[first:len(oneGIF)-1], limit.Frames+1), ";"),
		"size.webp": writeAnimatedWebP(huge, 0, dot...), "frames.webp": writeAnimatedWebP(big, 0, dots...),
		"size.jpg":   wideJPEG,
		"frames.tif": writeTIFF(binary.BigEndian, bigPage, bigPage),
		"size.bmp":   writeBMP(40, huge.X, huge.Y, 8, bmpRuns8, le(redGreenBlue), le(0x100)),
		"size.tga":   writeTGA(tgaColor|tgaRuns, huge.X, huge.Y, 32, 8, nil, nil),
		"size.psd":   be("8BPS", 1, [6]byte{}, 3, int32(huge.X), int32(huge.Y), 8, 3),
		"size.svg":   []byte(`<svg width="30000" height="30000"/>`),
		"frames.ase": sprite{big.X, big.Y, 32, 0, 0, make([][][]byte, 2)}.write(),
		"cel.ase":    timeline(1, plainLayer(shown, 0), placing{}.cel(2, huge.X, huge.Y)),
		"cels.ase":   timeline(1, append([][]byte{plainLayer(shown, 0)}, slices.Repeat([][]byte{placing{}.cel(2, big.X, big.Y)}, 9)...)...),
		"tiles.ase":  timeline(1, tilesetChunk(2, 1<<20, 64, 64, nil)),
		"groups.ase": timeline(1, nest...),
		"slices.ase": timeline(1001, slices.Repeat([][]byte{sliceChunk("hit", 0)}, 1000)...),
		"tags.ase":   timeline(1001, tagsChunk(slices.Repeat([]Tag{{To: 1000}}, 1000)...)),
	}
}

func TestLimitsAreCheckedFromHeaders(t *testing.T) {
	for name, data := range oversized() {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			wantRefusal(t, name, data, "limit")
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; used > 100<<20 {
				t.Errorf("the refusal took %d MiB", used>>20)
			}
		})
	}
}

// fuzzFormat holds that whatever decodes keeps the promises of [Art].
func fuzzFormat(f *testing.F, extension string) {
	for name, data := range specimens(f) {
		if strings.HasSuffix(name, extension) {
			f.Add(data)
		}
	}
	d := Decoder{mostPixels: 1 << 16}
	f.Fuzz(func(t *testing.T, data []byte) {
		art, err := d.Decode("a"+extension, data)
		if err != nil {
			return
		}
		defer renderItems(&d, "a"+extension, data)
		canvas := image.Rectangle{Max: art.Frames[0].Image.Rect.Size()}
		for _, frame := range art.Frames {
			if m := frame.Image; m.Rect != canvas || len(pixel.Row(m, canvas.Dy()-1)) == 0 {
				t.Fatalf("a frame has bounds %v on a canvas of %v", m.Rect, canvas)
			}
			if frame.Duration < 0 || frame.Duration > limit.FrameDuration || frame.Borders != nil && frame.Borders.Check(canvas.Max) != nil {
				t.Fatalf("a frame lasts %v and has borders %v", frame.Duration, frame.Borders)
			}
		}
		names := map[string]bool{"": true}
		for _, tag := range art.Tags {
			if names[tag.Name] || tag.From > tag.To || tag.To >= len(art.Frames) {
				t.Fatalf("tag %+v among %d frames", tag, len(art.Frames))
			}
			names[tag.Name] = true
		}
	})
}

func renderItems(d *Decoder, name string, data []byte) {
	items, _ := d.Open(name, data, Split{Layers: true, Slices: true})
	for _, item := range items {
		_, _ = item.Render() // it may fail, but not panic
	}
}

func FuzzAPNG(f *testing.F)     { fuzzFormat(f, ".png") }
func FuzzAseprite(f *testing.F) { fuzzFormat(f, ".ase") }
func FuzzBMP(f *testing.F)      { fuzzFormat(f, ".bmp") }
func FuzzGIF(f *testing.F)      { fuzzFormat(f, ".gif") }
func FuzzJPEG(f *testing.F)     { fuzzFormat(f, ".jpg") }
func FuzzKrita(f *testing.F)    { fuzzFormat(f, ".kra") }
func FuzzPSD(f *testing.F)      { fuzzFormat(f, ".psd") }
func FuzzTGA(f *testing.F)      { fuzzFormat(f, ".tga") }
func FuzzTIFF(f *testing.F)     { fuzzFormat(f, ".tif") }
func FuzzWebP(f *testing.F)     { fuzzFormat(f, ".webp") }

func BenchmarkDecode(b *testing.B) {
	for _, side := range []int{64, 1024} {
		m := enlarged(noise(side/4, side/4), 4)
		var paletted bytes.Buffer
		must(0, gif.Encode(&paletted, m, nil))
		files := map[string][]byte{
			"png": writePNG(m), "jpg": writeJPEG(m, nil), "gif": paletted.Bytes(), "tif": encodeTIFF(m), "webp": writeWebP(m),
			"psd": photoshop{merged: m, storage: psdRuns}.write(), "kra": writeArchive("mergedimage.png", writePNG(m)),
			"bmp": writeBMP(40, side, side, 32, bmpPlain, nil, bgra(m)),
			"tga": writeTGA(tgaColor, side, side, 32, 8, nil, bgra(m)),
			"ase": oneFrame(side, side, 0, plainLayer(shown, 0), layerChunk(shown, 0, 0, multiplyMode, 255),
				placing{}.image(m), placing{layer: 1}.image(m)),
		}
		for _, extension := range slices.Sorted(maps.Keys(files)) {
			b.Run(fmt.Sprint(extension, "/", side), func(b *testing.B) {
				var d Decoder
				b.SetBytes(int64(len(m.Pix)))
				for b.Loop() {
					must(d.Decode("a."+extension, files[extension]))
				}
			})
		}
	}
}
