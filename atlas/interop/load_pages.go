package interop

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"math/bits"
	"path"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// measure takes a page's size from its file where the stated one is missing
// or too small for its sprites. Most engines never read the stated size.
func (r reader) measure() error {
	doubtful := make([]bool, len(r.Pages))
	for i := range r.Sprites {
		s := &r.Sprites[i]
		doubtful[s.Page] = doubtful[s.Page] || leavesItsPage(r.Atlas, s)
	}
	for i := range r.Pages {
		page := &r.Pages[i]
		stated := page.Size.X > 0 && page.Size.Y > 0
		if page.Image != nil || stated && !doubtful[i] {
			continue
		}
		size, err := r.pictureSize(&page.Picture)
		if err != nil {
			return err
		}
		page.Size = size
	}
	return nil
}

// checkPagesFit refuses a page that is not the one that its sprites were
// measured on: all of them, or several and over a third, lie mostly outside it.
func (r reader) checkPagesFit() error {
	sprites, astray := make([]int, len(r.Pages)), make([]int, len(r.Pages))
	for i := range r.Sprites {
		part := r.Sprites[i].Quads()[0]
		on := part.Rect.Intersect(image.Rectangle{Max: r.Pages[part.Page].Size})
		sprites[part.Page]++
		if 2*on.Dx()*on.Dy() < part.Rect.Dx()*part.Rect.Dy() {
			astray[part.Page]++
		}
	}
	for i, page := range r.Pages {
		if astray[i] > 0 && astray[i] == sprites[i] || astray[i] > max(1, sprites[i]/3) {
			return fmt.Errorf("%s: %d of its sprites lie outside %s, which is %d×%d: %w",
				r.Name, astray[i], r.Path(page.File), page.Size.X, page.Size.Y, atlas.ErrMismatch)
		}
	}
	return nil
}

// chooseNamesakes settles each page whose metadata names one picture and is
// named like another, as a copy of another sheet's metadata is.
func (r reader) chooseNamesakes() {
	for _, i := range slices.Sorted(maps.Keys(r.Namesakes)) {
		page, namesake := &r.Pages[i], atlas.Picture{File: r.Namesakes[i]}
		if r.PagesByName && r.couldBePage(i, &namesake) {
			r.Notef("it names the page %s, but %s has its own name and is read, as games do", page.File, namesake.File)
			page.Picture = namesake
		} else {
			r.Notef("it names the page %s, which is read, although %s has its own name", page.File, namesake.File)
		}
	}
}

// couldBePage reports whether a picture has the size that is stated for a page,
// or that of the page's file, or else room for its sprites.
func (r reader) couldBePage(page int, p *atlas.Picture) bool {
	size, err := r.pictureSize(p)
	named, _ := r.pictureSize(&r.Pages[page].Picture)
	switch stated := r.Pages[page].Size; {
	case err != nil:
		return false
	case size == named, size == stated:
		return true
	case stated == named:
		return false
	}
	return !slices.ContainsFunc(r.Sprites, func(s atlas.Sprite) bool {
		return s.Page == page && !s.Rect.In(image.Rectangle{Max: size}.Inset(-1))
	})
}

func (r reader) pictureSize(p *atlas.Picture) (image.Point, error) {
	data, err := r.readPicture(p)
	if err != nil {
		return image.Point{}, err
	}
	return r.sizeOf(p, data)
}

func (r reader) sizeOf(p *atlas.Picture, data []byte) (image.Point, error) {
	size, err := pagefile.Size(data)
	if errors.Is(err, pagefile.ErrUnknown) {
		var m *image.NRGBA
		if m, err = decodePicture(p.File, data); err == nil {
			size = m.Rect.Size()
		}
	}
	if err != nil {
		return image.Point{}, fmt.Errorf("%s: %w", r.Path(p.File), err)
	}
	return size, nil
}

func (r reader) readPicture(p *atlas.Picture) ([]byte, error) {
	data, err := limit.ReadFile(r.FS, r.Path(p.File), limit.FileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: reading its page: %w; put the page beside it", r.Name, err)
	}
	return data, err
}

func (r reader) decode(p *atlas.Picture) error {
	if p.File == "" {
		p.Image = image.NewNRGBA(parse.BlankPage)
		return nil
	}
	data, err := r.readPicture(p)
	if err != nil {
		return err
	}
	if p.Image, err = decodePicture(p.File, data); err != nil {
		return fmt.Errorf("%s: %w", r.Path(p.File), err)
	}
	found, _ := pagefile.FindStamp(data)
	p.Stamp = found.Sum
	return nil
}

// DecodePage returns the picture in a page's file, in any texture and container
// that atlaspack writes. Only a file of blocks can say that it is premultiplied.
func DecodePage(file []byte) (picture *image.NRGBA, premultiplied bool, err error) {
	_, premultiplied = pagefile.Blocks(file)
	picture, err = pagefile.Decode(file)
	return picture, premultiplied, err
}

// decodePicture reads a page in one of our textures, or in any format of art.
func decodePicture(file string, data []byte) (*image.NRGBA, error) {
	if m, err := pagefile.Decode(data); !errors.Is(err, pagefile.ErrUnknown) {
		return m, err
	}
	// The extension alone, or page 9 of "ui.9.png" would pass for a nine-patch.
	art, err := new(source.Decoder).Decode("page"+path.Ext(file), data)
	if err != nil {
		return nil, err
	}
	return art.Frames[0].Image, nil
}

// adoptSize gives a decoded page its real size, unless a difference from the
// stated one means that the rectangles were measured on another picture.
func (r reader) adoptSize(page *atlas.Page) error {
	size := page.Image.Rect.Size()
	switch {
	case size == page.Size, page.Size.X < 1, page.Size.Y < 1:
	case page.Stamp != "", r.ExactPageSizes && isResized(page.Size, size):
		return fmt.Errorf("%s is %d×%d, and %s says %d×%d: %w",
			r.Path(page.File), size.X, size.Y, r.Name, page.Size.X, page.Size.Y, atlas.ErrMismatch)
	default:
		r.noteSize(page, size)
	}
	page.Size = size
	for _, companion := range page.Companions {
		if companion.Image.Rect.Size() != size {
			return fmt.Errorf("%s is not the size of its page, %s", r.Path(companion.File), r.Path(page.File))
		}
	}
	return nil
}

func (r reader) noteSize(page *atlas.Page, size image.Point) {
	r.Notef("%s is %d×%d, and the metadata says %d×%d", page.File, size.X, size.Y, page.Size.X, page.Size.Y)
}

// isResized reports whether a page seems to have been scaled, not padded or
// cropped. Spine would then scale the regions with it, and libGDX would not.
func isResized(stated, size image.Point) bool {
	powerOfTwo := func(side int) int { return 1 << bits.Len(uint(side-1)) }
	if size == image.Pt(powerOfTwo(stated.X), powerOfTwo(stated.Y)) {
		return false
	}
	sameShape := max(size.X*stated.Y-size.Y*stated.X, size.Y*stated.X-size.X*stated.Y) <= max(stated.X, stated.Y)
	return sameShape && (2*size.X >= 3*stated.X || 4*size.X <= 3*stated.X)
}
