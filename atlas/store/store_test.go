package store_test

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testbundles"
	"github.com/atlaspack/atlaspack/atlas/store"
)

func TestCountsRiseAndFallTogether(t *testing.T) {
	g, ctx := newGame(t), t.Context()
	forest := g.load(g.Acquire(ctx, "forest"))
	want(t, g.events(), "+cave+forest +forest+menu +forest")
	cave := g.load(g.AcquireSprite(ctx, "rock"))
	hero := g.load(g.AcquireID(ctx, "id:hero/run_1"))
	want(t, g.events(), "+cave")
	want(t, g.counts(), "cave+forest:3 cave:1 forest+menu:1 forest:1")
	want(t, g.red("hero/run_2"), 50)

	must(t, forest.Release())
	want(t, g.counts(), "cave+forest:2 cave:1")
	want(t, g.events(), "-forest+menu -forest")
	must(t, errors.Join(cave.Release(), hero.Release()))
	want(t, g.counts(), "")
	want(t, g.live, 0)
}

func TestResidentSaysWhoHoldsWhat(t *testing.T) {
	g := newGame(t)
	_, _, line, _ := runtime.Caller(0)
	g.load(g.AcquireSprite(t.Context(), "font"))
	r := g.Resident()[0]
	file, err := os.Stat(g.fileOf("font"))
	must(t, err)
	if side := int64(testbundles.Side); !r.Ready || !r.Persistent || r.Sprites != 1 || r.VideoMemory < 4*side*side || r.FileBytes <= file.Size() {
		t.Errorf("got %+v", r)
	}
	want(t, strings.Join(r.Holders, ""), `sprite "font" (store_test.go:`+strconv.Itoa(line+1)+")")
}

func TestMisuseIsAClearError(t *testing.T) {
	g, ctx := newGame(t), t.Context()
	_, err := g.Acquire(ctx, "forrest")
	wantError(t, err, atlas.ErrNotFound, `bundle "forrest"`, `did you mean "forest"`)
	_, err = g.AcquireSprite(ctx, "ui/buton")
	wantError(t, err, atlas.ErrNotFound, `"ui/button"`)
	_, err = g.AcquireID(ctx, "nobody")
	wantError(t, err, atlas.ErrNotFound, "sprite ID")
	_, err = store.Sprite(g.Store, "tree")
	wantError(t, err, store.ErrNotLoaded, `"tree" is in bundle "forest"`)

	first, _ := g.load(g.Acquire(ctx, "cave")), g.load(g.Acquire(ctx, "cave"))
	must(t, first.Release())
	wantError(t, first.Release(), store.ErrReleased, `bundle "cave"`)
	want(t, g.counts(), "cave+forest:1 cave:1")
	wantError(t, newGame(t).Finish(first), nil, "another store's")

	loading := g.start(g.Acquire(ctx, "menu"))
	g.Close()
	wantError(t, loading.Wait(), store.ErrClosed)
	wantError(t, g.Update(0), store.ErrClosed)
	_, err = g.Acquire(ctx, "cave")
	wantError(t, err, store.ErrClosed)

	_, err = store.Open(fstest.MapFS{}, g.stage)
	wantError(t, err, fs.ErrNotExist, "manifest.json", "fs.Sub")
}

func TestAFailedLoadLeavesEveryCountAsItWas(t *testing.T) {
	for cause, spoil := range map[string]func(g *game) error{
		"no such file":        func(g *game) error { return os.Remove(g.fileOf("forest")) },
		"pack the atlas":      func(g *game) error { return os.Truncate(g.fileOf("forest"), 50) },
		"out of video memory": func(g *game) error { g.refuse = "forest"; return nil },
	} {
		g := newGame(t)
		g.load(g.Acquire(t.Context(), "cave"))
		before := g.counts()
		must(t, spoil(g))
		h := g.start(g.Acquire(t.Context(), "forest"))
		wantError(t, g.Finish(h), nil, `bundle "forest"`, strings.Replace(cause, "no such file", ".atlas.json", 1))
		want(t, g.counts(), before)
		want(t, g.live, 2)
		must(t, h.Release()) // so that it can be deferred

		testbundles.Build(t, g.dir, testbundles.Game, testbundles.GameArt())
		g.refuse = ""
		g.load(g.Acquire(t.Context(), "forest"))
		want(t, g.red("tree"), 60)
	}
}

func TestACancelledLoadLeavesEveryCountAsItWas(t *testing.T) {
	g := newGame(t)
	g.load(g.Acquire(t.Context(), "cave"))
	before := g.counts()
	for _, share := range []float64{0, 0.6, 0.8} {
		ctx, cancel := context.WithCancel(t.Context())
		h := g.start(g.Acquire(ctx, "forest"))
		eventually(t, func() bool { return h.Progress() >= share || g.Update(0) != nil })
		cancel()
		err := g.Finish(h)
		if err == nil { // it had just ended
			must(t, h.Release())
		} else {
			wantError(t, err, context.Canceled)
		}
		want(t, g.counts(), before)
		want(t, g.live, 2)
	}
	h := g.start(g.Acquire(t.Context(), "forest"))
	must(t, h.Release())
	wantError(t, h.Wait(), store.ErrReleased)
	want(t, g.counts(), before)
}

