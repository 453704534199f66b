package batch

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/dynamic"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
)

// A Dynamic is an atlas for images made while the game runs. It takes one slot
// of a draw call, and uploads only what has changed.
type Dynamic struct {
	name    string
	texture *texture
	atlas   *dynamic.Atlas
	handles map[*Sprite]dynamic.Handle // nil once released

	sent  dynamic.Version
	areas []image.Rectangle
}

// NewDynamic returns an empty dynamic atlas. The options may be nil.
func (b *Batch) NewDynamic(name string, options *dynamic.Options) (*Dynamic, error) {
	if b.device == nil {
		return nil, errClosed
	}
	a, err := dynamic.New(options)
	if err == nil && options != nil {
		side := max(options.Size, options.MaxSize, 1)
		err = b.device.Check(gpu.Shape{Size: image.Pt(side, side)})
	}
	if err != nil {
		return nil, fmt.Errorf("dynamic atlas %q: %w", name, err)
	}
	d := &Dynamic{name: name, texture: b.newTexture(), atlas: a, handles: map[*Sprite]dynamic.Handle{}}
	b.resources.add(d, "dynamic atlas", name)
	return d, nil
}

// Add copies an image into the atlas. An [image.Alpha] becomes white, ready to
// be tinted. The name is for errors and reports, and need not be unique.
func (d *Dynamic) Add(name string, m image.Image) (*Sprite, error) {
	if d.handles == nil {
		return nil, d.errReleased()
	}
	sprite := new(Sprite)
	if err := d.add(sprite, &atlas.Sprite{Name: name}, m); err != nil {
		return nil, err
	}
	return sprite, nil
}

// add makes sprite show m. Of source it needs the name, and fills in the rest.
func (d *Dynamic) add(sprite *Sprite, source *atlas.Sprite, m image.Image) error {
	handle, err := d.atlas.Add(m)
	if err != nil {
		return fmt.Errorf("dynamic atlas %q: adding %q: %w", d.name, source.Name, err)
	}
	b := d.texture.batch
	rect, err := d.atlas.Rect(handle)
	if err == nil {
		source.Rect, source.Size = rect, rect.Size()
		err = b.show(sprite, d.texture, source, placement{page: rect.Max})
	}
	if err != nil {
		return errors.Join(err, d.atlas.Remove(handle))
	}
	d.handles[sprite] = handle
	if !slices.Contains(b.resources.changed, d) {
		b.resources.changed = append(b.resources.changed, d)
	}
	return nil
}

var errRemoved = fmt.Errorf("it was removed from its dynamic atlas and its space %w", ErrReleased)

// Remove frees a sprite's space, and makes the sprite an error to draw. Where
// it is already submitted it is still drawn.
func (d *Dynamic) Remove(sprite *Sprite) error {
	_, ours := d.handles[sprite]
	switch {
	case d.handles == nil:
		return d.errReleased()
	case sprite == nil:
		return fmt.Errorf("dynamic atlas %q: the sprite to remove is nil", d.name)
	case !ours:
		return fmt.Errorf("dynamic atlas %q: sprite %q is not in it: %w", d.name, sprite.name, dynamic.ErrBadHandle)
	}
	d.atlas.Hold()
	defer d.texture.batch.afterFlush(d.atlas.Release)
	return d.removeUnqueued(sprite)
}

// removeUnqueued is Remove for a sprite whose space may be reused at once.
func (d *Dynamic) removeUnqueued(sprite *Sprite) error {
	handle := d.handles[sprite]
	delete(d.handles, sprite)
	d.texture.batch.withdraw(sprite, errRemoved)
	return d.atlas.Remove(handle)
}

// SetFilter changes the filter, also for what is submitted and not yet drawn.
func (d *Dynamic) SetFilter(filter Filter) { d.texture.filter = filter }

// Release frees the atlas and all its sprites. Releasing it again does nothing.
func (d *Dynamic) Release() {
	b := d.texture.batch
	if !b.resources.remove(d) {
		return
	}
	why := d.errReleased()
	for sprite := range d.handles {
		b.withdraw(sprite, why)
	}
	d.handles = nil
	b.deleteTexture(d.texture)
	b.afterFlush(func() {
		b.resources.changed = slices.DeleteFunc(b.resources.changed, func(other *Dynamic) bool { return other == d })
		d.atlas = nil
	})
}

func (d *Dynamic) errReleased() error {
	return fmt.Errorf("dynamic atlas %q has been %w", d.name, ErrReleased)
}

// send brings the texture up to date with the atlas.
func (d *Dynamic) send() (err error) {
	b, page, storage := d.texture.batch, d.atlas.Page(), &d.texture.storage
	if storage.Size != page.Rect.Size() {
		b.device.DeleteTexture(storage)
		if *storage, err = b.device.NewTexture(gpu.Shape{Size: page.Rect.Size(), Layers: 1}, false); err != nil {
			return fmt.Errorf("dynamic atlas %q: %w", d.name, err)
		}
		d.sent = 0
	}
	d.areas, d.sent = d.atlas.AppendChanges(d.areas[:0], d.sent), d.atlas.Version()
	for _, area := range d.areas {
		b.writeArea(d.texture, page, area, image.Point{}, true)
	}
	return nil
}
