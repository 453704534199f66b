package interop

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// A Report is what [Inspect] finds.
type Report struct {
	// Atlas has no pixels. It is valid, but that sprites may leave their pages.
	Atlas *atlas.Atlas
	// Format names the family of formats that the file belongs to.
	Format string
	// Outside lists the sprites that leave their page.
	Outside []*atlas.Sprite
	// Overlaps names each sprite that covers part of an earlier one, with one
	// of those. Sprites with the same rectangle are duplicates, not overlaps,
	// and parts may share any texels.
	Overlaps [][2]*atlas.Sprite
	// Notes are those of [Import], and tell of page files that are missing.
	Notes []string
}

// Inspect reads an atlas as [LoadMetadata] does, but reports misplaced sprites
// instead of failing on them. Pages get the size of their files.
func Inspect(fsys fs.FS, name string) (*Report, error) {
	r, err := read(fsys, name)
	if err != nil {
		return nil, err
	}
	if r.Kind == parse.Native {
		// An atlas that is only invalid comes with its error, and is checked below.
		r.Atlas, err = atlas.LoadMetadata(fsys, name)
		if r.Atlas == nil {
			return nil, err
		}
	}
	report := &Report{Atlas: r.Atlas, Format: r.Kind}
	if err := r.comparePages(); err != nil {
		return nil, err
	}
	report.Notes = r.Notes()
	if err := validateAllButPlaces(r.Atlas); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i := range r.Sprites {
		if s := &r.Sprites[i]; leavesItsPage(r.Atlas, s) {
			report.Outside = append(report.Outside, s)
		}
	}
	report.Overlaps = overlaps(r.Atlas)
	return report, nil
}

func leavesItsPage(a *atlas.Atlas, s *atlas.Sprite) bool {
	return slices.ContainsFunc(s.Quads(), func(p atlas.Part) bool { return !p.Rect.In(image.Rectangle{Max: a.Pages[p.Page].Size}) })
}

func (r reader) comparePages() error {
	for i := range r.Pages {
		page := &r.Pages[i]
		if page.File == "" {
			continue
		}
		stated := page.Size.X > 0 && page.Size.Y > 0
		size, err := r.inspectPage(page)
		switch {
		case err != nil && !stated:
			return err
		case err != nil:
			r.Notef("%v", err)
			continue
		case stated && size != page.Size:
			r.noteSize(page, size)
		}
		page.Size = size
	}
	return nil
}

// inspectPage returns the size of a page's file. It notes the page's other files
// that are not like it, and learns the texture that other formats leave unsaid.
func (r reader) inspectPage(page *atlas.Page) (image.Point, error) {
	for _, other := range page.Alternates {
		size, err := r.pictureSize(&atlas.Picture{File: other.File})
		if err != nil {
			r.Notef("%v", err)
		} else if size != page.Size {
			r.noteSize(&atlas.Page{Size: page.Size, Picture: atlas.Picture{File: other.File}}, size)
		}
	}
	data, err := r.readPicture(&page.Picture)
	if err != nil {
		return image.Point{}, err
	}
	if texture, _ := pagefile.Blocks(data); texture != "" && r.Kind != parse.Native {
		r.Textures = []atlas.Texture{texture}
	}
	return r.sizeOf(&page.Picture, data)
}

// validateAllButPlaces checks a copy of a whose sprites cannot leave their pages.
func validateAllButPlaces(a *atlas.Atlas) error {
	roomy := atlas.Atlas{
		Pages: slices.Clone(a.Pages), Sprites: slices.Clone(a.Sprites), Animations: a.Animations,
		Scale: a.Scale, Gutter: a.Gutter, MipLevels: a.MipLevels, Companions: a.Companions, Textures: a.Textures,
	}
	for i := range roomy.Pages {
		if size := &roomy.Pages[i].Size; min(size.X, size.Y) > 0 {
			*size = image.Pt(max(size.X, limit.PageSide), max(size.Y, limit.PageSide))
		}
	}
	for i := range roomy.Sprites {
		s := &roomy.Sprites[i]
		s.Rect, s.Parts = s.Rect.Sub(s.Rect.Min), slices.Clone(s.Parts)
		for n, part := range s.Parts {
			s.Parts[n].Rect = part.Rect.Sub(part.Rect.Min)
		}
	}
	return roomy.Validate()
}

// overlaps sweeps each page from the top, keeping for each column the sprite
// that reaches furthest down it, so that its time is the sum of their widths.
func overlaps(a *atlas.Atlas) [][2]*atlas.Sprite {
	sprites := make([]*atlas.Sprite, len(a.Sprites))
	for i := range sprites {
		sprites[i] = &a.Sprites[i]
	}
	slices.SortFunc(sprites, func(s, t *atlas.Sprite) int {
		p, q := s.Rect, t.Rect
		if order := cmp.Or(s.Page-t.Page, p.Min.Y-q.Min.Y, p.Min.X-q.Min.X, p.Max.Y-q.Max.Y, p.Max.X-q.Max.X); order != 0 {
			return order
		}
		return cmp.Compare(s.Name, t.Name)
	})
	var pairs [][2]*atlas.Sprite
	var lowest []*atlas.Sprite
	for i, s := range sprites {
		// Not every format states a page's size.
		size := a.Pages[s.Page].Size
		page := image.Rect(0, 0, min(cmp.Or(max(size.X, 0), limit.PageSide), limit.PageSide), cmp.Or(size.Y, limit.PageSide))
		if i == 0 || sprites[i-1].Page != s.Page {
			lowest = make([]*atlas.Sprite, page.Dx())
		} else if sprites[i-1].Rect == s.Rect {
			continue
		}
		var under *atlas.Sprite
		on := s.Rect.Intersect(page)
		for x := on.Min.X; x < on.Max.X; x++ {
			other := lowest[x]
			if under == nil && other != nil && other.Rect.Max.Y > on.Min.Y {
				under = other
			}
			if other == nil || other.Rect.Max.Y < s.Rect.Max.Y {
				lowest[x] = s
			}
		}
		if under != nil {
			pairs = append(pairs, [2]*atlas.Sprite{under, s})
		}
	}
	return pairs
}
