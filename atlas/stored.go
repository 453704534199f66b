package atlas

import (
	"image"
	"math"
	"time"
)

// This file is the stored form of the model, which docs/file-formats.md describes.

type sidecar struct {
	sidecarHeader
	Pages      []storedPage      `json:"pages"`
	Sprites    []storedSprite    `json:"sprites"`
	Animations []storedAnimation `json:"animations"`
}

type sidecarHeader struct {
	Format        string      `json:"format"`
	Version       int         `json:"version"`
	Scale         float64     `json:"scale"`
	Gutter        int         `json:"gutter"`
	MipLevels     int         `json:"mip_levels,omitempty"`
	Premultiplied bool        `json:"premultiplied,omitempty"`
	Companions    []string    `json:"companions,omitempty"`
	Textures      []Texture   `json:"textures,omitempty"`
	Mesh          bool        `json:"mesh,omitempty"`
	Grid          *storedGrid `json:"grid,omitempty"`
}

type storedSprite struct {
	Name           string       `json:"name"`
	ID             string       `json:"id,omitempty"`
	Page           int          `json:"page"`
	Rect           storedRect   `json:"rect,omitzero"`
	Rotation       Rotation     `json:"rotation,omitempty"`
	Offset         [2]int       `json:"offset"`
	Size           [2]int       `json:"size"`
	Unscaled       [2]int       `json:"unscaled,omitzero"`
	Pivot          *[2]float64  `json:"pivot,omitempty"`
	Borders        *[4]int      `json:"borders,omitempty"`
	ContentPadding *[4]int      `json:"content_padding,omitempty"`
	Boxes          []storedBox  `json:"boxes,omitempty"`
	Parts          []storedPart `json:"parts,omitempty"`
}

type storedBox struct {
	Name string     `json:"name"`
	Rect storedRect `json:"rect"`
}

type storedRect [4]int

type storedAnimation struct {
	Name      string        `json:"name"`
	Direction Direction     `json:"direction,omitempty"`
	Repeat    int           `json:"repeat,omitempty"`
	Frames    []storedFrame `json:"frames"`
}

type storedFrame struct {
	Sprite       string  `json:"sprite"`
	Milliseconds float64 `json:"ms"`
}

func convert[T, U any](list []T, each func(*T) U) []U {
	if len(list) == 0 {
		return nil
	}
	out := make([]U, len(list))
	for i := range list {
		out[i] = each(&list[i])
	}
	return out
}

func storeRect(r image.Rectangle) storedRect { return storedRect{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

func (r storedRect) model() image.Rectangle {
	return image.Rectangle{image.Pt(r[0], r[1]), image.Pt(r[0]+r[2], r[1]+r[3])}
}

func storeSprite(s *Sprite) storedSprite {
	stored := storedSprite{
		Name: s.Name, ID: s.ID, Page: s.Page, Rect: storeRect(s.Rect), Rotation: s.Rotation,
		Offset: [2]int{s.Offset.X, s.Offset.Y}, Size: [2]int{s.Size.X, s.Size.Y}, Unscaled: [2]int{s.Unscaled.X, s.Unscaled.Y},
		Boxes: convert(s.Boxes, func(b *Box) storedBox { return storedBox{b.Name, storeRect(b.Rect)} }),
		Parts: convert(s.Parts, storePart),
	}
	if p := s.Pivot; p != nil {
		stored.Pivot = &[2]float64{p.X, p.Y}
	}
	stored.Borders, stored.ContentPadding = s.Borders.Sides(), s.ContentPadding.Sides()
	return stored
}

func (s *storedSprite) model() Sprite {
	sprite := Sprite{
		Name: s.Name, ID: s.ID, Page: s.Page, Rect: s.Rect.model(), Rotation: s.Rotation,
		Offset: image.Pt(s.Offset[0], s.Offset[1]), Size: image.Pt(s.Size[0], s.Size[1]), Unscaled: image.Pt(s.Unscaled[0], s.Unscaled[1]),
		Boxes: convert(s.Boxes, func(b *storedBox) Box { return Box{b.Name, b.Rect.model()} }),
		Parts: convert(s.Parts, (*storedPart).model),
	}
	if p := s.Pivot; p != nil {
		sprite.Pivot = &Pivot{p[0], p[1]}
	}
	sprite.Borders, sprite.ContentPadding = BordersOf(s.Borders), BordersOf(s.ContentPadding)
	return sprite
}

func storeAnimation(a *Animation) storedAnimation {
	return storedAnimation{a.Name, a.Direction, a.Repeat, convert(a.Frames, func(f *Frame) storedFrame {
		return storedFrame{f.Sprite, float64(f.Duration) / float64(time.Millisecond)}
	})}
}

func (a *storedAnimation) model() Animation {
	frames := convert(a.Frames, func(f *storedFrame) Frame {
		return Frame{f.Sprite, time.Duration(math.Round(f.Milliseconds * float64(time.Millisecond)))}
	})
	return Animation{a.Name, frames, a.Direction, a.Repeat}
}
