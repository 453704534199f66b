package atlas

import (
	"encoding/binary"
	"image"
	"slices"
)

// Usage is what an atlas costs.
type Usage struct {
	// Duplicates counts the sprites that share an earlier sprite's rectangle, or
	// all its parts' rectangles.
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
	pages = make([]Usage, len(a.Pages))
	rects, seen := make([][]image.Rectangle, len(a.Pages)), make(map[string]bool, len(a.Sprites))
	var key []byte
	for i := range a.Sprites {
		s := &a.Sprites[i]
		quads := s.Quads()
		key = key[:0]
		for _, p := range quads {
			for _, n := range [...]int{p.Page, p.Rect.Min.X, p.Rect.Min.Y, p.Rect.Max.X, p.Rect.Max.Y} {
				key = binary.AppendVarint(key, int64(n))
			}
		}
		if seen[string(key)] {
			pages[s.Page].Duplicates++
			continue
		}
		seen[string(key)] = true
		for _, p := range quads {
			rects[p.Page] = append(rects[p.Page], p.Rect)
			pages[p.Page].Covered += area(p.Rect.Size())
		}
	}
	shared := a.HasParts()
	for i, page := range a.Pages {
		u := &pages[i]
		u.Area = area(page.Size)
		if shared {
			u.Covered = coveredOnce(rects[i], page.Size)
		}
		u.VideoMemory = a.pictureMemory(page.Size) * int64(1+len(page.Companions))
		total.Duplicates += u.Duplicates
		total.Area += u.Area
		total.Covered += u.Covered
	}
	total.VideoMemory = a.VideoMemory()
	return total, pages
}

// coveredOnce returns the pixels of a page under any of the rectangles. It
// sweeps down the page, keeping for each column how far it is covered.
func coveredOnce(rects []image.Rectangle, page image.Point) (covered int64) {
	slices.SortFunc(rects, func(a, b image.Rectangle) int { return a.Min.Y - b.Min.Y })
	depths := make([]int, page.X)
	for _, r := range rects {
		r = r.Intersect(image.Rectangle{Max: page})
		for x := r.Min.X; x < r.Max.X; x++ {
			covered += int64(max(r.Max.Y-max(depths[x], r.Min.Y), 0))
			depths[x] = max(depths[x], r.Max.Y)
		}
	}
	return covered
}

func area(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
