package source

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

func TestPSDMergedPicture(t *testing.T) {
	overWhite := sketch("rr.h gggb")
	overWhite.SetNRGBA(2, 0, color.NRGBA{255, 255, 255, 0})
	overWhite.SetNRGBA(3, 0, color.NRGBA{127, 127, 255, 128})
	for _, large := range []bool{false, true} {
		for _, depth := range []int{8, 16} {
			for storage := range psdDifferences + 1 {
				file := photoshop{merged: overWhite, large: large, depth: depth, storage: storage, layers: layeredPSD.layers[:1]}
				wantVisible(t, decode(t, "a.psd", file.write()).Frames[0].Image, sketch("rr.h gggb"))
			}
		}
	}
	wantFrames(t, decode(t, "a.psd", photoshop{merged: sketch("r.h")}.write()), "r.h")
	saved := photoshop{merged: sketch("r.h"), selection: true, resources: psdResource(1006, "\x07Alpha 1")}
	wantFrames(t, decode(t, "a.psd", saved.write()), "rkb")
}

func TestPSDColorModes(t *testing.T) {
	flat := func(mode, depth, channels int, palette []byte, pixels string) []byte {
		return be("8BPS", 1, [6]byte{}, channels, int32(1), int32(2), depth, mode, counted(palette), int32(0), int32(0), psdPlain, pixels)
	}
	palette := make([]byte, 768)
	palette[0], palette[256+1] = 255, 255
	wantFrames(t, decode(t, "a.psd", flat(0, 1, 1, nil, "\x80")), "kw")
	wantFrames(t, decode(t, "a.psd", flat(1, 8, 1, nil, "\xff\x00")), "wk")
	wantFrames(t, decode(t, "a.psd", flat(2, 8, 1, palette, "\x01\x00")), "gr")
	wantFrames(t, decode(t, "a.psd", flat(4, 8, 4, nil, "\xff\xff\xff\xff\x00\xff\xff\x00")), "yk")
	wantRefusal(t, "a.psd", flat(9, 8, 3, nil, "123456"), "Lab colour")
	wantRefusal(t, "a.psd", flat(3, 32, 3, nil, ""), "32 bits")
}

// Without its merged picture a file is composed, which these cases use.
func TestPSDComposing(t *testing.T) {
	red := psdLayer{rows: "rrr"}
	multiplied := psdLayer{rows: "gyw", mode: "mul "}
	for _, c := range []struct {
		name, want string
		layers     []psdLayer
	}{
		{"alpha", "rpr", []psdLayer{red, {rows: "h", at: image.Pt(1, 0)}}},
		{"opacity and overhang", "prr", []psdLayer{red, {rows: "gg gb", at: image.Pt(-1, -1), fade: 127}}},
		{"fill", "h..", []psdLayer{{rows: "b", blocks: psdBlock("iOpa", byte(128))}}},
		{"mask", ".h.", []psdLayer{{rows: "bbb", mask: ".h"}}},
		{"mode", "krr", []psdLayer{red, multiplied}},
		{"isolated group", "gyw", append([]psdLayer{red}, psdGroup(psdLayer{}, multiplied)...)},
		{"pass-through group", "krr", append([]psdLayer{red}, psdGroup(psdLayer{mode: "pass"}, multiplied)...)},
		{"masked group", "prr", append([]psdLayer{red}, psdGroup(psdLayer{mode: "pass", mask: "h"}, psdLayer{rows: "bbb"})...)},
		{"clipping", "b.h", []psdLayer{{rows: "r.h"}, {rows: "bbb", clipped: true}}},
		{"clipped to a hidden layer", "rrr", []psdLayer{red, {rows: "ggg", hidden: true}, {rows: "bbb", clipped: true}}},
		{"effects turned off", "rrr", []psdLayer{{rows: "rrr", blocks: psdBlock("lfx2", "enabbool\x00")}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			file := photoshop{merged: sketch("www"), layers: c.layers, storage: psdRuns, resources: psdResource(1057, "\x00\x00\x00\x01\x00\x00")}
			wantVisible(t, decode(t, "a.psd", file.write()).Frames[0].Image, sketch(c.want))
		})
	}
}

// wantItems takes each item as its name, a colon, and its frames parted by commas.
func wantItems(t *testing.T, name string, data []byte, split Split, want ...string) (arts []Art) {
	t.Helper()
	items := must(new(Decoder).Open(name, data, split))
	if len(items) != len(want) {
		t.Fatalf("got %d items, want %d", len(items), len(want))
	}
	for i, item := range items {
		name, frames, _ := strings.Cut(want[i], ":")
		if item.Name != name {
			t.Errorf("got the name %q, want %q", item.Name, name)
		}
		art := must(item.Render())
		wantFrames(t, art, strings.Split(frames, ",")...)
		arts = append(arts, art)
	}
	return arts
}

