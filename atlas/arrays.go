package atlas

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/stack"
)

// stackedSide is what a layer is lengthened to, at most, to take several pages.
// Nearly every driver allows it, so the layout is the same on all of those.
const stackedSide = 8192

// An ArrayLayout says how an atlas lies in texture arrays, as package batch
// holds it. There is one array unless that would waste over 5%, and at most four.
type ArrayLayout struct {
	Arrays []Array
	// Places has an entry for each page.
	Places []ArrayPlace
	// Unit is the side of the smallest mip level's texel or block, in pixels of
	// the largest. Sizes and origins are multiples of it, and no page comes
	// within two of another.
	Unit int
}

// An Array is the extent of a texture array.
type Array struct {
	Size   image.Point
	Layers int
}

// An ArrayPlace is where a page lies. Its companions lie at the same origin on the next layers.
type ArrayPlace struct {
	Array, Layer int
	// Rect is the page's area, rounded up to whole units.
	Rect image.Rectangle
}

// ArrayLayout lays out the atlas's pages in a texture, for a driver with the
// given limit on a side.
func (a *Atlas) ArrayLayout(t Texture, maxSide int) ArrayLayout {
	unit := max(t.BlockSide(), 1) << a.MipLevels
	sizes := make([]image.Point, len(a.Pages))
	for i, page := range a.Pages {
		sizes[i] = page.Size.Add(image.Pt(unit-1, unit-1)).Div(unit).Mul(unit)
	}
	layout, pictures := ArrayLayout{Places: make([]ArrayPlace, len(sizes)), Unit: unit}, 1+len(a.Companions)
	for i, array := range stack.Plan(sizes, stack.Options{Gap: 2 * unit, MaxSide: min(maxSide, stackedSide)}) {
		layout.Arrays = append(layout.Arrays, Array{array.Size, array.Layers * pictures})
		for _, page := range array.Pages {
			layout.Places[page.Index] = ArrayPlace{i, page.Layer * pictures, image.Rectangle{page.Origin, page.Origin.Add(page.Size)}}
		}
	}
	return layout
}

// VideoMemory returns the bytes that the atlas takes in package batch: its
// pages, companions and mip levels in the first of its textures.
func (a *Atlas) VideoMemory() (bytes int64) {
	for _, array := range a.ArrayLayout(a.StoredTextures()[0], stackedSide).Arrays {
		bytes += a.pictureMemory(array.Size) * int64(array.Layers)
	}
	return bytes
}

func (a *Atlas) pictureMemory(size image.Point) (bytes int64) {
	for level := range a.MipLevels + 1 {
		bytes += a.StoredTextures()[0].Bytes(image.Pt(max(size.X>>level, 1), max(size.Y>>level, 1)))
	}
	return bytes
}
