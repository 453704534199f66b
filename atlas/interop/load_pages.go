package interop

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"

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
		doubtful[s.Page] = doubtful[s.Page] || !s.Rect.In(image.Rectangle{Max: r.Pages[s.Page].Size})
	}
	for i := range r.Pages {
		page := &r.Pages[i]
		stated := page.Size.X > 0 && page.Size.Y > 0
		if stated && !doubtful[i] {
			continue
		}
		size, err := r.pictureSize(&page.Picture)
		if err == nil {
			page.Size = size
		} else if !stated {
			return err
		}
	}
	return nil
}

func (r reader) pictureSize(p *atlas.Picture) (image.Point, error) {
	data, err := r.readPicture(p)
	if err != nil {
		return image.Point{}, err
	}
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
	if size != page.Size && (page.Stamp != "" || r.ExactPageSizes) {
		return fmt.Errorf("%s is %d×%d, and %s says %d×%d: %w",
			r.Path(page.File), size.X, size.Y, r.Name, page.Size.X, page.Size.Y, atlas.ErrMismatch)
	}
	page.Size = size
	for _, companion := range page.Companions {
		if companion.Image.Rect.Size() != size {
			return fmt.Errorf("%s is not the size of its page, %s", r.Path(companion.File), r.Path(page.File))
		}
	}
	return nil
}
