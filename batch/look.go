package batch

import (
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
)

// A look is a material as it was when sprites were submitted with it.
type look struct {
	material         *Material
	shader           *gpu.Shader
	values, textures int32 // where they start in looks
	err              error // why nothing can be drawn with it
}

// looks holds the looks of the queue, numbered from 1.
type looks struct {
	all      []look
	values   []float32
	textures []*Texture
	round    uint64 // counts resets
}

func (l *looks) reset() {
	clear(l.all)
	clear(l.textures)
	*l = looks{l.all[:0], l.values[:0], l.textures[:0], l.round + 1}
}

// SetMaterial sets the material of what is drawn next; nil is the plain one.
func (b *Batch) SetMaterial(m *Material) {
	if b.inLiveFrame("SetMaterial") && m != b.material {
		b.material = m
		b.queueMaterial()
	}
}

func (b *Batch) queueMaterial() {
	settings := b.queue.Change()
	if b.retaining {
		settings = b.idleQueue.Change()
	}
	settings.State.Material, settings.State.Blend = 0, gpu.BlendNormal
	if m := b.material; m != nil {
		settings.State.Material, settings.State.Blend = b.lookOf(m), uint32(m.blend)
	}
}

func (b *Batch) lookOf(m *Material) int32 {
	l := &b.looks
	if m.batch == b && m.lookRound == l.round+1 {
		return m.look
	}
	fresh := look{material: m, values: int32(len(l.values)), textures: int32(len(l.textures))}
	switch {
	case m.batch != b:
		fresh.err = fmt.Errorf("material %q belongs to another batch", m.name)
	case m.shader == nil:
		fresh.err = m.errReleased()
	default:
		fresh.shader = m.shader.Shader
		l.values, l.textures = append(l.values, m.values...), append(l.textures, m.textures...)
		m.look, m.lookRound = int32(len(l.all)+1), l.round+1
	}
	l.all = append(l.all, fresh)
	return int32(len(l.all))
}

// describeMaterial fills in the part of b.call that depends on its look.
func (b *Batch) describeMaterial(number int32) error {
	c := &b.call
	c.Shader, c.Values, c.Extras = b.plain, nil, c.Extras[:0]
	if number == 0 {
		return nil
	}
	look := &b.looks.all[number-1]
	if look.err != nil {
		return look.err
	}
	c.Shader, c.Values = look.shader, b.looks.values[look.values:]
	for i, uniform := range look.shader.Textures {
		t := b.looks.textures[int(look.textures)+i]
		switch {
		case t == nil:
			return fmt.Errorf("material %q: uniform %q has no texture; call SetTexture", look.material.name, uniform)
		case t.texture.storage.Layers == 0:
			return fmt.Errorf("material %q: %w", look.material.name, t.check(b))
		case t == b.target:
			return fmt.Errorf("material %q reads target %q while drawing on it", look.material.name, t.sprite.name)
		}
		c.Extras = append(c.Extras, t.texture.image())
	}
	for i := range c.Slots {
		slot := &c.Slots[i]
		for j, suffix := range look.material.companions {
			slot.Companions[j] = int32(1 + slices.Index(b.resources.textures[slot.ID].companions, suffix))
		}
	}
	return nil
}
