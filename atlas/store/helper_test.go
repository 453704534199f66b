package store_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testbundles"
	"github.com/atlaspack/atlaspack/atlas/store"
)

var must = testbundles.Must

// A renderer stands in for a batch, and logs what the store asks of it.
type renderer struct {
	log  []string
	live int
	// refuse names a bundle whose upload fails part-way.
	refuse string
}

const stepsPerSheet = 3

type sheet struct {
	*renderer
	name  string
	atlas *atlas.Atlas
	steps int
}

func (r *renderer) stage(name string, a *atlas.Atlas) (*sheet, error) {
	r.log, r.live = append(r.log, "+"+name), r.live+1
	return &sheet{renderer: r, name: name, atlas: a}, nil
}

func (s *sheet) Step() (float64, error) {
	if s.steps++; s.name == s.refuse && s.steps == 2 {
		return 0, errors.New("out of video memory")
	}
	return float64(s.steps) / stepsPerSheet, nil
}

func (s *sheet) Release() {
	if s.atlas == nil {
		panic(s.name + " was released twice")
	}
	s.log, s.live, s.atlas = append(s.log, "-"+s.name), s.live-1, nil
}

func (s *sheet) Replace(fresh *sheet) error {
	s.log, s.live, s.atlas, fresh.atlas = append(s.log, "~"+s.name), s.live-1, fresh.atlas, nil
	return nil
}

func (s *sheet) Adopt(from *sheet) { s.log = append(s.log, from.name+">"+s.name) }

// Sprite's handle is the red of the sprite.
func (s *sheet) Sprite(name string) (uint8, error) {
	sprite, err := s.atlas.Sprite(name)
	if err != nil {
		return 0, err
	}
	return s.atlas.Pages[sprite.Page].Image.NRGBAAt(sprite.Rect.Min.X, sprite.Rect.Min.Y).R, nil
}

// events returns the log so far, and clears it.
func (r *renderer) events() string {
	log := strings.Join(r.log, " ")
	r.log = nil
	return log
}

// A game is a store on a built folder.
type game struct {
	*store.Store[*sheet]
	*renderer
	t   *testing.T
	dir string
	// disk holds up the reading of files while it is locked.
	disk sync.RWMutex
}

func (g *game) Open(name string) (fs.File, error) {
	g.disk.RLock()
	defer g.disk.RUnlock()
	return os.DirFS(g.dir).Open(name)
}

func newGame(t *testing.T) *game {
	g := &game{renderer: new(renderer), t: t, dir: t.TempDir()}
	testbundles.Build(t, g.dir, testbundles.Game, testbundles.GameArt())
	var err error
	g.Store, err = store.Open(g, g.stage)
	must(t, err)
	t.Cleanup(func() {
		if g.Close(); g.live != 0 {
			t.Errorf("%d sheets outlived the store", g.live)
		}
	})
	return g
}

func (g *game) start(h *store.Hold, err error) *store.Hold {
	g.t.Helper()
	must(g.t, err)
	return h
}

func (g *game) load(h *store.Hold, err error) *store.Hold {
	g.t.Helper()
	must(g.t, g.Finish(g.start(h, err)))
	return h
}

// counts returns "name:count" for each resident bundle, after a frame.
func (g *game) counts() string {
	g.t.Helper()
	must(g.t, g.Update(0))
	var list []string
	for _, r := range g.Resident() {
		list = append(list, fmt.Sprint(r.Name, ":", len(r.Holders)))
	}
	slices.Sort(list)
	return strings.Join(list, " ")
}

func (g *game) red(name string) uint8 {
	g.t.Helper()
	red, err := store.Sprite(g.Store, name)
	must(g.t, err)
	return red
}

func (g *game) fileOf(bundle string) string {
	bundles, err := store.List(g)
	must(g.t, err)
	return g.dir + "/" + bundles[slices.IndexFunc(bundles, func(b store.Bundle) bool { return b.Name == bundle })].Atlas
}

// eventually calls done until it is true.
func eventually(t testing.TB, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(100 * time.Microsecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened")
		}
	}
}

func want[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func wantError(t testing.TB, err, kind error, parts ...string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) {
		t.Fatalf("got the error %v, want one that is %v", err, kind)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q lacks %q", err, part)
		}
	}
}
