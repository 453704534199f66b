package pack

import (
	"context"
	"image"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
)

// A strip is a band of rows of one picture: the unit of painting, compressing
// and caching.
type strip struct {
	// picture indexes [atlas.Atlas.Pictures]. Layer 0 is a page's own picture,
	// and its companions follow.
	picture, layer int
	rect           image.Rectangle
	slots          []*slot
}

// cutStrips returns the strips of every picture in order, each with the slots that touch it.
func cutStrips(a *atlas.Atlas, slots []*slot, effort Effort) []strip {
	byPage := make([][]*slot, len(a.Pages))
	for _, s := range slots {
		byPage[s.page] = append(byPage[s.page], s)
	}
	var strips []strip
	layers := 1 + len(a.Companions)
	for p, page := range a.Pages {
		rows := pngwrite.StripRows(page.Size.X, pngwrite.Effort(effort))
		bands := make([][]*slot, roundUp(page.Size.Y, rows)/rows)
		for _, s := range byPage[p] {
			for band := max(s.cell.Min.Y, 0) / rows; band < len(bands) && band*rows < s.cell.Max.Y; band++ {
				bands[band] = append(bands[band], s)
			}
		}
		for layer := range layers {
			for band, slots := range bands {
				rect := image.Rect(0, band*rows, page.Size.X, min((band+1)*rows, page.Size.Y))
				strips = append(strips, strip{p*layers + layer, layer, rect, slots})
			}
		}
	}
	return strips
}

// paint draws the strip on rows, which are clear and have its bounds.
func (s *strip) paint(rows *image.NRGBA) error {
	turns := [...]pixel.Turn{atlas.Upright: pixel.NoTurn, atlas.Clockwise: pixel.Clockwise, atlas.CounterClockwise: pixel.CounterClockwise}
	for _, slot := range s.slots {
		cells, err := slot.piece.pixels()
		if err != nil {
			return err
		}
		if cell := cells[s.layer]; cell != nil {
			pixel.Blit(rows, slot.cell.Min, cell, turns[slot.rotation])
		}
	}
	return nil
}

// key identifies the compressed strip without needing its pixels.
func (s *strip) key(effort Effort) [16]byte {
	parts := appendInts(make([]byte, 0, 16+28*len(s.slots)), int(effort), s.layer, s.rect.Dx(), s.rect.Dy())
	for _, slot := range s.slots {
		parts = append(parts, slot.piece.Digest[:]...)
		parts = appendInts(parts, slot.cell.Min.X, slot.cell.Min.Y-s.rect.Min.Y, int(slot.rotation))
	}
	return xxh3.Hash128(parts).Bytes()
}

// paintPages sets the Image of every picture.
func (l *Layout) paintPages(ctx context.Context) error {
	pictures, strips := l.Atlas.Pictures(), cutStrips(l.Atlas, l.slots, l.options.Effort)
	for i, picture := range pictures {
		picture.Image = image.NewNRGBA(image.Rectangle{Max: l.Atlas.Pages[i/(1+len(l.Atlas.Companions))].Size})
	}
	return parallel.For(ctx, len(strips), func(_ *struct{}, i int) error {
		return strips[i].paint(pixel.Sub(pictures[strips[i].picture].Image, strips[i].rect))
	})
}
