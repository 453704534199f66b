package interop

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

func textures(names string) (list []atlas.Texture) {
	for name := range strings.SplitSeq(names, ",") {
		list = append(list, atlas.Texture(name))
	}
	return list
}

func TestPlanStoresBlocksAsEachEngineLoadsThem(t *testing.T) {
	type containers = map[atlas.Texture][]atlas.Container
	for _, c := range []struct {
		formats, textures string
		want              Needs
	}{
		{"css,spine,go", "webp", Needs{}},
		{"pixi,css", "astc,bc7,webp", Needs{Containers: containers{atlas.ASTC: {atlas.KTX}, atlas.BC7: {atlas.KTX}}}},
		{"native,json-hash,godot", "bc7", Needs{Containers: containers{atlas.BC7: {atlas.KTX2, atlas.KTX, atlas.DDS}}}},
		{"phaser3", "astc6x6", Needs{Containers: containers{atlas.ASTC6x6: {atlas.KTX}}, PremultiplyBlocks: true}},
		{"phaser", "astc,png", Needs{Containers: containers{atlas.ASTC: {atlas.KTX}}, PremultiplyBlocks: true, FlipBlocks: true}},
	} {
		got := must(Plan(formats(c.formats), Request{Textures: textures(c.textures)}))
		got.Note = ""
		wantEqual(t, got, c.want)
	}
}

func TestPlanRefusesTexturesThatEnginesWouldNotDraw(t *testing.T) {
	for _, c := range []struct {
		formats, textures string
		request           Request
		want              string
	}{
		{"libgdx", "webp", Request{}, "format libgdx cannot use the texture webp, which the engine's loader does not read; use one of png, png8"},
		{"pixi", "astc6x6,webp", Request{}, "cannot use the texture astc6x6"},
		{"pixi,unity", "webp", Request{}, "format unity cannot"},
		{"spine", "webp,png", Request{}, "nothing would load png"},
		{"pixi,phaser", "bc7", Request{}, "different alpha"},
		{"phaser,phaser3", "bc7", Request{}, "another way up"},
		{"pixi", "bc7", Request{Premultiply: true}, "leave out --premultiply"},
		{"godot", "bc7", Request{MipLevels: 1}, "--mip-levels"},
		{"phaser", "astc", Request{MipLevels: 1}, "add --pot"},
		{"pixi", "jpeg", Request{}, "unknown texture"},
	} {
		c.request.Textures = textures(c.textures)
		_, err := Plan(formats(c.formats), c.request)
		wantError(t, err, c.want)
	}
	_, err := Export(formats("unity"), gem(storedIn(atlas.WebP)), "game", nil)
	wantError(t, err, "cannot use the texture webp")
}

func TestEachTextureOfAListGetsMetadata(t *testing.T) {
	folder := export(t, "pixi,css", gem(named("a", "b"), lastOnSecondPage, storedIn(atlas.ASTC, atlas.WebP)))
	want := map[string]string{
		"game.json": `"image":"game.webp"`, "game-1.json": `"image":"game-1.webp"`,
		"game.webp.json": `["game-1.webp.json"]`, "game-1.webp.json": `"image":"game-1.webp"`,
		"game.astc.json": `["game-1.astc.json"]`, "game-1.astc.json": `"image":"game-1.astc.ktx"`,
		"game.css": `url("game-1.webp")`,
	}
	wantEqual(t, slices.Sorted(maps.Keys(folder)), slices.Sorted(maps.Keys(want)))
	for name, file := range folder {
		if _, ok := Marked(name, file.Data); !ok || !strings.Contains(string(file.Data), want[name]) {
			t.Errorf("%s is unmarked, or lacks %s", name, want[name])
		}
	}
}

func TestPixiIsNotToldAScaleInTheNameOfBlocks(t *testing.T) {
	scaledName := func(a *atlas.Atlas) { a.Pages[0].File = "game@2x.png" }
	folder := export(t, "pixi", gem(scaledName, storedIn(atlas.BC7)))
	if text := string(folder["game.json"].Data); !strings.Contains(text, `"game%402x.bc7.ktx"`) {
		t.Errorf("it writes %s", text)
	}
	folder["game@2x.bc7.ktx"] = folder["game.json"]
	wantEqual(t, must(LoadMetadata(folder, "game.json")).Pages[0].File, "game@2x.bc7.ktx")
}
