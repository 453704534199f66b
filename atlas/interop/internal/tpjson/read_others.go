package tpjson

import (
	"cmp"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/text"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// This file reads the JSON of Adobe Animate's texture atlases and of DragonBones.

func unmarshal(data []byte, into any) error {
	if err := text.UnmarshalJSON(data, into); err != nil {
		return fmt.Errorf("%w; export it again", err)
	}
	return nil
}

// sizeOf returns a size, or the flaw of a sprite that lacks one.
func sizeOf(width, height *number) (image.Point, error) {
	if width == nil || height == nil {
		return image.Point{}, parse.ErrNoPlace
	}
	return point(*width, *height), nil
}

func (r reader) addSpritemap(sheet *jsonSheet) error {
	var spritemap struct {
		Sprites entries[struct {
			flawed
			Sprite struct {
				Name    scalar
				X, Y    number
				W, H    *number
				Rotated flag
			}
		}]
	}
	if err := unmarshal(sheet.Spritemap, &spritemap); err != nil {
		return err
	}
	r.AddPage(sheet.Meta.Image, sheet.Meta.Size.size())
	r.setScale(sheet.Meta.Resolution)
	for _, entry := range spritemap.Sprites.values {
		s := entry.Sprite
		size, flaw := sizeOf(s.W, s.H)
		r.AddSprite(r.OnPage(string(s.Name), point(s.X, s.Y), size, bool(s.Rotated), image.Point{}, image.Point{}), cmp.Or(entry.flaw, flaw))
	}
	return nil
}

// addDragonBones reads what is Starling's XML in other syntax.
func (r reader) addDragonBones(data []byte) error {
	var sheet struct {
		ImagePath     string
		Width, Height number
		Scale         scalar
		SubTexture    entries[struct {
			flawed
			Name                                          scalar
			X, Y, FrameX, FrameY, FrameWidth, FrameHeight number
			Width, Height                                 *number
			Rotated                                       flag
		}]
	}
	if err := unmarshal(data, &sheet); err != nil {
		return err
	}
	r.PagesByName = true
	r.AddPage(sheet.ImagePath, point(sheet.Width, sheet.Height))
	r.setScale(sheet.Scale)
	for _, s := range sheet.SubTexture.values {
		size, flaw := sizeOf(s.Width, s.Height)
		offset, canvas := point(-s.FrameX, -s.FrameY), point(s.FrameWidth, s.FrameHeight)
		r.AddSprite(r.OnPage(string(s.Name), point(s.X, s.Y), size, bool(s.Rotated), offset, canvas), cmp.Or(s.flaw, flaw))
	}
	return nil
}
