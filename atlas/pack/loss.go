package pack

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/codec"
)

// A Loss is how far a texture is from the art, as a peak signal-to-noise ratio
// in decibels: higher is closer, and +Inf is exact. Errors are taken as they
// reach the screen, weighted by alpha, over the pixels that can be seen.
// Companion maps count with their sprites.
type Loss struct {
	Texture atlas.Texture
	// Decibels is over all the sprites, and Sprites has each of [atlas.Atlas.Sprites].
	Decibels float64
	Sprites  []float64
}

// lossesOf returns a loss for each texture that lost anything.
func (l *Layout) lossesOf(encoded []encodedSheet) []Loss {
	a := l.Atlas
	var losses []Loss
	for _, t := range a.StoredTextures() {
		byPlace := lossByPlace(encoded, t)
		if len(byPlace) == 0 {
			continue
		}
		var total codec.Loss
		each := make([]float64, len(a.Sprites))
		for i := range a.Sprites {
			s := &a.Sprites[i]
			loss := byPlace[place{s.Page, s.Rect}]
			for n := range s.Parts {
				patch := l.cutouts[i].parts[n].slot
				loss.Add(byPlace[place{patch.page, patch.rect}])
			}
			total.Add(loss)
			each[i] = loss.Decibels()
		}
		if total.Squares > 0 {
			losses = append(losses, Loss{t, total.Decibels(), each})
		}
	}
	return losses
}

type place struct {
	page int
	rect image.Rectangle
}

func lossByPlace(encoded []encodedSheet, t atlas.Texture) map[place]codec.Loss {
	byPlace := map[place]codec.Loss{}
	for i := range encoded {
		e := &encoded[i]
		if e.texture != t {
			continue
		}
		for cell, loss := range e.Losses {
			at := place{e.Page, e.page.Cells[cell].Sprite}
			loss.Add(byPlace[at])
			byPlace[at] = loss
		}
	}
	return byPlace
}
