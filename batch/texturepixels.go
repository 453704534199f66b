package batch

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
)

// Update copies an image to the part of the texture that its bounds name, so
// a sub-image updates just its part. Sprites that are submitted and not yet
// drawn show the new pixels.
func (t *Texture) Update(m image.Image) error {
	b, err := t.owner()
	if err != nil {
		return err
	}
	storage := &t.texture.storage
	whole := image.Rectangle{Max: storage.Size}
	switch {
	case m == nil:
		return t.wrap(errors.New("the image is nil"))
	case !m.Bounds().In(whole):
		return t.wrap(fmt.Errorf("the image's bounds %v are outside %v", m.Bounds(), whole))
	case m.Bounds() == whole:
		storage.Straight = false
	case storage.Straight:
		return t.wrap(errors.New("it was copied from GL with straight alpha, so only all of it can be updated"))
	}
	b.writeImage(t.texture, m, m.Bounds().Min)
	return nil
}

// writeImage puts an image's top left corner at a point of a texture's only layer.
func (b *Batch) writeImage(t *texture, m image.Image, at image.Point) {
	var pixels image.NRGBA
	straight := false
	switch m := m.(type) {
	case *image.NRGBA:
		pixels, straight = *m, true
	case *image.RGBA:
		pixels = image.NRGBA(*m)
	default:
		premultiplied := image.NewRGBA(m.Bounds())
		draw.Draw(premultiplied, premultiplied.Rect, m, premultiplied.Rect.Min, draw.Src)
		pixels = image.NRGBA(*premultiplied)
	}
	b.writeArea(t, &pixels, image.Rectangle{Max: pixels.Rect.Size()}, at, straight)
}

// writeArea sends an area of m, counted from its corner, to that area plus a
// shift on a texture's only layer.
func (b *Batch) writeArea(t *texture, m *image.NRGBA, area image.Rectangle, shift image.Point, premultiply bool) {
	if area.Empty() {
		return
	}
	defer b.device.Guard().End()
	rows := stripRows(area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y += rows {
		b.strip.Load(m, image.Rect(area.Min.X, y, area.Max.X, min(y+rows, area.Max.Y)), premultiply)
		b.device.Write(&t.storage, 0, 0, b.strip.Rect.Add(shift), b.strip.Pix)
	}
}

// Read returns the texture's pixels. In a frame it flushes first, and it waits
// for the GPU.
func (t *Texture) Read() (*image.RGBA, error) {
	b, err := t.flushedOwner()
	if err != nil {
		return nil, err
	}
	storage := &t.texture.storage
	m := image.NewRGBA(image.Rectangle{Max: storage.Size})
	if err := b.device.Read(storage, m.Pix); err != nil {
		return nil, t.wrap(err)
	}
	if storage.Straight {
		draw.Draw(m, m.Rect, (*image.NRGBA)(m), image.Point{}, draw.Src)
	}
	return m, nil
}

// GLName returns GL's name for the texture, for the caller's own shaders to
// read. It is a TEXTURE_2D_ARRAY of one layer, with premultiplied colour and the
// top row first. It is 0 once the texture is released.
func (t *Texture) GLName() uint32 {
	if _, err := t.owner(); err != nil {
		return 0
	}
	return t.texture.storage.Name()
}

// CopyFromGL fills the texture from a TEXTURE_2D of the caller's that has the
// same size, without leaving the GPU. Its first row becomes the top, and
// premultiplied says which kind of alpha it has. In a frame it flushes first.
func (t *Texture) CopyFromGL(name uint32, premultiplied bool) error {
	b, err := t.flushedOwner()
	if err != nil {
		return err
	}
	if !premultiplied && t.texture.storage.IsTarget() {
		return t.wrap(errors.New("a target holds only premultiplied colour; copy to a texture from NewTexture"))
	}
	if err := b.device.CopyIn(&t.texture.storage, name); err != nil {
		return t.wrap(fmt.Errorf("copying from GL texture %d: %w", name, err))
	}
	t.texture.storage.Straight = !premultiplied
	return nil
}

// CopyToGL is the reverse of [Texture.CopyFromGL].
func (t *Texture) CopyToGL(name uint32) error {
	b, err := t.flushedOwner()
	if err != nil {
		return err
	}
	if err := b.device.CopyOut(&t.texture.storage, name); err != nil {
		return t.wrap(fmt.Errorf("copying to GL texture %d: %w", name, err))
	}
	return nil
}

// owner returns the batch of a texture that can be used.
func (t *Texture) owner() (*Batch, error) {
	var b *Batch
	if t != nil && t.texture != nil {
		b = t.texture.batch
	}
	return b, t.check(b)
}

// flushedOwner is like owner, and draws all that may read or write the texture.
func (t *Texture) flushedOwner() (*Batch, error) {
	b, err := t.owner()
	if err == nil && b.drawing && !b.retaining {
		b.Flush()
	}
	return b, err
}

func (t *Texture) wrap(err error) error { return fmt.Errorf("texture %q: %w", t.sprite.name, err) }
