package atlas

import "image"

// Usage is what an atlas costs.
type Usage struct {
	// Duplicates counts the sprites that share an earlier sprite's rectangle.
	Duplicates int
	// Area is the pages' pixels, and Covered those of them under a sprite.
	Area, Covered int64
	// VideoMemory is [Atlas.VideoMemory], or for a page the bytes of its own
	// area, with its companions and mip levels.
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
		u.VideoMemory = a.pictureMemory(page.Size) * int64(1+len(page.Companions))
		total.Duplicates += u.Duplicates
		total.Area += u.Area
		total.Covered += u.Covered
	}
	total.VideoMemory = a.VideoMemory()
	return total, pages
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
