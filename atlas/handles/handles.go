// Package handles keeps a renderer's sprites and animations pointing at the
// right art through reloads. It is for those who write a renderer for package
// store, as packages batch and ebitenatlas are; a game does not import it.
package handles

import (
	"fmt"
	"iter"

	"github.com/atlaspack/atlaspack/atlas"
)

// A Renderer fills in the handles of one sheet. S is its type of sprite.
type Renderer[S any] struct {
	// Show makes a sprite, which may be a zero S, show art of the sheet.
	Show func(sprite *S, source *atlas.Sprite) error
	// Lose makes a sprite, which may be a zero S, show nothing.
	Lose func(sprite *S, name string, why error)
}

// A Set holds the handles of one sheet, each made when it is first looked up.
type Set[S any] struct {
	name     string
	atlas    *atlas.Atlas
	renderer Renderer[S]

	// A reload may bring several handles of one key together. A lookup then gives the first.
	sprites    map[key][]held[S]
	animations map[string][]*Animation[S]
}

// A key is how a sprite was looked up, and so how it is found after a reload.
type key struct {
	text string
	isID bool
}

type held[S any] struct {
	sprite *S
	source *atlas.Sprite // that it showed last
	lost   bool
}

// New returns an empty set for the sprites and animations of a valid atlas.
// The name is the sheet's, for errors.
func New[S any](name string, a *atlas.Atlas, renderer Renderer[S]) *Set[S] {
	return &Set[S]{
		name: name, atlas: &atlas.Atlas{Sprites: a.Sprites, Animations: a.Animations}, renderer: renderer,
		sprites: map[key][]held[S]{}, animations: map[string][]*Animation[S]{},
	}
}

// Sprite returns the sprite with the given name. A miss suggests near names.
func (s *Set[S]) Sprite(name string) (*S, error) { return s.sprite(key{text: name}) }

// SpriteByID returns the sprite with the given stable ID.
func (s *Set[S]) SpriteByID(id string) (*S, error) { return s.sprite(key{id, true}) }

func (s *Set[S]) sprite(k key) (*S, error) {
	for _, h := range s.sprites[k] {
		if !h.lost && (k.isID || h.source.Name == k.text) { // and not renamed
			return h.sprite, nil
		}
	}
	find := s.atlas.Sprite
	if k.isID {
		find = s.atlas.SpriteByID
	}
	source, err := find(k.text)
	if err != nil && !k.isID && s.atlas.FindAnimation(k.text) != nil {
		return nil, fmt.Errorf("sprite %q %w; that is an animation, so look it up with Animation", k.text, atlas.ErrNotFound)
	}
	if err != nil {
		return nil, err
	}
	sprite := new(S)
	if err := s.renderer.Show(sprite, source); err != nil {
		return nil, err
	}
	s.sprites[k] = append(s.sprites[k], held[S]{sprite: sprite, source: source})
	return sprite, nil
}

// Animation returns the animation with the given name. A miss suggests near names.
func (s *Set[S]) Animation(name string) (*Animation[S], error) {
	source, err := s.atlas.Animation(name)
	if err != nil && s.atlas.FindSprite(name, "") != nil {
		return nil, fmt.Errorf("animation %q %w; that is one sprite, so look it up with Sprite", name, atlas.ErrNotFound)
	}
	if err != nil {
		return nil, err
	}
	if s.animations[name] == nil {
		animation := newAnimation[S]()
		if err := animation.follow(source, s); err != nil {
			return nil, err
		}
		s.animations[name] = append(s.animations[name], animation)
	}
	return s.animations[name][0], nil
}

// Sprites yields every sprite in the set, the frames of its animations among them.
func (s *Set[S]) Sprites() iter.Seq[*S] {
	return func(yield func(*S) bool) {
		for _, all := range s.sprites {
			for _, h := range all {
				if !yield(h.sprite) {
					return
				}
			}
		}
	}
}

// Replace gives s the atlas of fresh and all its handles. Each handle is then
// shown the new art, found by the name or ID that it was looked up with, or
// else by its ID. One whose art is gone is lost until a later Replace brings it back.
func (s *Set[S]) Replace(fresh *Set[S]) {
	s.atlas = fresh.atlas
	s.take(s, true)
	s.take(fresh, true)
}

// Adopt moves to s each handle of from whose sprite or animation s has.
func (s *Set[S]) Adopt(from *Set[S]) { s.take(from, false) }

// take moves the handles of from to s: all of them, or only those whose art s has.
func (s *Set[S]) take(from *Set[S], all bool) {
	sprites, animations := from.sprites, from.animations
	from.sprites, from.animations = map[key][]held[S]{}, map[string][]*Animation[S]{}
	for k, handles := range sprites {
		for _, h := range handles {
			if source := s.successor(k, h.source); source != nil || all {
				s.keepSprite(k, h, source)
			} else {
				from.sprites[k] = append(from.sprites[k], h)
			}
		}
	}
	for name, handles := range animations {
		source := s.atlas.FindAnimation(name)
		if source == nil && !all {
			from.animations[name] = handles
			continue
		}
		for _, animation := range handles {
			s.keepAnimation(name, animation, source)
		}
	}
}

func (s *Set[S]) successor(k key, old *atlas.Sprite) *atlas.Sprite {
	if k.isID {
		return s.atlas.FindSprite("", k.text)
	}
	return s.atlas.FindSprite(k.text, old.ID)
}

// keepSprite makes a handle s's own; source is nil if s lacks its sprite.
func (s *Set[S]) keepSprite(k key, h held[S], source *atlas.Sprite) {
	var err error
	if source == nil {
		err = s.errGone()
	} else {
		h.source, err = source, s.renderer.Show(h.sprite, source)
	}
	h.lost = err != nil
	if h.lost {
		s.renderer.Lose(h.sprite, h.source.Name, err)
	}
	s.sprites[k] = append(s.sprites[k], h)
}

// keepAnimation is keepSprite for an animation. One that is gone keeps its timing.
func (s *Set[S]) keepAnimation(name string, animation *Animation[S], source *atlas.Animation) {
	var err error
	if source == nil {
		err = s.errGone()
	} else {
		err = animation.follow(source, s)
	}
	if err != nil {
		nothing := new(S)
		s.renderer.Lose(nothing, name, err)
		for i := range animation.frames {
			animation.frames[i].sprite = nothing
		}
	}
	s.animations[name] = append(s.animations[name], animation)
}

func (s *Set[S]) errGone() error {
	return fmt.Errorf("%w in sheet %q since its art was replaced", atlas.ErrNotFound, s.name)
}
