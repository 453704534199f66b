package pack

import (
	"cmp"
	"context"
	"image"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A sheet is a picture of the atlas, and the means to paint it.
type sheet struct {
	atlas.PagePicture
	page *codec.Page
}

// sheets returns a sheet for each of the atlas's pictures.
func (l *Layout) sheets() []sheet {
	byPage := make([][]*slot, len(l.Atlas.Pages))
	for _, s := range l.slots {
		byPage[s.page] = append(byPage[s.page], s)
	}
	var sheets []sheet
	for _, picture := range l.Atlas.Pictures() {
		slots, layer := byPage[picture.Page], l.cellOf(picture)
		cells := make([]codec.Cell, len(slots))
		for i, s := range slots {
			cells[i] = s.describe(layer)
		}
		page := codec.NewPage(picture.Size, cells, func(dst *image.NRGBA, cell int) error { return slots[cell].paint(dst, layer) })
		page.Premultiplied = l.Atlas.Premultiplied && picture.Companion == ""
		page.Bleed = l.options.bleedDepth()
		sheets = append(sheets, sheet{picture, page})
	}
	return sheets
}

// describe returns the slot as an encoder of one of its layers sees it.
func (s *slot) describe(layer int) codec.Cell {
	c := codec.Cell{
		Bounds: s.cell, Sprite: s.rect, Data: s.data || layer > 0,
		Digest: xxh3.Hash128Seed(s.piece.Digest[:], uint64(layer)<<8|uint64(s.rotation)).Bytes(),
	}
	kept := s.piece.Sprite.Rect.Add(s.piece.Sprite.Offset)
	switch s.rotation {
	case atlas.Clockwise:
		c.Origin, c.Right, c.Down = image.Pt(kept.Min.X, kept.Max.Y-1), image.Pt(0, -1), image.Pt(1, 0)
	case atlas.CounterClockwise:
		c.Origin, c.Right, c.Down = image.Pt(kept.Max.X-1, kept.Min.Y), image.Pt(0, 1), image.Pt(-1, 0)
	default:
		c.Origin, c.Right, c.Down = kept.Min, image.Pt(1, 0), image.Pt(0, 1)
	}
	return c
}

// paint copies one layer of the slot's piece to its place on dst.
func (s *slot) paint(dst *image.NRGBA, layer int) error {
	cells, err := cmp.Or(s.piece.patchOf, s.piece).pixels()
	if err != nil || cells[layer] == nil {
		return err
	}
	cell, turn := cells[layer], pixel.Turn(s.rotation.Orientation())
	if whole := s.piece.patchOf; whole != nil {
		corner := cell.Rect.Min.Add(s.piece.Sprite.Offset.Sub(whole.Sprite.Offset))
		cell = cropCell(cell, image.Rectangle{corner, corner.Add(turn.Size(s.cell.Size()))})
	}
	pixel.Blit(dst, s.cell.Min, cell, turn)
	return nil
}

// Paint returns the ith of the atlas's pictures as it is before it is encoded.
func (l *Layout) Paint(i int) (*image.NRGBA, error) {
	page := l.sheets()[i].page
	picture := image.NewNRGBA(page.Bounds())
	return picture, page.Paint(picture)
}

// paintPages sets the Image of every picture.
func (l *Layout) paintPages(ctx context.Context) error {
	const bandRows = 64
	type band struct {
		page *codec.Page
		rows *image.NRGBA
	}
	var bands []band
	for _, s := range l.sheets() {
		s.Image = image.NewNRGBA(s.page.Bounds())
		for y := 0; y < s.Size.Y; y += bandRows {
			bands = append(bands, band{s.page, pixel.Sub(s.Image, image.Rect(0, y, s.Size.X, y+bandRows))})
		}
	}
	return parallel.For(ctx, len(bands), func(_ *struct{}, i int) error { return bands[i].page.Paint(bands[i].rows) })
}
