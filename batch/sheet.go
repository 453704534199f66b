package batch

import (
	"errors"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
)

// A Sheet is an atlas in video memory. All its pages take one slot of a draw call.
type Sheet struct {
	name    string
	texture *texture
	atlas   *atlas.Atlas // without pages; nil once released
	pages   []placement
	upload  *upload // nil once ready

	// Handles are made when they are first looked up.
	sprites    map[key]*Sprite
	animations map[string]*Animation
	// twins are adopted handles whose place in those maps was taken.
	spriteTwins    []keyed[key, *Sprite]
	animationTwins []keyed[string, *Animation]
}

// A key is how a sprite was looked up, and so how it is found after a reload.
type key struct {
	text string
	isID bool
}

type keyed[K, V any] struct {
	key    K
	handle V
}

// Sprite returns the sprite with the given name. A miss suggests near names.
func (s *Sheet) Sprite(name string) (*Sprite, error) { return s.sprite(key{text: name}) }

// SpriteByID returns the sprite with the given stable ID.
func (s *Sheet) SpriteByID(id string) (*Sprite, error) { return s.sprite(key{id, true}) }

func (s *Sheet) sprite(k key) (*Sprite, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	sprite := s.sprites[k]
	if sprite != nil && sprite.texture != nil && (k.isID || sprite.name == k.text) {
		return sprite, nil
	}
	source, err := s.find(k)
	if err != nil {
		return nil, err
	}
	sprite = new(Sprite)
	if err := s.show(sprite, source); err != nil {
		return nil, err
	}
	s.sprites[k] = sprite
	return sprite, nil
}

func (s *Sheet) find(k key) (*atlas.Sprite, error) {
	if k.isID {
		return s.atlas.SpriteByID(k.text)
	}
	return s.atlas.Sprite(k.text)
}

func (s *Sheet) show(sprite *Sprite, source *atlas.Sprite) error {
	return s.texture.batch.show(sprite, s.texture, source, s.pages...)
}

func (s *Sheet) ready() error {
	switch {
	case s == nil:
		return errors.New("the sheet is nil; check the error of its upload")
	case s.atlas == nil:
		return s.errReleased()
	case s.upload != nil:
		return fmt.Errorf("sheet %q is still uploading; call Step until it returns 1", s.name)
	}
	return nil
}

func (s *Sheet) errReleased() error { return fmt.Errorf("sheet %q has been %w", s.name, ErrReleased) }

// SetFilter changes the filter, also for what is submitted and not yet drawn.
func (s *Sheet) SetFilter(filter Filter) { s.texture.filter = filter }

// Release frees the sheet, or abandons its upload. Its sprites become errors
// to draw; those already submitted are still drawn. Releasing it again does nothing.
func (s *Sheet) Release() {
	b := s.texture.batch
	if !b.resources.remove(s) {
		return
	}
	why := s.errReleased()
	for _, it := range handles(s.sprites, s.spriteTwins) {
		b.withdraw(it.handle, why)
	}
	b.deleteTexture(s.texture)
	*s = Sheet{name: s.name, texture: s.texture}
}

// handles lists a map's entries and their twins.
func handles[K comparable, V any](first map[K]V, twins []keyed[K, V]) []keyed[K, V] {
	all := append(make([]keyed[K, V], 0, len(first)+len(twins)), twins...)
	for k, handle := range first {
		all = append(all, keyed[K, V]{k, handle})
	}
	return all
}
