package batch

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/handles"
)

// A Sheet is an atlas in video memory. All its pages take one slot of a draw call.
type Sheet struct {
	name    string
	texture *texture
	handles *handles.Set[Sprite] // nil once released
	pages   []placement
	upload  *upload // nil once ready
}

// An Animation gives the sprite to draw at any time since it started. Its
// methods are At, Frame, Ended, Length and Once; see [handles.Animation].
type Animation = handles.Animation[Sprite]

// Sprite returns the sprite with the given name. A miss suggests near names.
func (s *Sheet) Sprite(name string) (*Sprite, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	return s.handles.Sprite(name)
}

// SpriteByID returns the sprite with the given stable ID.
func (s *Sheet) SpriteByID(id string) (*Sprite, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	return s.handles.SpriteByID(id)
}

// Animation returns the animation with the given name. A miss suggests near names.
func (s *Sheet) Animation(name string) (*Animation, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	return s.handles.Animation(name)
}

func (s *Sheet) show(sprite *Sprite, source *atlas.Sprite) error {
	return s.texture.batch.show(sprite, s.texture, source, s.pages...)
}

// lose keeps the sprite's row, for when a later reload brings its art back.
func (s *Sheet) lose(sprite *Sprite, name string, why error) {
	s.texture.batch.blank(sprite)
	sprite.texture, sprite.name, sprite.gone = nil, name, why
}

func (s *Sheet) ready() error {
	switch {
	case s == nil:
		return errors.New("the sheet is nil; check the error of its upload")
	case s.handles == nil:
		return s.errReleased()
	case s.upload != nil:
		return fmt.Errorf("sheet %q is still uploading; call Step until it returns 1", s.name)
	}
	return nil
}

func (s *Sheet) errReleased() error { return fmt.Errorf("sheet %q has been %w", s.name, ErrReleased) }

// SetFilter changes the filter, also for what is submitted and not yet drawn.
func (s *Sheet) SetFilter(filter Filter) { s.texture.filter = filter }

// Replace gives s the art of fresh, and releases fresh. Handles of either
// sheet then show the new art, found by the name or ID that they were looked up
// with, or else by their ID. One whose sprite is gone is an error to draw until
// a later Replace brings it back.
func (s *Sheet) Replace(fresh *Sheet) error {
	if err := s.checkPartner(fresh); err != nil {
		return err
	}
	ours, theirs := s.texture, fresh.texture
	ours.storage, theirs.storage = theirs.storage, ours.storage
	ours.more, theirs.more = theirs.more, ours.more
	ours.scale, ours.companions, s.pages = theirs.scale, theirs.companions, fresh.pages
	s.followInQueue(fresh)
	s.handles.Replace(fresh.handles)
	fresh.Release()
	return nil
}

// Adopt moves to s each handle of from whose sprite or animation s has, for
// art that has moved from one atlas to another. It does nothing unless both
// sheets are ready and of one batch.
func (s *Sheet) Adopt(from *Sheet) {
	if s.checkPartner(from) == nil {
		s.followInQueue(from)
		s.handles.Adopt(from.handles)
	}
}

func (s *Sheet) checkPartner(other *Sheet) error {
	if err := cmp.Or(s.ready(), other.ready()); err != nil {
		return err
	}
	if other == s || other.texture.batch != s.texture.batch {
		return errors.New("a sheet takes its art only from another sheet of the same batch")
	}
	return nil
}

// followInQueue is for queued sprites of other that are about to become s's.
func (s *Sheet) followInQueue(other *Sheet) {
	b := s.texture.batch
	b.table.changes++
	if other.texture.usedBy == b {
		b.use(s.texture)
	}
}

// Release frees the sheet, or abandons its upload. Its sprites become errors
// to draw; those already submitted are still drawn. Releasing it again does nothing.
func (s *Sheet) Release() {
	b := s.texture.batch
	if !b.resources.remove(s) {
		return
	}
	why := s.errReleased()
	for sprite := range s.handles.Sprites() {
		b.withdraw(sprite, why)
	}
	b.deleteTexture(s.texture)
	*s = Sheet{name: s.name, texture: s.texture}
}
