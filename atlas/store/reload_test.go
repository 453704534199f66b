package store_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testbundles"
	"github.com/atlaspack/atlaspack/atlas/store"
)

func (g *game) repaint(changes testbundles.Art) {
	art := testbundles.GameArt()
	for name, red := range changes {
		art[name] = red
	}
	testbundles.Build(g.t, g.dir, testbundles.Game, art)
}

func TestReloadSwapsWhatChangedInOneFrame(t *testing.T) {
	g := newGame(t)
	g.load(g.Switch(t.Context(), "forest", nil))
	before := g.counts()
	g.events()
	g.Watch(time.Millisecond)
	g.repaint(testbundles.Art{"tree": 1, "hero/run_1": 2, "rock": 3})
	eventually(t, func() bool {
		must(t, g.Update(0))
		want(t, g.red("tree") == 1, g.red("hero/run_1") == 2)
		return g.red("tree") == 1
	})
	want(t, g.events(), "+cave+forest +forest ~cave+forest ~forest")
	want(t, g.counts(), before)
	want(t, g.live, 3)
}

func TestAHoldFollowsItsSprite(t *testing.T) {
	g := newGame(t)
	g.load(g.AcquireSprite(t.Context(), "rock"))
	gone := g.load(g.Acquire(t.Context(), "menu"))
	project := "[bundle.a]\nsprites = ['rock', 'tree']\n[bundle.b]\nsprites = ['rock']"
	testbundles.Build(t, g.dir, project, testbundles.Art{"rock": 1, "tree": 2})
	must(t, g.Reload())
	eventually(t, func() bool { return g.counts() == "a+b:1" })
	if events := g.events(); !strings.Contains(events, "cave>a+b") || g.live != 1 {
		t.Errorf("got %s, and %d live sheets", events, g.live)
	}
	must(t, gone.Release())
}

func TestALoadOutlivesTheRemovalOfItsFiles(t *testing.T) {
	g := newGame(t)
	g.repaint(testbundles.Art{"tree": 1})
	g.load(g.Switch(t.Context(), "forest", nil))
	want(t, g.red("tree"), 1)

	h := g.start(g.Acquire(t.Context(), "cave"))
	testbundles.Build(t, g.dir, "[bundle.forest]\nsprites = ['tree']", testbundles.GameArt())
	wantError(t, g.Finish(h), atlas.ErrNotFound, `bundle "cave"`)
}

func TestAFailedReloadKeepsTheOldArt(t *testing.T) {
	g := newGame(t)
	g.load(g.Switch(t.Context(), "forest", nil))
	before := g.counts()
	nextError := func() (err error) {
		eventually(t, func() bool { err = g.Update(0); return err != nil })
		return err
	}
	g.repaint(testbundles.Art{"tree": 1, "hero/run_1": 2})
	must(t, os.Remove(g.fileOf("forest")))
	g.Watch(time.Millisecond)
	wantError(t, nextError(), fs.ErrNotExist, "the old art stays")
	want(t, g.counts(), before)
	want(t, g.live, 3)
	want(t, g.red("hero/run_1"), 40)

	must(t, os.Truncate(filepath.Join(g.dir, "manifest.json"), 100))
	wantError(t, nextError(), nil, "manifest.json")
	g.repaint(testbundles.Art{"tree": 5})
	eventually(t, func() bool { return g.Update(0) == nil && g.red("tree") == 5 })
}

func TestOpensTheFrozenBundles(t *testing.T) {
	r := new(renderer)
	st, err := store.Open(os.DirFS("testdata/v1"), r.stage)
	must(t, err)
	defer st.Close()
	h, err := st.Switch(t.Context(), "menu", nil)
	must(t, err)
	must(t, st.Finish(h))
	want(t, r.events(), "+forest+menu +font +menu")
	red, err := store.Sprite(st, "ui/button")
	must(t, err)
	want(t, red, 30)
}