func TestUpdateNeverWaitsAndKeepsToItsBudget(t *testing.T) {
	g := newGame(t)
	g.disk.Lock()
	h := g.start(g.Acquire(t.Context(), "forest"))
	for range 3 {
		must(t, g.Update(time.Hour))
	}
	want(t, h.Progress(), 0)
	g.disk.Unlock()

	frames, last := 0, 0.0
	eventually(t, func() bool {
		must(t, g.Update(0))
		done, err := h.Done()
		must(t, err)
		if now := h.Progress(); now < last || (now == 1) != done {
			t.Fatalf("the progress went from %v to %v, and done is %v", last, now, done)
		}
		frames, last = frames+1, h.Progress()
		return done
	})
	if least := 3 * (1 + stepsPerSheet); frames < least {
		t.Errorf("no budget took %d frames, want a step in each of %d", frames, least)
	}
	want(t, testing.AllocsPerRun(10, func() { _ = g.Update(time.Millisecond) }), 0)
}

func TestSwitchKeepsWhatIsSharedOrPersistent(t *testing.T) {
	for freeFirst, order := range map[bool]string{
		false: "+cave+forest +forest before:menu -menu after:menu",
		true:  "before:menu -menu after:menu +cave+forest +forest",
	} {
		g := newGame(t)
		menu := g.load(g.Switch(t.Context(), "menu", nil))
		g.events()
		g.load(g.Switch(t.Context(), "forest", &store.SwitchOptions{
			FreeFirst: freeFirst,
			BeforeUnload: func(bundles []string) {
				want(t, g.red("logo"), 20)
				g.log = append(g.log, "before:"+strings.Join(bundles, ","))
			},
			AfterUnload: func(bundles []string) { g.log = append(g.log, "after:"+strings.Join(bundles, ",")) },
		}))
		want(t, g.events(), order)
		want(t, g.counts(), "cave+forest:1 font:1 forest+menu:1 forest:1")
		wantError(t, menu.Release(), store.ErrReleased, `scene "menu"`)

		g.load(g.Switch(t.Context(), "forest", &store.SwitchOptions{FreeFirst: freeFirst}))
		want(t, g.events(), "")
	}
}

func TestACallbackCanKeepABundle(t *testing.T) {
	g := newGame(t)
	g.load(g.Switch(t.Context(), "cave", nil))
	g.load(g.Switch(t.Context(), "font", &store.SwitchOptions{
		BeforeUnload: func([]string) { g.start(g.AcquireSprite(t.Context(), "hero/run_1")) },
		AfterUnload:  func(bundles []string) { want(t, strings.Join(bundles, ","), "cave") },
	}))
	want(t, g.counts(), "cave+forest:1 font:1")
}

func TestACallbackCanLoadAndSwitch(t *testing.T) {
	for _, freeFirst := range []bool{false, true} {
		g := newGame(t)
		leave := func(before func()) {
			g.load(g.Switch(t.Context(), "cave", nil))
			_ = g.Finish(g.start(g.Switch(t.Context(), "menu", &store.SwitchOptions{
				FreeFirst: freeFirst, BeforeUnload: func([]string) { before() },
			})))
		}
		leave(func() { must(t, g.load(g.Acquire(t.Context(), "forest")).Release()) })
		want(t, g.counts(), "font:1 forest+menu:1 menu:1")
		leave(func() { g.load(g.Switch(t.Context(), "forest", nil)) })
		want(t, g.counts(), "cave+forest:1 font:1 forest+menu:1 forest:1")
	}
}

func TestAFailedOrOvertakenSwitchKeepsTheScene(t *testing.T) {
	g := newGame(t)
	g.load(g.Switch(t.Context(), "cave", nil))
	before := g.counts()
	g.refuse = "forest"
	overtaken := g.start(g.Switch(t.Context(), "menu", nil))
	failed := g.start(g.Switch(t.Context(), "forest", nil))
	wantError(t, overtaken.Wait(), context.Canceled, "later switch")
	wantError(t, g.Finish(failed), nil, "out of video memory")
	want(t, g.counts(), before)
	g.load(g.Switch(t.Context(), "font", nil))
	want(t, g.counts(), "font:1")
}

// Run it with -race.
func TestConcurrentUse(t *testing.T) {
	goroutines := runtime.NumGoroutine()
	g := newGame(t)
	g.Watch(time.Millisecond)
	var users sync.WaitGroup
	for seed := range uint64(6) {
		users.Go(func() { useAtRandom(g, rand.New(rand.NewPCG(seed, 1))) })
	}
	users.Go(func() {
		for red := range uint8(5) {
			art := testbundles.GameArt()
			art["tree"], art["hero/run_1"] = red, red
			testbundles.Build(t, g.dir, testbundles.Game, art)
		}
	})
	ended := make(chan struct{})
	go func() { users.Wait(); close(ended) }()
	eventually(t, func() bool {
		if err := g.Update(time.Millisecond); err != nil {
			t.Error(err)
		}
		select {
		case <-ended:
			return true
		default:
			return false
		}
	})
	g.load(g.Switch(t.Context(), "font", nil))
	if counts := g.counts(); counts != "font:1" && counts != "font:2" {
		t.Errorf("got %s, want the font alone", counts)
	}
	g.Close()
	eventually(t, func() bool { return runtime.NumGoroutine() <= goroutines })
}

func useAtRandom(g *game, r *rand.Rand) {
	for range 100 {
		ctx, cancel := context.WithCancel(context.Background())
		acquire, name := g.Acquire, []string{"menu", "forest", "cave", "font"}[r.IntN(4)]
		if r.IntN(4) == 0 {
			acquire = func(ctx context.Context, name string) (*store.Hold, error) {
				return g.Switch(ctx, name, &store.SwitchOptions{FreeFirst: r.IntN(2) == 0})
			}
		}
		h, err := acquire(ctx, name)
		if err == nil {
			if r.IntN(4) == 0 {
				cancel()
			}
			h.Progress()
			g.Resident()
			err = h.Wait()
			_ = h.Release() // a later switch may have
		}
		if cancel(); err != nil && !errors.Is(err, context.Canceled) {
			g.t.Error(err)
		}
	}
}
