package atlas

import "image"

// A Page is one texture's worth of sprites.
type Page struct {
	Size image.Point
	Picture
	// Companions has a picture for each of [Atlas.Companions].
	Companions []Picture
}

// A Picture is the pixels of a page or of one of its companion maps.
type Picture struct {
	// File is a slash-separated path from the metadata's folder, to the picture
	// in [Atlas.Texture]. An [Atlas.Embedded] picture has none.
	File string
	// Stamp names the build of the picture that the metadata describes.
	Stamp string
	// Alternates are the same picture in the others of [Atlas.Textures].
	Alternates []Alternate

	// Image is nil when only the metadata was read, or the picture is in blocks
	// and [Atlas.Decode] has not been called.
	Image *image.NRGBA
	// Blocks are the picture as a GPU takes it, if it was loaded from such a texture.
	Blocks *Blocks
}

// An Alternate is a picture's file in one more texture.
type Alternate struct {
	Texture     Texture
	File, Stamp string
}

// A PagePicture is a picture and its place in an atlas.
type PagePicture struct {
	*Picture
	// Page indexes [Atlas.Pages].
	Page int
	// Layer counts the page's pictures: its own is 0, and its companions follow.
	Layer int
	// Companion is the suffix of a companion map, and empty for a page's own picture.
	Companion string
	Size      image.Point
}

// Pictures returns every picture: each page's own, followed by its companions.
func (a *Atlas) Pictures() []PagePicture {
	var all []PagePicture
	for i := range a.Pages {
		page := &a.Pages[i]
		all = append(all, PagePicture{Picture: &page.Picture, Page: i, Size: page.Size})
		for j := range min(len(page.Companions), len(a.Companions)) {
			all = append(all, PagePicture{&page.Companions[j], i, j + 1, a.Companions[j], page.Size})
		}
	}
	return all
}
