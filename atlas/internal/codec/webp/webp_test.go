package webp_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/webpread"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

var usual = codec.Options{Effort: codec.Good, Quality: 80}

func TestLosslessIsExact(t *testing.T) {
	pictures := map[string]*image.NRGBA{
		"one pixel": noise(1, 1), "a row": noise(webp.MostSide, 1), "a column": noise(1, webp.MostSide), "narrow": painting(5, 300),
		"noise": noise(67, 45), "clear": image.NewNRGBA(image.Rect(0, 0, 600, 600)), "painting": painting(200, 150), "mixed": mixed(),
		"glow": glow(150, 100), "greenery": greenery(90, 70),
		"grey": draw(90, 90, func(x, y int) color.NRGBA { return color.NRGBA{uint8(x + y), uint8(x + y), uint8(x + y), 255} }),
	}
	for _, colors := range []int{2, 3, 4, 5, 16, 17, 256, 257} {
		pictures[fmt.Sprint(colors, " colours")] = pixelArt(131, 97, colors)
	}
	for name, m := range pictures {
		t.Run(name, func(t *testing.T) {
			var file []byte
			for _, effort := range []codec.Effort{codec.Fast, codec.Best, codec.Good} {
				file, _ = encode(t, webp.EncodeLossless, bled(m), codec.Options{Effort: effort})
				if !bytes.Equal(decode(t, file).Pix, m.Pix) {
					t.Errorf("at effort %d the pixels differ", effort)
				}
			}
			wantLibwebpToAgree(t, file, m)
		})
	}
}

func TestRandomSpritesSurvive(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 150 {
		m := testart.Random(r, 40)
		o := codec.Options{Effort: codec.Effort(r.IntN(3)), Quality: r.IntN(101)}
		exact, _ := encode(t, webp.EncodeLossless, codec.PageOf(m), o)
		if !bytes.Equal(decode(t, exact).Pix, m.Pix) {
			t.Fatalf("a sprite of %v differs", m.Rect.Size())
		}
		lossy, _ := encode(t, webp.Encode, codec.PageOf(m), o)
		for i, v := range decode(t, lossy).Pix {
			if i%4 == 3 && v != m.Pix[i] {
				t.Fatalf("the alpha of a sprite of %v differs", m.Rect.Size())
			}
		}
		if len(lossy) > len(exact) {
			t.Fatalf("a sprite of %v takes %d bytes, but %d exactly", m.Rect.Size(), len(lossy), len(exact))
		}
	}
}

// near allows for a decoder's smoothing, which mends some of a gradient's error.
func near(measured, reported codec.Loss) bool {
	gain := measured.Decibels() - reported.Decibels()
	return gain > -0.1 && gain < 2
}

func TestQualityBuysDecibelsAndTheLossIsTrue(t *testing.T) {
	m := painting(333, 301)
	page := bled(m, image.Rect(0, 0, 333, 100), image.Rect(0, 100, 333, 301))
	lastSize, lastDecibels := 0, 0.0
	for _, quality := range []int{0, 40, 80, 100} {
		file, losses := encode(t, webp.Encode, page, codec.Options{Effort: codec.Good, Quality: quality})
		got := decode(t, file)
		wantLibwebpToAgree(t, file, got)
		for cell, reported := range losses {
			if measured := page.Measure(cell, m, got); !near(measured, reported) || measured.Pixels != reported.Pixels {
				t.Errorf("quality %d: cell %d lost %v, but %v was reported", quality, cell, measured, reported)
			}
		}
		decibels := page.Measure(1, m, got).Decibels()
		if len(losses) != 2 || len(file) <= lastSize || decibels <= lastDecibels {
			t.Errorf("quality %d gives %d bytes and %.1f dB, after %d and %.1f", quality, len(file), decibels, lastSize, lastDecibels)
		}
		lastSize, lastDecibels = len(file), decibels
	}
}

func TestNoLargerOrWorseThanCwebp(t *testing.T) {
	cwebp := func(m *image.NRGBA, flags ...string) []byte {
		var source bytes.Buffer
		if err := png.Encode(&source, m); err != nil {
			t.Fatal(err)
		}
		return runTool(t, "cwebp", source.Bytes(), append(flags, "-exact")...)
	}
	for name, m := range map[string]*image.NRGBA{"mixed": mixed(), "glow": glow(300, 300)} {
		ours, _ := encode(t, webp.EncodeLossless, bled(m), usual)
		if theirs := cwebp(m, "-lossless"); len(ours) > len(theirs) {
			t.Errorf("lossless %s: %d bytes against %d", name, len(ours), len(theirs))
		}
	}
	m := painting(400, 400)
	page, theirs := bled(m), cwebp(m, "-q", "80")
	ours, _ := encode(t, webp.Encode, page, usual)
	ourLoss, theirLoss := page.Measure(0, m, decode(t, ours)), page.Measure(0, m, decode(t, theirs))
	if len(ours) > len(theirs) || ourLoss.Squares > theirLoss.Squares {
		t.Errorf("lossy: %d bytes and %.2f dB against %d and %.2f", len(ours), ourLoss.Decibels(), len(theirs), theirLoss.Decibels())
	}
}

