package batch

import (
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
)

// A Texture is one image outside any atlas. Like a sheet, it takes one of a
// draw call's slots.
type Texture struct {
	texture *texture
	sprite  Sprite
}

// NewTexture uploads an image. The name is for errors and reports.
func (b *Batch) NewTexture(name string, m image.Image) (*Texture, error) {
	defer b.sample("batch.NewTexture").end()
	if m == nil {
		return nil, fmt.Errorf("texture %q: the image is nil", name)
	}
	t, err := b.blankTexture("texture", name, m.Bounds().Size())
	if err != nil {
		return nil, err
	}
	b.writeImage(t.texture, m, image.Point{})
	return t, nil
}

// NewTarget returns a clear texture that [Batch.SetTarget] can draw on.
func (b *Batch) NewTarget(name string, width, height int) (*Texture, error) {
	t, err := b.blankTexture("target", name, image.Pt(width, height))
	if err != nil {
		return nil, err
	}
	if err := b.device.MakeTarget(&t.texture.storage); err != nil {
		t.Release()
		return nil, fmt.Errorf("target %q: %w", name, err)
	}
	return t, nil
}

func (b *Batch) blankTexture(kind, name string, size image.Point) (*Texture, error) {
	if b.device == nil {
		return nil, errClosed
	}
	storage, err := b.device.NewTexture(gpu.Shape{Size: size, Layers: 1}, true)
	if err != nil {
		return nil, fmt.Errorf("%s %q: %w", kind, name, err)
	}
	t := &Texture{texture: b.newTexture()}
	t.texture.storage = storage
	b.resources.add(t, kind, name)
	whole := &atlas.Sprite{Name: name, Rect: image.Rectangle{Max: size}, Size: size}
	if err := b.show(&t.sprite, t.texture, whole, placement{page: size}); err != nil {
		t.Release()
		return nil, err
	}
	return t, nil
}

// Sprite returns the whole texture as a sprite.
func (t *Texture) Sprite() *Sprite { return &t.sprite }

// SetFilter changes the filter, also for what is submitted and not yet drawn.
func (t *Texture) SetFilter(filter Filter) { t.texture.filter = filter }

var errTextureReleased = fmt.Errorf("its texture has been %w", ErrReleased)

// Release frees the texture. Releasing it again does nothing.
func (t *Texture) Release() {
	if b := t.texture.batch; b.resources.remove(t) {
		b.withdraw(&t.sprite, errTextureReleased)
		b.deleteTexture(t.texture)
	}
}

func (t *Texture) check(b *Batch) error {
	switch {
	case t == nil || t.texture == nil:
		return errors.New("the texture is nil or zero")
	case t.texture.batch != b:
		return fmt.Errorf("texture %q belongs to another batch", t.sprite.name)
	case t.sprite.gone != nil:
		return fmt.Errorf("texture %q has been %w", t.sprite.name, ErrReleased)
	}
	return nil
}
