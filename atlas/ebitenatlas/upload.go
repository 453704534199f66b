package ebitenatlas

import (
	"errors"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/handles"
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
	pictures    []atlas.PagePicture // that are left
	rows        int                 // of the first of them that are done
	done, total int64               // pixels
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
	layout := &atlas.Atlas{Companions: a.Companions, Scale: a.Scale, Gutter: a.Gutter, MipLevels: a.MipLevels}
	for _, page := range a.Pages {
		layout.Pages = append(layout.Pages, atlas.Page{Size: page.Size})
	}
	s := &Sheet{name: name, atlas: layout, pages: make([][]*ebiten.Image, len(a.Pages)), upload: up}
	s.handles = handles.New(name, a, handles.Renderer[Sprite]{Show: s.show, Lose: s.lose})
	return s, nil
}

func planUpload(a *atlas.Atlas) (*upload, error) {
	if a == nil {
		return nil, errors.New("the atlas is nil")
	}
	if err := a.Validate(); err != nil {
		return nil, err
	}
	up := &upload{premultiply: !a.Premultiplied, pictures: a.Pictures()}
	for i := range up.pictures {
		picture := &up.pictures[i]
		if picture.Blocks == nil && (picture.Image == nil || picture.Image.Rect.Size() != picture.Size) {
			return nil, fmt.Errorf("page %d has no pixels of its size; load the atlas, not just its metadata", picture.Page)
		}
		// A copy, so that the caller may drop the atlas's pixels meanwhile.
		picture.Picture = &atlas.Picture{Image: picture.Image, Blocks: picture.Blocks}
		up.total += int64(picture.Size.X) * int64(picture.Size.Y)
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
	if len(up.pictures) > 0 {
		if err := s.uploadStrip(); err != nil {
			return 0, fmt.Errorf("sheet %q: %w", s.name, err)
		}
	}
	if len(up.pictures) == 0 {
		s.upload = nil
		return 1, nil
	}
	return float64(up.done) / float64(up.total), nil
}

func (s *Sheet) uploadStrip() error {
	up := s.upload
	picture := &up.pictures[0]
	strip, err := up.nextStrip(picture)
	if err != nil {
		return err
	}
	if up.rows == 0 {
		options := ebiten.NewImageOptions{Unmanaged: max(picture.Size.X, picture.Size.Y) >= sharedSide}
		s.pages[picture.Page] = append(s.pages[picture.Page], ebiten.NewImageWithOptions(image.Rectangle{Max: picture.Size}, &options))
	}
	s.pages[picture.Page][picture.Layer].SubImage(strip.Rect).(*ebiten.Image).WritePixels(strip.Pix)
	up.rows = strip.Rect.Max.Y
	up.done += int64(len(strip.Pix) / 4)
	if up.rows == picture.Size.Y {
		*picture, up.pictures, up.rows = atlas.PagePicture{}, up.pictures[1:], 0
	}
	return nil
}

// nextStrip returns the next rows of a picture. A page's own are premultiplied,
// as Ebitengine takes colours; a companion map's are data.
func (up *upload) nextStrip(picture *atlas.PagePicture) (*image.NRGBA, error) {
	unit := 1
	if picture.Image == nil {
		unit = picture.Blocks.Texture.BlockSide()
	}
	rows := min(unit*max(stepPixels/(unit*picture.Size.X), 1), picture.Size.Y-up.rows)
	length := 4 * picture.Size.X * rows
	if len(up.strip) < length {
		up.strip = make([]byte, length)
	}
	strip := &image.NRGBA{Pix: up.strip[:length], Stride: 4 * picture.Size.X, Rect: image.Rect(0, up.rows, picture.Size.X, up.rows+rows)}
	if picture.Image != nil {
		pixel.Blit(strip, strip.Rect.Min, pixel.Sub(picture.Image, strip.Rect.Add(picture.Image.Rect.Min)), pixel.NoTurn)
	} else if err := picture.Blocks.Decode(strip, 0); err != nil {
		return nil, err
	}
	if up.premultiply && picture.Companion == "" {
		pixel.Premultiply(strip)
	}
	return strip, nil
}
