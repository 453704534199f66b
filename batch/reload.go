package batch

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
)

// Replace gives s the art of fresh, and releases fresh. Handles of either
// sheet then show the new art, found by the name or ID that they were looked up
// with, or else by their ID. One whose sprite is gone is an error to draw until
// a later Replace brings it back.
func (s *Sheet) Replace(fresh *Sheet) error {
	if err := s.checkPartner(fresh); err != nil {
		return err
	}
	sprites := append(s.takeSprites(), fresh.takeSprites()...)
	animations := append(s.takeAnimations(), fresh.takeAnimations()...)
	ours, theirs := s.texture, fresh.texture
	ours.storage, theirs.storage = theirs.storage, ours.storage
	ours.more, theirs.more = theirs.more, ours.more
	ours.scale, ours.companions, s.atlas, s.pages = theirs.scale, theirs.companions, fresh.atlas, fresh.pages
	s.followInQueue(fresh)
	fresh.Release()

	for _, it := range sprites {
		s.keepSprite(it, s.successor(it))
	}
	for _, it := range animations {
		s.keepAnimation(it, s.atlas.FindAnimation(it.key))
	}
	return nil
}

// Adopt moves to s each handle of from whose sprite or animation s has, for
// art that has moved from one atlas to another. It does nothing unless both
// sheets are ready and of one batch.
func (s *Sheet) Adopt(from *Sheet) {
	if s.checkPartner(from) != nil {
		return
	}
	s.followInQueue(from)
	for _, it := range from.takeSprites() {
		if source := s.successor(it); source != nil {
			s.keepSprite(it, source)
		} else {
			from.spriteTwins = keep(from.sprites, from.spriteTwins, it)
		}
	}
	for _, it := range from.takeAnimations() {
		if source := s.atlas.FindAnimation(it.key); source != nil {
			s.keepAnimation(it, source)
		} else {
			from.animationTwins = keep(from.animations, from.animationTwins, it)
		}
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

func (s *Sheet) takeSprites() []keyed[key, *Sprite] {
	all := handles(s.sprites, s.spriteTwins)
	clear(s.sprites)
	s.spriteTwins = nil
	return all
}

func (s *Sheet) takeAnimations() []keyed[string, *Animation] {
	all := handles(s.animations, s.animationTwins)
	clear(s.animations)
	s.animationTwins = nil
	return all
}

func keep[K comparable, V any](first map[K]V, twins []keyed[K, V], it keyed[K, V]) []keyed[K, V] {
	if _, taken := first[it.key]; taken {
		return append(twins, it)
	}
	first[it.key] = it.handle
	return twins
}

func (s *Sheet) successor(it keyed[key, *Sprite]) *atlas.Sprite {
	switch {
	case it.key.isID:
		return s.atlas.FindSprite("", it.key.text)
	case it.handle.source == nil:
		return s.atlas.FindSprite(it.key.text, "")
	}
	return s.atlas.FindSprite(it.key.text, it.handle.source.ID)
}

// keepSprite makes a handle s's own; source is nil if s lacks its sprite.
func (s *Sheet) keepSprite(it keyed[key, *Sprite], source *atlas.Sprite) {
	s.spriteTwins = keep(s.sprites, s.spriteTwins, it)
	var err error
	if source == nil {
		err = s.errGone()
	} else {
		err = s.show(it.handle, source)
	}
	if err != nil {
		s.texture.batch.blank(it.handle)
		it.handle.texture, it.handle.gone = nil, err
	}
}

func (s *Sheet) keepAnimation(it keyed[string, *Animation], source *atlas.Animation) {
	s.animationTwins = keep(s.animations, s.animationTwins, it)
	var err error
	if source == nil {
		err = s.errGone()
	} else {
		err = s.play(it.handle, source)
	}
	if err != nil {
		for i := range it.handle.frames {
			it.handle.frames[i].sprite = &Sprite{name: it.key, gone: err}
		}
	}
}

func (s *Sheet) errGone() error {
	return fmt.Errorf("%w in sheet %q since its art was replaced", atlas.ErrNotFound, s.name)
}