func TestShadesOfGreenCostNoMoreThanShadesOfRed(t *testing.T) {
	green := greenery(200, 200)
	red := draw(200, 200, func(x, y int) color.NRGBA {
		c := green.NRGBAAt(x, y)
		return color.NRGBA{R: c.G, A: c.A}
	})
	greenFile, _ := encode(t, webp.EncodeLossless, codec.PageOf(green), usual)
	redFile, _ := encode(t, webp.EncodeLossless, codec.PageOf(red), usual)
	if len(greenFile) > len(redFile) {
		t.Errorf("green takes %d bytes, and red %d", len(greenFile), len(redFile))
	}
}

// The specks are too few for a sample to find, and must not cost a bit for every other pixel.
func TestRareExceptionsCostLittle(t *testing.T) {
	sizeOf := func(m *image.NRGBA) int {
		file, _ := encode(t, webp.EncodeLossless, codec.PageOf(m), usual)
		return len(file)
	}
	flat := draw(1000, 500, func(_, _ int) color.NRGBA { return color.NRGBA{9, 9, 9, 255} })
	for i := range 300 {
		flat.SetNRGBA(3*i, 5+i%2*250, color.NRGBA{uint8(i), uint8(i / 2), 0, 255})
	}
	if size := sizeOf(flat); size > 3000 {
		t.Errorf("a flat page with specks takes %d bytes", size)
	}

	grain := noise(500, 500)
	for i := range grain.Pix {
		grain.Pix[i] = grain.Pix[i]&7 | uint8(i%4/3*255)
	}
	opaque := sizeOf(grain)
	for i := range 40 {
		grain.Pix[grain.PixOffset(12*i, 12*i)+3] = 200
	}
	if size := sizeOf(grain); size > opaque+opaque/50 {
		t.Errorf("translucent specks take grain from %d bytes to %d", opaque, size)
	}
}

func TestDataIsWrittenExactly(t *testing.T) {
	m := painting(128, 128)
	page := bled(m, image.Rect(0, 0, 128, 120), image.Rect(0, 120, 128, 128))
	page.Cells[1].Data = true
	if file, losses := encode(t, webp.Encode, page, usual); losses != nil || !bytes.Equal(decode(t, file).Pix, m.Pix) {
		t.Error("a page with data lost something")
	}
}

func TestPixelArtIsWrittenExactly(t *testing.T) {
	// The larger page is judged by a sample.
	for _, m := range []*image.NRGBA{pixelArt(100, 100, 12), pixelArt(600, 600, 300)} {
		file, losses := encode(t, webp.Encode, bled(m), usual)
		if losses != nil || !bytes.Equal(decode(t, file).Pix, m.Pix) {
			t.Errorf("a page of %v lost something", m.Rect.Size())
		}
	}
	if _, losses := encode(t, webp.Encode, bled(painting(600, 600)), usual); losses == nil {
		t.Error("a painting was written exactly")
	}
}

// The sample of this short page is the rows around 100 and 300, unlike all the rest.
func TestAThinSampleDoesNotRuleOutLoss(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	m := draw(300, 400, func(_, _ int) color.NRGBA { return color.NRGBA{90, 90, uint8(r.IntN(4)), 255} })
	for _, top := range []int{92, 292} {
		pixel.Blit(m, image.Pt(0, top), pixelArt(300, 16, 12), pixel.NoTurn)
	}
	if file, losses := encode(t, webp.Encode, bled(m), usual); losses == nil {
		t.Errorf("the page was written exactly, in %d bytes", len(file))
	}
}

// hiddenError returns the mean error of the colour under clear pixels, for
// those whose distance from art is from near to far.
func hiddenError(art, got *image.NRGBA, near, far int) float64 {
	within := func(x, y, reach int) bool {
		for i := range (2*reach + 1) * (2*reach + 1) {
			if art.NRGBAAt(x-reach+i%(2*reach+1), y-reach+i/(2*reach+1)).A >= 128 {
				return true
			}
		}
		return false
	}
	sum, count := 0, 0
	for i := 0; i < len(art.Pix); i += 4 {
		x, y := i/4%art.Rect.Dx(), i/4/art.Rect.Dx()
		if art.Pix[i+3] == 0 && within(x, y, far) && !within(x, y, near-1) {
			for c := range 3 {
				d := int(art.Pix[i+c]) - int(got.Pix[i+c])
				sum, count = sum+max(d, -d), count+1
			}
		}
	}
	return float64(sum) / float64(count)
}

