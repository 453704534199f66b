package ebitenatlas

import (
	"errors"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

const (
	// stepPixels is about how much one Step uploads.
	stepPixels = 1 << 15
	// sharedSide bounds the pages that Ebitengine may put in one texture with
	// other images, and so in one draw call. It pads those by a pixel and rounds
	// textures up to a power of two, which would make a large page four times its size.
	sharedSide = 1024
)

// An upload is the progress of a sheet's pages into their images.
type upload struct {
	pages       []atlas.Page // that are left
	rows        int          // of the first of them that are done
	done, total int64        // pixels
	premultiply bool
	strip       []byte
}

// Stage is [Upload] for a game that cannot stop: it returns a sheet at once,
// which [Sheet.Step] then fills a little at a time.
func Stage(name string, a *atlas.Atlas) (*Sheet, error) {
	up, err := planUpload(a)
	if err != nil {
		return nil, fmt.Errorf("sheet %q: %w", name, err)
	}
	layout := &atlas.Atlas{Sprites: a.Sprites, Animations: a.Animations, Scale: a.Scale, Gutter: a.Gutter, MipLevels: a.MipLevels}
	for _, page := range a.Pages {
		layout.Pages = append(layout.Pages, atlas.Page{Size: page.Size})
	}
	return &Sheet{name: name, atlas: layout, upload: up, sprites: map[key][]*Sprite{}, animations: map[string][]*Animation{}}, nil
}

func planUpload(a *atlas.Atlas) (*upload, error) {
	if a == nil {
		return nil, errors.New("the atlas is nil")
	}
	if err := a.Validate(); err != nil {
		return nil, err
	}
	up := &upload{premultiply: !a.Premultiplied}
	for i, page := range a.Pages {
		if page.Blocks == nil && (page.Image == nil || page.Image.Rect.Size() != page.Size) {
			return nil, fmt.Errorf("page %d has no pixels of its size; load the atlas, not just its metadata", i)
		}
		up.pages = append(up.pages, atlas.Page{Size: page.Size, Picture: page.Picture})
		up.total += int64(page.Size.X) * int64(page.Size.Y)
	}
	return up, nil
}

// Step uploads a little more of a sheet from [Stage], and decodes that much if
// it is in blocks. It returns the share that is done; at 1 the sheet is ready.
func (s *Sheet) Step() (progress float64, err error) {
	up := s.upload
	if up == nil {
		return 1, s.ready()
	}
	if len(up.pages) > 0 {
		if err := s.uploadStrip(); err != nil {
			return 0, fmt.Errorf("sheet %q: %w", s.name, err)
		}
	}
	if len(up.pages) == 0 {
		s.upload = nil
		return 1, nil
	}
	return float64(up.done) / float64(up.total), nil
}

func (s *Sheet) uploadStrip() error {
	up := s.upload
	page := &up.pages[0]
	strip, err := up.nextStrip(page)
	if err != nil {
		return err
	}
	if up.rows == 0 {
		options := ebiten.NewImageOptions{Unmanaged: max(page.Size.X, page.Size.Y) >= sharedSide}
		s.pages = append(s.pages, ebiten.NewImageWithOptions(image.Rectangle{Max: page.Size}, &options))
	}
	s.pages[len(s.pages)-1].SubImage(strip.Rect).(*ebiten.Image).WritePixels(strip.Pix)
	up.rows = strip.Rect.Max.Y
	up.done += int64(len(strip.Pix) / 4)
	if up.rows == page.Size.Y {
		*page, up.pages, up.rows = atlas.Page{}, up.pages[1:], 0
	}
	return nil
}

// nextStrip returns the next rows of a page, premultiplied as Ebitengine takes them.
func (up *upload) nextStrip(page *atlas.Page) (*image.NRGBA, error) {
	unit := 1
	if page.Image == nil {
		unit = page.Blocks.Texture.BlockSide()
	}
	rows := min(unit*max(stepPixels/(unit*page.Size.X), 1), page.Size.Y-up.rows)
	length := 4 * page.Size.X * rows
	if len(up.strip) < length {
		up.strip = make([]byte, length)
	}
	strip := &image.NRGBA{Pix: up.strip[:length], Stride: 4 * page.Size.X, Rect: image.Rect(0, up.rows, page.Size.X, up.rows+rows)}
	if page.Image != nil {
		pixel.Blit(strip, strip.Rect.Min, pixel.Sub(page.Image, strip.Rect.Add(page.Image.Rect.Min)), pixel.NoTurn)
	} else if err := page.Blocks.Decode(strip, 0); err != nil {
		return nil, err
	}
	if up.premultiply {
		pixel.Premultiply(strip)
	}
	return strip, nil
}
