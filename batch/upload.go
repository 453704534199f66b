package batch

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/strip"
)

// stripRows returns how many rows make a strip that stays in the CPU's cache.
func stripRows(width int) int { return max(256<<10/(4*width), 1) }

// An upload is the progress of a sheet's pixels into its texture array, which
// has a layer for each of [atlas.Atlas.Pictures].
type upload struct {
	shape       gpu.Shape
	pictures    []atlas.PagePicture
	premultiply bool
	layer, y    int
	done, total int64 // pixels
	strip       strip.Strip
}

// Upload copies an atlas to video memory. The sheet keeps no hold on the
// atlas's pixels, but shares its sprites and animations: do not change those.
func (b *Batch) Upload(a *atlas.Atlas) (*Sheet, error) {
	defer b.sample("batch.Upload").end()
	name := "atlas"
	if a != nil && len(a.Pages) > 0 && len(a.Sprites) > 0 {
		name = cmp.Or(a.Pages[0].File, "atlas of "+a.Sprites[0].Name)
	}
	s, err := b.Stage(name, a)
	if err != nil {
		return nil, err
	}
	for s.upload != nil {
		if err := s.step(); err != nil {
			s.Release()
			return nil, err
		}
	}
	return s, nil
}

// Stage is [Batch.Upload] for a game that cannot stop: it returns a sheet at
// once, which [Sheet.Step] then fills a little at a time. The name is for
// errors and reports.
func (b *Batch) Stage(name string, a *atlas.Atlas) (*Sheet, error) {
	if b.device == nil {
		return nil, errClosed
	}
	up, err := b.planUpload(a)
	if err != nil {
		return nil, fmt.Errorf("sheet %q: %w", name, err)
	}
	s := &Sheet{name: name, texture: b.newTexture(), upload: up, sprites: map[key]*Sprite{}, animations: map[string]*Animation{}}
	s.texture.unit, s.texture.companions = float32(1/a.Scale), a.Companions
	s.atlas = &atlas.Atlas{Sprites: a.Sprites, Animations: a.Animations, Gutter: a.Gutter}
	for _, page := range a.Pages {
		s.atlas.Pages = append(s.atlas.Pages, atlas.Page{Size: page.Size})
	}
	b.resources.add(s, "sheet", name)
	return s, nil
}

func (b *Batch) planUpload(a *atlas.Atlas) (*upload, error) {
	if a == nil {
		return nil, errors.New("the atlas is nil")
	}
	if err := a.Validate(); err != nil {
		return nil, err
	}
	up := &upload{premultiply: !a.Premultiplied, shape: gpu.Shape{MipLevels: a.MipLevels}}
	for _, picture := range a.Pictures() {
		page, size := picture.Page, picture.Size
		switch {
		case picture.Image == nil:
			return nil, fmt.Errorf("page %d has no pixels; load the atlas, not just its metadata", page)
		case picture.Image.Rect.Size() != size:
			return nil, fmt.Errorf("page %d is %v, and its image is %v", page, size, picture.Image.Rect.Size())
		}
		// A copy, so that the caller may drop the atlas's pixels meanwhile.
		picture.Picture = &atlas.Picture{Image: picture.Image}
		up.pictures = append(up.pictures, picture)
		up.shape.Size = image.Pt(max(up.shape.Size.X, up.whole(size.X)), max(up.shape.Size.Y, up.whole(size.Y)))
	}
	up.shape.Layers = len(up.pictures)
	for _, picture := range up.pictures {
		size := up.padded(picture.Image)
		up.total += int64(size.X) * int64(size.Y)
	}
	return up, b.device.Check(up.shape)
}

// whole rounds up to whole texels of the smallest mip level.
func (up *upload) whole(pixels int) int {
	block := 1 << up.shape.MipLevels
	return (pixels + block - 1) &^ (block - 1)
}

// padded returns how much of its layer a picture fills. One that is smaller
// than the layer has its edge repeated for a texel at every level, to stand in
// for the clamping that a texture of its own would have.
func (up *upload) padded(picture *image.NRGBA) image.Point {
	size := picture.Rect.Size()
	return image.Pt(min(up.whole(up.whole(size.X)+1), up.shape.Size.X), min(up.whole(up.whole(size.Y)+1), up.shape.Size.Y))
}

// Step uploads a little more of a sheet from [Batch.Stage], about 256 KiB. It
// returns the share that is done; at 1 the sheet is ready.
func (s *Sheet) Step() (progress float64, err error) {
	if s.atlas == nil {
		return 0, s.errReleased()
	}
	if s.upload != nil {
		defer s.texture.batch.sample("batch.Step").end()
		err = s.step()
	}
	if up := s.upload; up != nil {
		return float64(up.done) / float64(up.total), err
	}
	return 1, nil
}

func (s *Sheet) step() (err error) {
	up, storage, device := s.upload, &s.texture.storage, s.texture.batch.device
	if storage.Layers == 0 {
		if *storage, err = device.NewTexture(up.shape, false); err != nil {
			return fmt.Errorf("sheet %q: %w", s.name, err)
		}
		return nil
	}
	picture := up.pictures[up.layer]
	size := up.padded(picture.Image)
	area := image.Rect(0, up.y, size.X, min(up.y+up.whole(stripRows(size.X)), size.Y))
	up.strip.Load(picture.Image, area, up.premultiply && picture.Companion == "")
	for level := range up.shape.MipLevels + 1 {
		if level > 0 {
			up.strip.Halve()
		}
		device.Write(storage, up.layer, level, up.strip.Rect, up.strip.Pix)
	}
	up.done += int64(area.Dx()) * int64(area.Dy())
	if up.y = area.Max.Y; up.y == size.Y {
		up.layer, up.y = up.layer+1, 0
	}
	if up.done == up.total {
		s.upload = nil
	}
	return nil
}
