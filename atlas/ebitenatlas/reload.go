package ebitenatlas

import (
	"cmp"
	"errors"

	"github.com/atlaspack/atlaspack/atlas"
)

// Replace gives s the art of fresh, and releases fresh. Handles of either
// sheet then show the new art, found by the name or ID that they were looked up
// with, or else by their ID. One whose sprite is gone draws nothing until a
// later Replace brings it back.
func (s *Sheet) Replace(fresh *Sheet) error {
	if err := s.checkPartner(fresh); err != nil {
		return err
	}
	s.atlas, s.pages, fresh.pages = fresh.atlas, fresh.pages, s.pages
	s.takeHandles(s, s)
	s.takeHandles(fresh, s)
	fresh.Release()
	return nil
}

// Adopt moves to s each handle of from whose sprite or animation s has, for
// art that has moved from one atlas to another. It does nothing unless both
// sheets are ready.
func (s *Sheet) Adopt(from *Sheet) {
	if s.checkPartner(from) == nil {
		s.takeHandles(from, from)
	}
}

func (s *Sheet) checkPartner(other *Sheet) error {
	if other == s {
		return errors.New("a sheet takes its art only from another sheet")
	}
	return cmp.Or(s.ready(), other.ready())
}

// takeHandles gives s each handle of from whose art it has. The others go to
// rest, which is s or from; in s they are marked as gone.
func (s *Sheet) takeHandles(from, rest *Sheet) {
	sprites, animations := from.sprites, from.animations
	from.sprites, from.animations = map[key][]*Sprite{}, map[string][]*Animation{}
	for k, handles := range sprites {
		for _, sprite := range handles {
			if source := s.successor(k, sprite); source != nil || rest == s {
				s.keepSprite(k, sprite, source)
			} else {
				rest.sprites[k] = append(rest.sprites[k], sprite)
			}
		}
	}
	for name, handles := range animations {
		for _, animation := range handles {
			if source := s.atlas.FindAnimation(name); source != nil {
				s.keepAnimation(name, animation, source)
			} else {
				rest.keepAnimation(name, animation, nil)
			}
		}
	}
}

func (s *Sheet) successor(k key, sprite *Sprite) *atlas.Sprite {
	if k.isID {
		return s.atlas.FindSprite("", k.text)
	}
	return s.atlas.FindSprite(k.text, sprite.source.ID)
}
