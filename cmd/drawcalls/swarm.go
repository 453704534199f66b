package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
)

// A role is an animation, or a sprite that is in none.
type role struct {
	name     string
	animated bool
	page     int
	rank     int // among the roles of its page
}

// roles returns the atlas's art shuffled, and with the pages taking turns, so
// that even a small swarm draws from them all.
func roles(a *atlas.Atlas) []role {
	var all []role
	frames := map[string]bool{}
	for _, animation := range a.Animations {
		if first, err := a.Sprite(animation.Frames[0].Sprite); err == nil {
			all = append(all, role{name: animation.Name, animated: true, page: first.Page})
		}
		for _, frame := range animation.Frames {
			frames[frame.Sprite] = true
		}
	}
	shown := make([]bool, len(a.Pages))
	for _, r := range all {
		shown[r.page] = true
	}
	for i := range a.Sprites {
		if s := &a.Sprites[i]; !frames[s.Name] || !shown[s.Page] {
			all, shown[s.Page] = append(all, role{name: s.Name, page: s.Page}), true
		}
	}
	shuffle(all)
	counts := make([]int, len(a.Pages))
	for i := range all {
		all[i].rank = counts[all[i].page]
		counts[all[i].page]++
	}
	slices.SortStableFunc(all, func(a, b role) int { return cmp.Compare(a.rank, b.rank) })
	return all
}

type actor struct {
	clip  clip
	scale float32
	now   *batch.Sprite
}

// swarm fills the window with sprites that ripple, at a size that keeps the
// pixels drawn about the same for any count. Each goes through dress.
func swarm(s *stage, sprites int, dress dresser) (func(time.Duration), error) {
	places, size := lattice(sprites)
	cast := roles(s.atlas)
	if len(cast) == 0 {
		return nil, errors.New("the atlas has no sprites")
	}
	actors := make([]actor, min(len(cast), sprites))
	for i := range actors {
		a := &actors[i]
		if cast[i].animated {
			a.clip = s.clip(cast[i].name)
		} else {
			a.clip = still{s.sprite(cast[i].name)}
		}
		if s.err != nil {
			return nil, s.err
		}
		natural := a.clip.At(0).Size()
		a.scale = min(size/max(natural.X, natural.Y), 2)
	}
	// Games draw a few of a kind together, which spares a batcher some changes of texture.
	flock := min(sprites/len(actors), 4)
	return func(t time.Duration) {
		for i := range actors {
			actors[i].now = actors[i].clip.At(t)
		}
		beat := seconds(t) / 3
		for i, place := range places {
			a := &actors[i/flock%len(actors)]
			swing := sway(beat + 2*place.X/width + place.Y/height)
			op := batch.At(place.X, place.Y+0.3*size*swing).Origin(0.5, 0.5).Scale(a.scale, a.scale).Rotate(0.25 * swing)
			s.draw(a.now, dress(i, place, op))
		}
	}, nil
}

type dresser func(i int, place batch.Vec, op batch.Op) batch.Op

// lattice returns places that fill the window, shuffled, and a size that suits them.
func lattice(count int) (places []batch.Vec, size float32) {
	rows := math.Round(math.Sqrt(float64(count) * height / width))
	step := rows / float64(count) // along the rows, laid end to end
	places = make([]batch.Vec, count)
	for i := range places {
		row, across := math.Modf((float64(i) + 0.5) * step)
		places[i] = batch.V(float32(across*width), float32((row+0.5)/rows*height))
	}
	shuffle(places)
	return places, 1.15 * float32(min(step*width, height/rows))
}

func shuffle[T any](list []T) {
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

func plainSwarm(s *stage, sprites int) (func(time.Duration), error) {
	return swarm(s, sprites, func(_ int, _ batch.Vec, op batch.Op) batch.Op { return op })
}

// duotone recolours a sprite by its brightness, from a shadow colour to its tint.
const duotone = `
uniform vec3 shadow;

vec4 shade(vec2 uv, vec4 tint) {
	vec4 texel = sprite(uv);
	float light = dot(texel.rgb, vec3(0.45, 0.7, 0.15));
	return vec4(shadow * (texel.a - light) + tint.rgb * light, texel.a);
}`

func newDuotone(s *stage) (*batch.Material, error) {
	m, err := s.NewMaterial("duotone", batch.MaterialOptions{Fragment: duotone})
	if err != nil {
		return nil, err
	}
	s.onRelease(m.Release)
	return m, m.Set("shadow", 0.1, 0.03, 0.2)
}

// rainbow runs across the window.
func rainbow(place batch.Vec) batch.Color {
	channel := func(offset float32) uint8 { return uint8(170 + 85*sway(0.8*place.X/width+0.2*place.Y/height+offset)) }
	return batch.RGB(channel(0.25), channel(0.92), channel(0.58))
}

func sharedMaterial(s *stage, sprites int) (func(time.Duration), error) {
	m, err := newDuotone(s)
	if err != nil {
		return nil, err
	}
	return swarm(s, sprites, func(_ int, place batch.Vec, op batch.Op) batch.Op {
		s.SetMaterial(m)
		return op.Tint(rainbow(place))
	})
}

func clonedMaterial(s *stage, sprites int) (func(time.Duration), error) {
	m, err := newDuotone(s)
	if err != nil {
		return nil, err
	}
	clones := make([]*batch.Material, sprites)
	for i := range clones {
		clones[i] = m.Clone(fmt.Sprint("duotone ", i))
		s.onRelease(clones[i].Release)
	}
	return swarm(s, sprites, func(i int, place batch.Vec, op batch.Op) batch.Op {
		s.SetMaterial(clones[i])
		return op.Tint(rainbow(place))
	})
}
