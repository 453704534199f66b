package batch

import (
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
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
		settings.State.Material, settings.State.Blend = b.lookOf(m), glBlends[m.blend]
	}
	if !b.retaining {
		b.updateWord()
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

// isCustom reports whether a look has a shade function. Look 0 is the plain one.
func (l *looks) isCustom(number int32) bool {
	return number != 0 && l.all[number-1].shader != nil && l.all[number-1].shader.Custom()
}

func (l *looks) texturesOf(look *look) []*Texture {
	return l.textures[look.textures:][:len(look.shader.Textures)]
}

// dropFaultyLooks fails the frame for each run whose look cannot be drawn, and
// takes the run out so that the rest can be.
func (b *Batch) dropFaultyLooks() {
	faulty := false
	for i := range b.looks.all {
		look := &b.looks.all[i]
		if look.err == nil {
			look.err = b.checkTextures(look)
		}
		faulty = faulty || look.err != nil
	}
	if !faulty {
		return
	}
	b.queue.Runs = slices.DeleteFunc(b.queue.Runs, func(run queue.Run) bool {
		if run.State.Material == 0 {
			return false
		}
		err := b.looks.all[run.State.Material-1].err
		b.fail(err)
		return err != nil
	})
}

func (b *Batch) checkTextures(look *look) error {
	for i, t := range b.looks.texturesOf(look) {
		switch {
		case t == nil:
			return fmt.Errorf("material %q: uniform %q has no texture; call SetTexture", look.material.name, look.shader.Textures[i])
		case t.texture.storage.Layers == 0:
			return fmt.Errorf("material %q: %w", look.material.name, t.check(b))
		case t == b.target:
			return fmt.Errorf("material %q reads target %q while drawing on it", look.material.name, t.sprite.name)
		}
	}
	return nil
}

// describeMaterial fills in the part of b.call that depends on its look.
func (b *Batch) describeMaterial(number int32) {
	c := &b.call
	c.Shader, c.Values, c.Extras, c.AddsLight = b.plain, nil, c.Extras[:0], false
	if number == 0 {
		return
	}
	look := &b.looks.all[number-1]
	c.Shader, c.Values, c.AddsLight = look.shader, b.looks.values[look.values:], look.material.blend == BlendAdd
	for _, t := range b.looks.texturesOf(look) {
		c.Extras = append(c.Extras, t.texture.image(0))
	}
	for i := range c.Slots {
		slot := &c.Slots[i]
		for j, suffix := range look.material.companions {
			slot.Companions[j] = int32(1 + slices.Index(b.resources.textures[slot.ID/maxArrays].companions, suffix))
		}
	}
}
