package batch

import (
	"fmt"
	"image"
	"sync"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A Sprite is a handle to a picture in video memory. Once the picture is
// released, drawing the handle is an error.
type Sprite struct {
	_ [0]sync.Mutex // so that go vet reports a copy, which a release would miss

	texture *texture // nil when there is no picture
	row     queue.Word
	size    Vec
	pivot   Vec
	name    string
	source  *atlas.Sprite
	gone    error // why there is no picture
}

// Name returns the sprite's name.
func (s *Sprite) Name() string { return s.name }

// Size returns the untrimmed size in source pixels, whatever the atlas's scale.
func (s *Sprite) Size() Vec { return s.size }

// Pivot returns the default origin, in fractions of the size.
func (s *Sprite) Pivot() Vec { return s.pivot }

// Boxes returns the sprite's named areas, such as hitboxes, in source pixels.
func (s *Sprite) Boxes() []atlas.Box {
	if s.source == nil {
		return nil
	}
	return s.source.Boxes
}

// A placement is what a sprite's row needs to know of its page.
type placement struct {
	layer  int
	page   image.Point
	gutter int
}

// show gives sprite a picture, and a row of the table if it has none.
func (b *Batch) show(sprite *Sprite, t *texture, source *atlas.Sprite, at placement) error {
	if sprite.row == solidRow {
		row, err := b.table.allocate()
		if err != nil {
			return fmt.Errorf("sprite %q: %w", source.Name, err)
		}
		sprite.row = row
	}
	*sprite = Sprite{texture: t, row: sprite.row, name: source.Name, source: source}
	sprite.size = Vec{float32(source.Size.X) * t.unit, float32(source.Size.Y) * t.unit}
	if source.Unscaled != (image.Point{}) {
		sprite.size = Vec{float32(source.Unscaled.X), float32(source.Unscaled.Y)}
	}
	if source.Pivot != nil {
		sprite.pivot = Vec{float32(source.Pivot.X), float32(source.Pivot.Y)}
	}
	row := rowOf(source, at, t.storage.MipLevels)
	row.Pivot, row.Texture = [2]float32{sprite.pivot.X, sprite.pivot.Y}, float32(t.id)
	row.Source = [2]float32{sprite.size.X, sprite.size.Y}
	row.Density = [2]float32{row.Size[0] / sprite.size.X, row.Size[1] / sprite.size.Y}
	b.table.set(sprite.row, row, sprite)
	return nil
}

// withdraw makes sprite an error to draw. What is already queued still shows.
func (b *Batch) withdraw(sprite *Sprite, why error) {
	row := sprite.row
	sprite.texture, sprite.source, sprite.row, sprite.gone = nil, nil, solidRow, why
	b.table.changes++
	if row != solidRow {
		b.table.retire(row)
		if !b.drawing {
			b.table.recycle()
		}
	}
}

// blank keeps a queued sprite from showing what now lies in its old place.
func (b *Batch) blank(sprite *Sprite) {
	if sprite.row != solidRow {
		b.table.set(sprite.row, gpu.Row{}, sprite)
	}
}

func rowOf(s *atlas.Sprite, at placement, mipLevels int) gpu.Row {
	// The outer half of the smallest level's last texel blends with a neighbour.
	reach := max(at.gutter-1<<mipLevels/2, 0)
	held := s.Rect.Inset(-reach).Intersect(image.Rectangle{Max: at.page})
	var corner image.Point
	var stored image.Rectangle
	switch s.Rotation {
	case atlas.Upright:
		corner = s.Rect.Min.Sub(s.Offset)
		stored = held.Sub(corner)
	case atlas.Clockwise:
		corner = image.Pt(s.Rect.Max.X+s.Offset.Y, s.Rect.Min.Y-s.Offset.X)
		held = held.Sub(corner)
		stored = image.Rect(held.Min.Y, -held.Max.X, held.Max.Y, -held.Min.X)
	case atlas.CounterClockwise:
		corner = image.Pt(s.Rect.Min.X-s.Offset.Y, s.Rect.Max.Y+s.Offset.X)
		held = held.Sub(corner)
		stored = image.Rect(-held.Max.Y, held.Min.X, -held.Min.Y, held.Max.X)
	}
	visible := s.Kept()
	if mipLevels > 0 {
		visible = stored
	}
	return gpu.Row{
		Visible:   edges(visible.Inset(-1).Intersect(image.Rectangle{Max: s.Size})),
		Stored:    edges(stored),
		Size:      [2]float32{float32(s.Size.X), float32(s.Size.Y)},
		Corner:    [2]float32{float32(corner.X), float32(corner.Y)},
		Placement: float32(4*at.layer + int(s.Rotation)),
	}
}

func edges(r image.Rectangle) [4]float32 {
	return [4]float32{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}
