package ebitenatlas_test

import (
	"errors"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/ebitenatlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/internal/testbundles"
	"github.com/atlaspack/atlaspack/atlas/pack"
	"github.com/atlaspack/atlaspack/atlas/store"
)

func wantRed(t *testing.T, sprite *ebitenatlas.Sprite, want uint8) {
	t.Helper()
	if got := render(func(dst *ebiten.Image) { sprite.Draw(dst, nil) }).RGBAAt(4, 4).R; got != want {
		t.Errorf("%s has the red %d, want %d", sprite.Name(), got, want)
	}
}

func TestHandlesFollowReloadsAndEndWithTheirBundle(t *testing.T) {
	dir, art := t.TempDir(), testbundles.GameArt()
	testbundles.Build(t, dir, testbundles.Game, art)
	st := must(ebitenatlas.Open(os.DirFS(dir)))
	defer st.Close()
	testbundles.Must(t, st.Finish(must(st.Switch(t.Context(), "forest", nil))))
	tree, button := must(store.SpriteByID(st, "id:tree")), must(store.Sprite(st, "ui/button"))
	run := must(store.Animation(st, "hero/run"))
	wantRed(t, tree, 60)
	wantRed(t, run.At(150*time.Millisecond), 50)
	wantRed(t, run.At(250*time.Millisecond), 40)
	once := run.Once()
	if run.Ended(time.Hour) || !once.Ended(200*time.Millisecond) || once.Frame(time.Hour) != 1 {
		t.Error("the animation ends at the wrong time")
	}

	reload := func(project string) {
		testbundles.Build(t, dir, project, art)
		testbundles.Must(t, st.Reload())
		// A new hold ends only once what it needs is there, so each reload brings a new sprite.
		for name := range art {
			if strings.HasPrefix(name, "ui/new") {
				hold := must(st.AcquireSprite(t.Context(), name))
				testbundles.Must(t, errors.Join(st.Finish(hold), hold.Release()))
			}
		}
	}
	// The hero moves from a shared bundle into the forest's own, and gains a frame.
	moved := strings.Replace(testbundles.Game, `"hero/**", "rock"`, `"rock"`, 1)
	art["tree"], art["hero/run_2"], art["hero/run_3"], art["ui/new"] = 61, 51, 52, 1
	delete(art, "ui/button")
	reload(moved)
	wantRed(t, tree, 61)
	wantRed(t, run.At(150*time.Millisecond), 51)
	wantRed(t, once.At(time.Hour), 52)
	wantRed(t, button, 0)
	if !errors.Is(button.Err(), atlas.ErrNotFound) || tree.Err() != nil {
		t.Errorf("got the errors %v and %v", button.Err(), tree.Err())
	}

	art["ui/button"], art["ui/newer"] = 31, 2
	reload(moved)
	wantRed(t, button, 31)

	testbundles.Must(t, st.Finish(must(st.Switch(t.Context(), "cave", nil))))
	wantRed(t, tree, 0)
	if !errors.Is(tree.Err(), ebitenatlas.ErrReleased) {
		t.Errorf("a freed sprite has the error %v", tree.Err())
	}
}

func TestAPageUploadsInSlices(t *testing.T) {
	backdrop := testart.Solid(1100, 200, color.NRGBA{B: 9, A: 255})
	backdrop.Pix[backdrop.PixOffset(1099, 199)], backdrop.Pix[backdrop.PixOffset(1099, 199)+3] = 77, 255
	a := must(pack.Pack(t.Context(), []pack.Image{{Name: "backdrop", Image: backdrop}}, nil, pack.DefaultOptions()))
	sheet := must(ebitenatlas.Stage("game", a))
	defer sheet.Release()
	steps := 0
	for progress := 0.0; progress < 1; steps++ {
		if _, err := sheet.Sprite("backdrop"); err == nil {
			t.Fatal("a sprite was given out before its upload")
		}
		progress = must(sheet.Step())
	}
	corner := render(func(dst *ebiten.Image) { must(sheet.Sprite("backdrop")).Draw(dst, at(-1099, -199)) }).RGBAAt(0, 0)
	if steps < 5 || corner.R != 77 {
		t.Errorf("after %d steps the last pixel is %v", steps, corner)
	}

	a.Pages[0].Image = nil
	if _, err := ebitenatlas.Upload("game", a); err == nil || !strings.Contains(err.Error(), "not just its metadata") {
		t.Errorf("an atlas without pixels gave %v", err)
	}
}
