package store_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testbundles"
	"github.com/atlaspack/atlaspack/atlas/store"
)

func TestBundlesLoadAndReloadInTheirOwnTextures(t *testing.T) {
	const bundles = `texture = ["astc", "bc7", "webp-lossless"]
[bundle.font]
sprites = ["font"]
texture = "png8"
[bundle.forest]
sprites = ["tree"]
depends = ["font"]
`
	for _, c := range []struct {
		embed bool
		gpu   []atlas.Texture
		want  atlas.Texture
	}{{false, nil, atlas.WebPLossless}, {false, []atlas.Texture{atlas.BC7}, atlas.BC7}, {true, []atlas.Texture{atlas.ASTC}, atlas.ASTC}} {
		dir, project := t.TempDir(), fmt.Sprintf("embed = %v\n%s", c.embed, bundles)
		testbundles.Build(t, dir, project, testbundles.Art{"font": 10, "tree": 60})
		g, staged := &game{renderer: new(renderer), t: t}, map[string]atlas.Texture{}
		st, err := store.Open(os.DirFS(dir), func(name string, a *atlas.Atlas) (*sheet, error) {
			staged[name] = a.Texture()
			must(t, a.Decode())
			return g.stage(name, a)
		}, c.gpu...)
		must(t, err)
		g.Store = st
		g.load(g.Acquire(t.Context(), "forest"))
		want(t, staged["font"], atlas.PNG8)
		want(t, staged["forest"], c.want)
		want(t, g.red("font"), 10)

		g.Watch(time.Millisecond)
		testbundles.Build(t, dir, project, testbundles.Art{"font": 10, "tree": 200})
		eventually(t, func() bool {
			must(t, g.Update(0))
			return g.red("tree") >= 199
		})
		g.Close()
	}
}