var layeredPSD = photoshop{merged: sketch("rgb"), storage: psdRuns, layers: slices.Concat(
	[]psdLayer{{name: "bödy 🙂", rows: "rr", mask: "kk"}, {name: "sketch", rows: "k", hidden: true}},
	psdGroup(psdLayer{name: "arm", mode: "pass"}, psdLayer{rows: "gg", at: image.Pt(1, 0)}, psdLayer{rows: "b", at: image.Pt(2, 0)}),
	[]psdLayer{{name: "arm", rows: "b", at: image.Pt(2, 0), clipped: true, fade: 127}, {name: " /", rows: "y", mode: "mul "}},
)}

func TestPSDLayers(t *testing.T) {
	wantItems(t, "a.psd", layeredPSD.write(), Split{Layers: true}, "bödy 🙂:rr.", "arm:.gb", "arm-2:..h", "layer:y..")
	wantItems(t, "a.psd", layeredPSD.write(), Split{Slices: true}, ":rgb")
	wantItems(t, "a.psd", photoshop{merged: sketch("r")}.write(), Split{Layers: true}, ":r")
}

func TestLayersThatCannotBeComposedAreNamed(t *testing.T) {
	for words, layer := range map[string]psdLayer{
		"layer effects":     {blocks: psdBlock("lfx2", "enabbool\x01")},
		"an adjustment":     {blocks: psdBlock("levl")},
		"a vector mask":     {blocks: psdBlock("vmsk", int32(3), int32(0))},
		"a fill":            {blocks: psdBlock("SoCo")},
		"the Dissolve mode": {mode: "diss"},
	} {
		layer.name = "glow"
		data := photoshop{merged: sketch("r"), layers: psdGroup(psdLayer{}, layer)}.write()
		wantFrames(t, decode(t, "a.psd", data), "r")
		_, err := must(new(Decoder).Open("a.psd", data, Split{Layers: true}))[0].Render()
		wantError(t, err, `layer "glow" uses `+words)
	}
	_, err := new(Decoder).Open("a.psd", photoshop{merged: sketch("r"), layers: []psdLayer{{hidden: true}}}.write(), Split{Layers: true})
	wantError(t, err, "all of its layers are hidden")
}

var layeredSprite = sprite{3, 1, 32, withOpacity, 0, [][][]byte{{
	namedLayer("body", shown, 0, 0, 0, 255), namedLayer("guide", hidden, 0, 0, 0, 255),
	namedLayer("hat", shown, 1, 0, 0, 255), plainLayer(shown, 1), plainLayer(shown, 1),
	placing{}.draw("rrr"), placing{layer: 1}.draw("k"), placing{layer: 3, x: 1}.draw("gg"), placing{layer: 4, x: 2}.draw("b"),
	sliceChunk("left", 0, []int32{0, -1, 0, 2, 1}, []int32{1, 0, 0, 0, 0}),
	sliceChunk("right", 3, []int32{0, 1, 0, 2, 1, 1, 0, 1, 1, 1, 1}),
	tagsChunk(Tag{Name: "walk", To: 1}),
}, {placing{}.link(0)}}}

func TestAsepriteLayersAndSlices(t *testing.T) {
	data := layeredSprite.write()
	wantItems(t, "a.ase", data, Split{Layers: true}, "body:rrr,rrr", "hat:.gb,...")
	wantItems(t, "a.ase", data, Split{Layers: true, Slices: true}, "body/left:.r,..", "body/right:rr,rr", "hat/left:..,..", "hat/right:gb,..")
	right := wantItems(t, "a.ase", data, Split{Slices: true}, "left:.r,..", "right:gb,rr")[1]
	want := Frame{origin: image.Pt(1, 0), Duration: stepTime(1), Pivot: &atlas.Pivot{X: 0.5, Y: 1}, Borders: &atlas.Borders{Left: 1}}
	if right.Frames[1].Image = nil; !reflect.DeepEqual(right.Frames[1], want) || len(right.Tags) != 1 {
		t.Errorf("got %+v with the tags %v", right.Frames[1], right.Tags)
	}
	wantItems(t, "a.png", writePNG(sketch("r")), Split{Layers: true, Slices: true}, ":r")
}

// A document for an interface has hundreds of small layers on a large canvas.
func TestALayerTakesOnlyTheMemoryOfWhatItPaints(t *testing.T) {
	const side, layers = 4096, 300
	document := photoshop{merged: sketch("r"), storage: psdRuns}
	var chunks, cels [][]byte
	for i := range layers {
		document.layers = append(document.layers, psdLayer{rows: "rg", at: image.Pt(i, 10*i)})
		chunks, cels = append(chunks, plainLayer(shown, 0)), append(cels, placing{layer: i, x: i, y: 10 * i}.draw("rg"))
	}
	psd := document.write()
	copy(psd[14:], be(int32(side), int32(side)))
	for name, data := range map[string][]byte{"a.psd": psd, "a.ase": oneFrame(side, side, 0, append(chunks, cels...)...)} {
		var d Decoder
		items := must(d.Open(name, data, Split{Layers: true}))
		for i := range layers {
			frame := must(items[i].Render()).Frames[0]
			wantFrames(t, Art{Frames: []Frame{frame.Crop(image.Rect(i-1, 10*i, i+3, 10*i+1))}}, ".rg.")
		}
		if len(d.pixels) > 8 {
			t.Errorf("%s: a layer of two pixels took %d bytes", name, len(d.pixels))
		}
	}
}

