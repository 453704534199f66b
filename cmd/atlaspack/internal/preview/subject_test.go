package preview

import (
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/build"
)

func pack(t *testing.T, job build.Job) {
	t.Helper()
	_, err := build.Run(t.Context(), job)
	must(t, err)
}

func TestInputsAreToldApart(t *testing.T) {
	inFolder(t, "art/ui/a.png", "art/ui/b.png", "art/hero/c.png", "art/sky/moon.png", "deep/more/d.png")
	ui := []string{"art/ui"}
	pack(t, build.Job{Inputs: ui, Output: "out/ui", Settings: build.Settings{
		Format: []string{"native,pixi,css,go,godot,unity"}, Scale: []float64{1, 2}, DebugImage: new(true),
	}})
	pack(t, build.Job{Inputs: ui, Output: "one/ui", Settings: build.Settings{Embed: new(true)}})
	pack(t, build.Job{Inputs: ui, Output: "art/sky/ui"})
	pack(t, build.Job{Inputs: ui, Output: "deep/ui"})
	write(t, "out/LICENSE.txt", "CC0")
	write(t, "atlaspack.toml", "source = 'art/ui'\noutput = 'one/ui'\nembed = true")
	single, _ := os.Stat("one/ui.atlas.png")
	for args, want := range map[string]string{
		".": "ui", "atlaspack.toml": "ui", "art/ui": "ui", "art/ui art/hero": "atlas", "art/sky/moon.png": "atlas", "art/sky": "sky", "deep": "deep",
		"out": "ui.atlas.json ui@2x.atlas.json", "out/ui.json": "ui.json", "one": "ui.atlas.png",
	} {
		atlases := documentOf(t, showing(t, build.Settings{}, strings.Fields(args)...)).Atlases
		var names []string
		for _, a := range atlases {
			names = append(names, a.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("preview %s shows %q, want %q", args, got, want)
		}
		if sprites := atlases[0].Sprites; sprites[len(sprites)-1].Name == "ui" {
			t.Errorf("preview %s takes a page for a sprite", args)
		}
		if size := atlases[0].Cost.FileSize; (args == "." || args == "one") && size != single.Size() {
			t.Errorf("preview %s: a file of %d bytes takes %d", args, single.Size(), size)
		}
	}
}

func TestPagesAreShownStraightFromAnyTexture(t *testing.T) {
	inFolder(t, "art/hero.png")
	want := color.NRGBA{255, 0, 85, 51}
	for name, s := range map[string]build.Settings{
		"premultiplied": {Premultiply: new(true)},
		"blocks":        {Texture: []string{"astc6x6", "webp"}},
	} {
		pack(t, build.Job{Inputs: []string{"art"}, Output: name + "/game", Settings: s})
		pack(t, build.Job{Inputs: []string{"art"}, Output: name + "-bundles", Settings: s, Bundles: map[string]build.Bundle{"all": {Sprites: []string{"**"}}}})
		for _, server := range []*Server{showing(t, s, "art"), showing(t, s, name), showing(t, s, name+"-bundles")} {
			a := documentOf(t, server).Atlases[0]
			at, page := a.Sprites[0].Parts[0].Rect, a.Pages[0]
			for _, key := range strings.Fields(page.Pictures[0] + " " + page.Exact) {
				picture, err := png.Decode(ask(server, "GET /pictures/"+key, "").Body)
				must(t, err)
				if got := picture.At(at[0], at[1]); got != want {
					t.Errorf("%s, as %s: got %v", name, a.Name, got)
				}
			}
		}
	}
}

func TestAnEnginesAtlasCostsWhatEachOfItsTexturesDoes(t *testing.T) {
	inFolder(t, "art/hero.png")
	pack(t, build.Job{Inputs: []string{"art"}, Output: "out/game", Settings: build.Settings{Format: []string{"pixi"}, Texture: []string{"astc", "webp"}}})
	atlases := documentOf(t, showing(t, build.Settings{}, "out")).Atlases
	if len(atlases) != 2 {
		t.Fatalf("%d atlases are shown", len(atlases))
	}
	blocks, pixels := atlases[0], atlases[1]
	if blocks.Variant == pixels.Variant || 4*blocks.Cost.VideoMemory != pixels.Cost.VideoMemory {
		t.Errorf("%q costs %+v, and %q %+v", blocks.Variant, blocks.Cost, pixels.Variant, pixels.Cost)
	}
}
