// Package ebitenatlas draws atlases and bundles in Ebitengine.
//
//	sheet, err := ebitenatlas.Load(assets, "game.atlas.json")
//	hero, err := sheet.Sprite("hero/idle")
//	hero.Draw(screen, &op)
//
// A sheet and its handles are for one goroutine at a time, such as the one that
// runs the game's Update and Draw. Pages other than PNG need the import of
// their package from below atlas/texture.
package ebitenatlas

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/handles"
	"github.com/atlaspack/atlaspack/atlas/store"
)

// ErrReleased is wrapped by the error for a sheet, or a handle of one, that has been released.
var ErrReleased = errors.New("released")

// A Sheet is an atlas whose pages are Ebitengine's images.
type Sheet struct {
	name    string
	atlas   *atlas.Atlas      // without pixels; nil once released
	pages   [][]*ebiten.Image // each page's own picture, and then its companions
	upload  *upload           // nil once ready
	handles *handles.Set[Sprite]

	// These are reused from one draw to the next.
	patches  []atlas.Patch
	vertices []ebiten.Vertex
	indices  []uint32
}

// A Store holds the loaded bundles of one folder. Call its Update in the game's.
type Store = store.Store[*Sheet]

// Open returns a store of the bundles at the top of fsys.
func Open(fsys fs.FS) (*Store, error) { return store.Open(fsys, Stage) }

// Load reads the named sidecar or single file, and uploads it. It may be
// called before the game runs.
func Load(fsys fs.FS, name string) (*Sheet, error) {
	a, err := atlas.Load(fsys, name)
	if err != nil {
		return nil, err
	}
	return Upload(name, a)
}

// Upload makes a sheet of an atlas that is in memory, such as another tool's
// from package interop. The name is for errors. The sheet keeps no hold on the
// atlas's pixels, but shares its sprites and animations: do not change those.
func Upload(name string, a *atlas.Atlas) (*Sheet, error) {
	s, err := Stage(name, a)
	if err != nil {
		return nil, err
	}
	for s.upload != nil {
		if _, err := s.Step(); err != nil {
			s.Release()
			return nil, err
		}
	}
	return s, nil
}

// Replace gives s the art of fresh, and releases fresh. Handles of either
// sheet then show the new art, found by the name or ID that they were looked up
// with, or else by their ID. One whose sprite is gone draws nothing until a
// later Replace brings it back.
func (s *Sheet) Replace(fresh *Sheet) error {
	if err := s.checkPartner(fresh); err != nil {
		return err
	}
	s.atlas, s.pages, fresh.pages = fresh.atlas, fresh.pages, s.pages
	s.handles.Replace(fresh.handles)
	fresh.Release()
	return nil
}

// Adopt moves to s each handle of from whose sprite or animation s has, for
// art that has moved from one atlas to another. It does nothing unless both
// sheets are ready.
func (s *Sheet) Adopt(from *Sheet) {
	if s.checkPartner(from) == nil {
		s.handles.Adopt(from.handles)
	}
}

func (s *Sheet) checkPartner(other *Sheet) error {
	if other == s {
		return errors.New("a sheet takes its art only from another sheet")
	}
	return cmp.Or(s.ready(), other.ready())
}

// Release frees the sheet, or abandons its upload. Its sprites then draw
// nothing. Releasing it again does nothing.
func (s *Sheet) Release() {
	for _, pictures := range s.pages {
		for _, picture := range pictures {
			picture.Deallocate()
		}
	}
	*s = Sheet{name: s.name}
}

func (s *Sheet) ready() error {
	switch {
	case s.atlas == nil:
		return fmt.Errorf("sheet %q has been %w", s.name, ErrReleased)
	case s.upload != nil:
		return fmt.Errorf("sheet %q is still uploading; call Step until it returns 1", s.name)
	}
	return nil
}