func writeArchive(name string, content []byte) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	must(must(w.Create(name)).Write(content))
	must(0, w.Close())
	return out.Bytes()
}

func TestKritaAndOpenRaster(t *testing.T) {
	data := writeArchive("mergedimage.png", writePNG(sketch("r.h")))
	for _, name := range []string{"a.kra", "a.ORA"} {
		wantFrames(t, decode(t, name, data), "r.h")
		wantRefusal(t, name, writeArchive("stack.xml", nil), "without its merged picture")
		_, err := new(Decoder).Open(name, data, Split{Layers: true})
		wantError(t, err, "save it as PSD")
	}
}

func TestWhichFileIsAnExport(t *testing.T) {
	still, moving := oneFrame(1, 1, 0), layeredSprite.write()
	for _, c := range []struct {
		export, working string
		data            []byte
		split           Split
		want            bool
	}{
		{"a.png", "a.psd", nil, Split{Slices: true}, true}, {"a.png", "a.psd", nil, Split{Layers: true}, false},
		{"a.gif", "a.SVG", nil, Split{Layers: true}, true}, {"a.ase", "a.kra", nil, Split{}, true}, {"a.svg", "a.psd", nil, Split{}, false},
		{"a.png", "a.ase", still, Split{}, true}, {"a.png", "a.ase", still, Split{Slices: true}, false}, {"a.psd", "a.ase", still, Split{}, false},
		{"a.png", "a.ase", moving, Split{}, false}, {"a.gif", "a.ase", moving, Split{}, true},
	} {
		if got := IsExport(Candidate{Name: c.export}, Candidate{Name: c.working, Head: func() []byte { return c.data }, Split: c.split}); got != c.want {
			t.Errorf("%s beside %s split by %+v: got %v", c.export, c.working, c.split, got)
		}
	}
}

func TestAStillWebPIsNoExportOfAnAnimation(t *testing.T) {
	candidate := func(name string, data []byte) Candidate {
		return Candidate{Name: name, Head: func() []byte { return data[:32] }}
	}
	working := candidate("a.ase", layeredSprite.write())
	if IsExport(candidate("a.webp", writeWebP(noise(3, 2))), working) {
		t.Error("a sheet stands for the frames")
	}
	if !IsExport(candidate("a.webp", writeAnimatedWebP(image.Pt(4, 2), 1, webpSteps...)), working) {
		t.Error("an animation does not stand for the frames")
	}
}

const twoSquares = `<svg viewBox="0 0 4 2"><path d="M0 0h1.5v2H0z" fill="red"/><path d="M2 0h2v.5H2z" fill="blue"/></svg>`

func TestACellOfAnSVGIsDrawnAfresh(t *testing.T) {
	art := must(must(new(Decoder).Open("a.svg", []byte(twoSquares), Split{}))[0].Render())
	cells := must(art.Cut(Grid{Cell: image.Pt(2, 2)}))
	for i, want := range []string{"rrr. rrr. rrr. rrr.", "bbbb .... .... ...."} {
		wantExact(t, must(cells.Frames[i].drawing.DrawAt(image.Pt(4, 4))), sketch(want))
	}
	wantExact(t, pixel.Straight(cells.Frames[1].Picture()), sketch("hh .."))
}

func BenchmarkLayers(b *testing.B) {
	for _, side := range []int{64, 1024} {
		m := enlarged(noise(side/4, side/4), 4)
		rows := strings.Repeat(strings.Repeat("rrhh", side/4)+" ", side)
		group := psdGroup(psdLayer{}, psdLayer{rows: rows}, psdLayer{rows: rows, mode: "mul "})
		for name, data := range map[string][]byte{
			"a.psd": photoshop{merged: m, storage: psdRuns, layers: slices.Repeat(group, 2)}.write(),
			"a.ase": oneFrame(side, side, 0, plainLayer(shown, 0), plainLayer(shown, 0), placing{}.image(m), placing{layer: 1}.image(m)),
		} {
			b.Run(fmt.Sprint(name[2:], "/", side), func(b *testing.B) {
				var d Decoder
				for b.Loop() {
					for _, item := range must(d.Open(name, data, Split{Layers: true})) {
						must(item.Render())
					}
				}
			})
		}
	}
}
