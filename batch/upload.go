package batch

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/handles"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/strip"
)

// blockFormats are the textures that a driver may take as they are.
var blockFormats = map[atlas.Texture]gpu.Format{atlas.BC7: gpu.BC7, atlas.ASTC: gpu.ASTC4x4, atlas.ASTC6x6: gpu.ASTC6x6}

// Textures returns the textures of blocks that the driver keeps as they are.
// Given to an [atlas.Loader], it picks the right one from an atlas of several.
func (b *Batch) Textures() []atlas.Texture {
	return slices.DeleteFunc(atlas.Textures(), func(t atlas.Texture) bool {
		return !b.takesBlocks(t) || b.device.MayExpand(blockFormats[t])
	})
}

func (b *Batch) takesBlocks(t atlas.Texture) bool {
	format, isBlocks := blockFormats[t]
	return isBlocks && b.device != nil && b.device.Has(format)
}

// An upload is the progress of a sheet's pictures into its texture arrays.
type upload struct {
	layout      atlas.ArrayLayout
	shapes      []gpu.Shape // of the arrays
	premultiply bool

	allocated   int                 // arrays
	pictures    []atlas.PagePicture // that are left
	rows        int                 // of the first of them that are done
	done, total int64               // pixels

	strip, padding strip.Strip
	decoded        image.NRGBA
}

// Upload copies an atlas to video memory. Blocks go as they are if the driver
// has their format, and are decoded if not. The sheet keeps no hold on the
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
	if err == nil && a.HasParts() {
		err = b.device.PrepareForParts()
	}
	if err != nil {
		return nil, fmt.Errorf("sheet %q: %w", name, err)
	}
	s := &Sheet{name: name, texture: b.newTexture(), upload: up}
	s.texture.scale, s.texture.companions = a.Scale, a.Companions
	s.texture.more = make([]gpu.Texture, len(up.shapes)-1)
	s.handles = handles.New(name, a, handles.Renderer[Sprite]{Show: s.show, Lose: s.lose})
	for i, at := range up.layout.Places {
		s.pages = append(s.pages, placement{array: at.Array, layer: at.Layer, origin: at.Rect.Min, page: a.Pages[i].Size, gutter: a.Gutter})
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
	up := &upload{premultiply: !a.Premultiplied, pictures: a.Pictures()}
	texture := b.uploadedTexture(up.pictures)
	up.layout = a.ArrayLayout(texture, b.device.MaxSide)
	for _, array := range up.layout.Arrays {
		shape := gpu.Shape{Size: array.Size, Layers: array.Layers, MipLevels: a.MipLevels, Format: blockFormats[texture]}
		shape.Straight = shape.Format != gpu.RGBA8 && up.premultiply
		if err := b.device.Check(shape); err != nil {
			return nil, err
		}
		up.shapes = append(up.shapes, shape)
	}
	for i := range up.pictures {
		picture := &up.pictures[i]
		if err := checkPixels(picture, texture); err != nil {
			return nil, err
		}
		// A copy, so that the caller may drop the atlas's pixels meanwhile.
		picture.Picture = &atlas.Picture{Image: picture.Image, Blocks: picture.Blocks}
		size := up.padded(picture.Page).Size()
		up.total += int64(size.X) * int64(size.Y)
	}
	return up, nil
}

// uploadedTexture returns the texture of the pictures' blocks if the driver
// takes them all, and else PNG, which stands for plain pixels.
func (b *Batch) uploadedTexture(pictures []atlas.PagePicture) atlas.Texture {
	for _, picture := range pictures {
		if picture.Blocks == nil || picture.Blocks.Texture != pictures[0].Blocks.Texture {
			return atlas.PNG
		}
	}
	if texture := pictures[0].Blocks.Texture; b.takesBlocks(texture) {
		return texture
	}
	return atlas.PNG
}

// checkPixels reports a picture that cannot be uploaded in a texture.
func checkPixels(picture *atlas.PagePicture, texture atlas.Texture) error {
	switch {
	case texture.BlockSide() > 0:
	case picture.Blocks != nil:
		if err := picture.Blocks.Decode(image.NewNRGBA(image.Rect(0, 0, 1, 1)), 0); err != nil {
			return fmt.Errorf("the driver cannot draw page %d as it is: %w", picture.Page, err)
		}
	case picture.Image == nil:
		return fmt.Errorf("page %d has no pixels; load the atlas, not just its metadata", picture.Page)
	case picture.Image.Rect.Size() != picture.Size:
		return fmt.Errorf("page %d is %v, and its image is %v", picture.Page, picture.Size, picture.Image.Rect.Size())
	}
	return nil
}

// padded returns the area of its layer that a page fills. Where the layer has
// room, the page's edge is repeated for a texel or block of every level, to
// stand in for the clamping that a texture of its own would have.
func (up *upload) padded(page int) image.Rectangle {
	at := up.layout.Places[page]
	return at.Rect.Inset(-up.layout.Unit).Intersect(image.Rectangle{Max: up.shapes[at.Array].Size})
}

// Step uploads a little more of a sheet from [Batch.Stage], about 256 KiB. It
// returns the share that is done; at 1 the sheet is ready.
func (s *Sheet) Step() (progress float64, err error) {
	if s.handles == nil {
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

func (s *Sheet) step() error {
	if err := s.upload.step(s.texture); err != nil {
		return fmt.Errorf("sheet %q: %w", s.name, err)
	}
	if len(s.upload.pictures) == 0 {
		s.upload = nil
	}
	return nil
}
