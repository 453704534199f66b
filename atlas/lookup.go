package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
)

// ErrNotFound is wrapped by the error of a lookup that finds nothing.
var ErrNotFound = errors.New("not found")

type index struct {
	sprites, ids map[string]*Sprite
	animations   map[string]*Animation
}

// Sprite returns the sprite with the given name. A miss suggests near names.
//
// Lookups are safe for concurrent use. They share an index that the first one
// builds, so do not add or rename sprites or animations after it.
func (a *Atlas) Sprite(name string) (*Sprite, error) {
	return find(a.indexed().sprites, "sprite", name)
}

// SpriteByID returns the sprite with the given stable ID.
func (a *Atlas) SpriteByID(id string) (*Sprite, error) {
	return find(a.indexed().ids, "sprite ID", id)
}

// Animation returns the animation with the given name.
func (a *Atlas) Animation(name string) (*Animation, error) {
	return find(a.indexed().animations, "animation", name)
}

// FindSprite returns the sprite with the given name, or else with the given ID,
// or else nil. It is for lookups that often miss, as when art is reloaded: it
// spends no time on suggestions.
func (a *Atlas) FindSprite(name, id string) *Sprite {
	x := a.indexed()
	return cmp.Or(x.sprites[name], x.ids[id])
}

// FindAnimation is [Atlas.FindSprite] for an animation.
func (a *Atlas) FindAnimation(name string) *Animation { return a.indexed().animations[name] }

func find[T any](in map[string]*T, kind, key string) (*T, error) {
	if found, ok := in[key]; ok {
		return found, nil
	}
	return nil, fmt.Errorf("%s %q %w%s", kind, key, ErrNotFound, suggest.Hint(key, maps.Keys(in)))
}

func (a *Atlas) indexed() *index {
	if x := a.index.Load(); x != nil {
		return x
	}
	x := &index{
		sprites:    make(map[string]*Sprite, len(a.Sprites)),
		ids:        map[string]*Sprite{},
		animations: make(map[string]*Animation, len(a.Animations)),
	}
	for i := range a.Sprites {
		s := &a.Sprites[i]
		x.sprites[s.Name] = s
		if s.ID != "" {
			x.ids[s.ID] = s
		}
	}
	for i := range a.Animations {
		x.animations[a.Animations[i].Name] = &a.Animations[i]
	}
	a.index.Store(x)
	return x
}
