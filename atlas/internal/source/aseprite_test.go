package source

import (
	"bytes"
	"image"
	"reflect"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

const multiplyMode, hueMode = 1, 12

var (
	twoTiles = tilesetChunk(2|4, 2, 2, 2, sketch(".. .. rg by").Pix)
	tilemap  = layerChunk(shown, 2, 0, 0, 255)
)

// asepriteFiles are files, each with its frames.
var asepriteFiles = map[string]struct {
	data   []byte
	frames []string
}{
	"overhang": {oneFrame(3, 2, 0, plainLayer(shown, 0), plainLayer(shown, 0), plainLayer(shown, 0),
		placing{layer: 1, x: 1, y: 0}.draw("hhh hhh hhh"), placing{x: -1, y: -1}.draw("yyy yrr"), placing{layer: 2, x: 9}.draw("y")),
		[]string{"rph .hh"}},
	"hidden": {oneFrame(4, 1, 0,
		groupLayer(hidden, 0), groupLayer(shown, 1), plainLayer(shown, 2), plainLayer(reference, 0), plainLayer(hidden, 0),
		groupLayer(shown, 0), plainLayer(shown, 1), sized(le(0x7777, "a chunk of a later version")),
		placing{layer: 2}.draw("r"), placing{layer: 3, x: 1}.draw("r"), placing{layer: 4, x: 2}.draw("r"), placing{layer: 6, x: 3}.draw("g")),
		[]string{"...g"}},
	"opacity": {oneFrame(2, 1, withOpacity, layerChunk(shown, 0, 0, 0, 128), plainLayer(shown, 0),
		placing{}.draw("b"), placing{layer: 1, x: 1, fade: 127}.draw("b")),
		[]string{"hh"}},
	"opacity not valid": {oneFrame(1, 1, 0, layerChunk(shown, 0, 0, 0, 0), placing{}.draw("b")), []string{"b"}},
	"z-index": {oneFrame(4, 1, 0, plainLayer(backdrop, 0), plainLayer(shown, 0), plainLayer(shown, 0), plainLayer(shown, 0),
		placing{}.draw("wwww"), placing{layer: 1, z: 1}.draw("r"), placing{layer: 2}.draw("gg"), placing{layer: 3, z: -9}.draw("bbb")),
		[]string{"rgbw"}},
	"blend through a group": {oneFrame(2, 1, withOpacity, plainLayer(shown, 0), layerChunk(shown, 1, 0, 0, 0), layerChunk(shown, 0, 1, multiplyMode, 255),
		placing{}.draw("r"), placing{layer: 2}.draw("yy")),
		[]string{"ry"}},
	"composed groups": {oneFrame(3, 1, withOpacity|composed, plainLayer(shown, 0),
		layerChunk(shown, 1, 0, 0, 128), plainLayer(shown, 1), groupLayer(shown, 1), layerChunk(shown, 0, 2, multiplyMode, 255),
		placing{}.draw("r.r"), placing{layer: 2}.draw("gg"), placing{layer: 4}.draw("bb")),
		[]string{"phr"}},
	"linked": {sprite{2, 1, 32, 0, 0, [][][]byte{
		{plainLayer(shown, 0), placing{}.draw("b")}, {}, {placing{x: 1, fade: 127}.link(0)}, {placing{}.link(2)},
	}}.write(), []string{"b.", "..", ".h", "b."}},
	"gray": {sprite{3, 1, 16, 0, 0, [][][]byte{{plainLayer(shown, 0), layerChunk(shown, 0, 0, hueMode, 255),
		placing{}.rawRow(2, "\xff\xff\xff\xff"), placing{layer: 1}.rawRow(1, "\x00\xff")}}}.write(), []string{"kw."}},
	"indexed": {sprite{3, 1, 8, 0, 1, [][][]byte{
		{paletteChunk(0, "rgh"), sized(le(0x0004, 1, "\x00\x01\xff\xff\xff")), plainLayer(backdrop, 0), plainLayer(shown, 0),
			placing{layer: 1}.rawRow(3, "\x00\x01\x02")},
		{paletteChunk(2, "y"), placing{}.rawRow(3, "\x01\x01\x01"), placing{layer: 1}.link(0)},
	}}.write(), []string{"r.h", "rgy"}},
	"short palettes": {sprite{3, 1, 8, 0, 0, [][][]byte{{
		sized(le(0x0004, 2, "\x01\x01\xff\x00\x00", "\x01\x01\x00\x00\xff")), sized(le(0x0011, 1, "\x02\x01\x00\x3f\x00")),
		plainLayer(shown, 0), placing{}.rawRow(3, "\x01\x02\x03"),
	}}}.write(), []string{"rgb"}},
	"tile flips": {oneFrame(12, 2, 0, twoTiles, tilemap, placing{}.tiles(6, 1, 1|flipX, 1|flipY, 1|flipDiagonal, 1|flipDiagonal|flipX, 7)),
		[]string{"rggrbyrbbr.. byybrggyyg.."}},
	"tiles overhang": {oneFrame(2, 2, 0, twoTiles, tilemap, placing{x: -1, y: -1}.tiles(2, 1, 0, 1|flipX, 1)), []string{"y. rr"}},
	"early indexed tiles": {sprite{2, 1, 8, 0, 1, [][][]byte{{
		paletteChunk(0, "rg"), tilesetChunk(2, 1, 1, 1, []byte{0}), tilemap, placing{}.tiles(2, 0, 0xffffffff),
	}}}.write(), []string{"r."}},
}

func TestAsepritePictures(t *testing.T) {
	for name, file := range asepriteFiles {
		t.Run(name, func(t *testing.T) {
			art := decode(t, "a.aseprite", file.data)
			wantFrames(t, art, file.frames...)
			wantTiming(t, art, 0)
		})
	}
}

var markedSprite = sprite{8, 4, 32, 0, 0, [][][]byte{{
	tagsChunk(Tag{"walk", 0, 1, atlas.PingPong, 3}, Tag{"walk", 1, 2, atlas.Reverse, 0}, Tag{"walk-2", 2, 9, 77, 0},
		Tag{"", 0, 0, atlas.PingPongReverse, 1}, Tag{"gone", 5, 6, 0, 0}),
	sliceChunk("hit", 2, []int32{2, 0, 0, 0, 0, 0, 0}, []int32{1, 2, 1, 3, 2, 2, 3}),
	sliceChunk("panel", 1, []int32{0, 1, 0, 7, 4, 1, 1, 3, 1}),
	sliceChunk("Pivot", 2, []int32{2, 2, 1, 1, 1, 0, 0}),
}, {}, {}}}

func TestAsepriteTags(t *testing.T) {
	want := []Tag{{"walk", 0, 1, atlas.PingPong, 3}, {"walk-3", 1, 2, atlas.Reverse, 0}, {"walk-2", 2, 2, 0, 0}, {"tag", 0, 0, atlas.PingPongReverse, 1}}
	if got := decode(t, "a.ase", markedSprite.write()).Tags; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAsepriteSlices(t *testing.T) {
	panel, borders := atlas.Box{Name: "panel", Rect: image.Rect(1, 0, 8, 4)}, &atlas.Borders{Left: 2, Top: 1, Right: 3, Bottom: 2}
	want := []Frame{
		{Borders: borders, Boxes: []atlas.Box{panel}},
		{Borders: borders, Boxes: []atlas.Box{{Name: "hit", Rect: image.Rect(2, 1, 5, 3)}, panel}, Pivot: &atlas.Pivot{X: 0.5, Y: 1}},
		{Borders: borders, Boxes: []atlas.Box{panel, {Name: "Pivot", Rect: image.Rect(2, 1, 3, 2)}}, Pivot: &atlas.Pivot{X: 0.25, Y: 0.25}},
	}
	for i, got := range decode(t, "a.ase", markedSprite.write()).Frames {
		if got.Image, got.Duration = nil, 0; !reflect.DeepEqual(got, want[i]) {
			t.Errorf("frame %d: got %+v, want %+v", i, got, want[i])
		}
	}
}

func TestAsepriteRefusals(t *testing.T) {
	flipped := oneFrame(1, 1, 0, plainLayer(shown, 0), placing{}.draw("r"))
	flipped[len(flipped)-1] ^= 1
	for _, test := range []struct {
		words string
		data  []byte
	}{
		{"a new blend mode", oneFrame(1, 1, 0, layerChunk(shown, 0, 0, 19, 255))},
		{"a new kind of layer", oneFrame(1, 1, 0, layerChunk(shown, 3, 0, 0, 255))},
		{"a new kind of cel", oneFrame(1, 1, 0, plainLayer(shown, 0), placing{}.cel(4, 1, 1))},
		{"lies in no group", oneFrame(1, 1, 0, plainLayer(shown, 0), plainLayer(shown, 1))},
		{"a layer that is not there", oneFrame(1, 1, 0, placing{}.draw("r"))},
		{"links to a cel that is not there", oneFrame(1, 1, 0, plainLayer(shown, 0), placing{}.link(0))},
		{"is not in this file", oneFrame(1, 1, 0, tilesetChunk(1, 1, 1, 1, nil), tilemap, placing{}.tiles(1, 0))},
		{"is incomplete", oneFrame(1, 1, 0, plainLayer(shown, 0), placing{}.rawRow(2, "1234"))},
		{"do not unpack", oneFrame(1, 1, 0, plainLayer(shown, 0), placing{}.cel(2, 1, 1, deflate(bytes.Repeat([]byte{1}, 5))))},
		{"do not unpack", flipped},
	} {
		wantRefusal(t, "a.ase", test.data, test.words)
	}
}