func TestHiddenColourIsKeptOnlyWhereItIsRead(t *testing.T) {
	m := painting(128, 128)
	for i := 3; i < len(m.Pix); i += 4 {
		m.Pix[i] = m.Pix[i] >> 7 * 255
	}
	new(pixel.Bleeder).Bleed(m, 1)
	plain, _ := encode(t, webp.Encode, bled(m), usual)
	if e := hiddenError(m, decode(t, plain), 1, 1); e > 8 {
		t.Errorf("the colour beside art is off by %.1f", e)
	}

	deep := draw(128, 128, m.NRGBAAt)
	new(pixel.Bleeder).Bleed(deep, 6)
	page := bled(deep)
	if file, _ := encode(t, webp.Encode, page, usual); !bytes.Equal(file, plain) {
		t.Error("colour that nothing reads changed the file")
	}
	for name, change := range map[string]func(*codec.Page){
		"a deep bleed":        func(p *codec.Page) { p.Bleed = 6 },
		"premultiplied alpha": func(p *codec.Page) { p.Premultiplied = true },
	} {
		page := bled(deep)
		change(page)
		file, _ := encode(t, webp.Encode, page, usual)
		if e := hiddenError(deep, decode(t, file), 3, 5); e > 8 {
			t.Errorf("with %s, hidden colour is off by %.1f", name, e)
		}
	}
}

func TestArtWithNoBleedIsNotStained(t *testing.T) {
	m := painting(128, 128)
	withBleed, _ := encode(t, webp.Encode, bled(m), usual)
	new(pixel.Bleeder).Bleed(m, 0)
	if without, _ := encode(t, webp.Encode, codec.PageOf(m), usual); !bytes.Equal(without, withBleed) {
		t.Error("the black under clear pixels changed the file")
	}
}

func TestARepaintEncodesOnlyItsStrips(t *testing.T) {
	const width, height, side = 400, 2600, 100
	var places []image.Rectangle
	for y := 0; y < height; y += side {
		places = append(places, image.Rect(0, y, width, y+side))
	}
	for name, encoder := range map[string]codec.Encoder{"lossless": webp.EncodeLossless, "lossy": webp.Encode} {
		m, cache, o := painting(width, height), &countingCache{records: map[[16]byte][]byte{}}, usual
		o.Cache = cache
		encode(t, encoder, bled(m, places...), o)
		cold := cache.bytes
		m.SetNRGBA(30, 1450, color.NRGBA{255, 0, 255, 255})
		warm, _ := encode(t, encoder, bled(m, places...), o)
		if again := cache.bytes - cold; again == 0 || again > cold/3 {
			t.Errorf("%s: %d of %d bytes were encoded again", name, again, cold)
		}
		if fresh, _ := encode(t, encoder, bled(m, places...), usual); !bytes.Equal(warm, fresh) {
			t.Errorf("%s: the cache changed the file", name)
		}
	}
}

// The sums hold on every CPU, with or without assembly. They change with the encoders.
func TestTheSameBytesEverywhere(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	exactPage, lossyPage := bled(mixed()), bled(painting(500, 600))
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		exact, _ := encode(t, webp.EncodeLossless, exactPage, usual)
		lossy, _ := encode(t, webp.Encode, lossyPage, usual)
		if got, want := fmt.Sprintf("%016x %016x", xxh3.Hash(exact), xxh3.Hash(lossy)), "5be3fa84609007b0 f1436a29d24034f9"; got != want {
			t.Errorf("on %d cores the sums are %s, want %s", cores, got, want)
		}
	}
}

func TestFailuresAreReturned(t *testing.T) {
	unreadable := errors.New("unreadable")
	whole := image.Rect(0, 0, 600, 600)
	broken := codec.NewPage(whole.Max, []codec.Cell{{Bounds: whole, Sprite: whole}}, func(*image.NRGBA, int) error { return unreadable })
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, encoder := range []codec.Encoder{webp.Encode, webp.EncodeLossless} {
		if _, err := encoder(t.Context(), broken, &usual); !errors.Is(err, unreadable) {
			t.Errorf("a sprite that cannot be painted gave %v", err)
		}
		if _, err := encoder(ended, bled(noise(9, 9)), &usual); !errors.Is(err, context.Canceled) {
			t.Errorf("an ended context gave %v", err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, encoder := range []codec.Encoder{webp.Encode, webp.EncodeLossless} {
		file, _ := encode(f, encoder, bled(painting(40, 40)), usual)
		f.Add(file)
		f.Add(file[:len(file)/2])
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		size, err := webpread.Size(file)
		if err != nil || size.X*size.Y > 1<<20 {
			return
		}
		if m, err := webpread.Decode(file); err == nil && m.Rect.Size() != size {
			t.Errorf("it states %v and holds %v", size, m.Rect.Size())
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	const side = 2048
	for art, m := range map[string]*image.NRGBA{"painting": painting(side, side), "pixel-art": pixelArt(side, side, 900)} {
		for texture, encoder := range map[string]codec.Encoder{"webp": webp.Encode, "webp-lossless": webp.EncodeLossless} {
			b.Run(texture+"/"+art, func(b *testing.B) {
				page := bled(m)
				b.SetBytes(int64(len(m.Pix)))
				for b.Loop() {
					file, _ := encode(b, encoder, page, usual)
					b.ReportMetric(float64(len(file)), "bytes")
				}
			})
		}
	}
}
