package atlas

import "image"

// Usage is what an atlas costs.
type Usage struct {
	// Duplicates counts the sprites that share an earlier sprite's rectangle.
	Duplicates int
	// Area is the pages' pixels, and Covered those of them under a sprite.
	Area, Covered int64
	// VideoMemory is the bytes of the pages, companions and mip levels in the
	// preferred texture.
	VideoMemory int64
}

// Share returns the covered part of the area, from 0 to 1.
func (u Usage) Share() float64 { return float64(u.Covered) / float64(max(u.Area, 1)) }

// Usage returns the cost of the whole atlas and of each page.
func (a *Atlas) Usage() (total Usage, pages []Usage) {
	type place struct {
		page int
		rect image.Rectangle
	}
	pages = make([]Usage, len(a.Pages))
	seen := make(map[place]struct{}, len(a.Sprites))
	for i := range a.Sprites {
		s := &a.Sprites[i]
		if _, twice := seen[place{s.Page, s.Rect}]; twice {
			pages[s.Page].Duplicates++
			continue
		}
		seen[place{s.Page, s.Rect}] = struct{}{}
		pages[s.Page].Covered += area(s.Rect.Size())
	}
	for i, page := range a.Pages {
		u := &pages[i]
		u.Area = area(page.Size)
		for level := range a.MipLevels + 1 {
			size := image.Pt(max(page.Size.X>>level, 1), max(page.Size.Y>>level, 1))
			u.VideoMemory += a.StoredTextures()[0].Bytes(size) * int64(1+len(page.Companions))
		}
		total.Duplicates += u.Duplicates
		total.Area += u.Area
		total.Covered += u.Covered
		total.VideoMemory += u.VideoMemory
	}
	return total, pages
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
