package usertemplate

import (
	"sync"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// The types below are what a template sees. They are flatter than the model,
// and stay as they are when it changes.

type atlasData struct {
	Name          string
	Scale         float64
	Premultiplied bool
	Pages         []pageData
	Sprites       []*spriteData
	Animations    []animationData
}

type pageData struct {
	File          string
	Width, Height int
	Sprites       []*spriteData
}

type spriteData struct {
	Name, ID, Identifier      string
	Page, X, Y, Width, Height int
	Rotated, Trimmed          bool
	OffsetX, OffsetY          int
	SourceWidth, SourceHeight int
	Pivot                     *atlas.Pivot
	Borders, ContentPadding   *atlas.Borders
	Boxes                     []boxData

	mesh func() atlas.Mesh
}

// Vertices and Triangles are worked out only for a template that asks.
func (s *spriteData) Vertices() []atlas.Vertex { return s.mesh().Vertices }
func (s *spriteData) Triangles() [][3]int      { return s.mesh().Triangles }

type boxData struct {
	Name                string
	X, Y, Width, Height int
}

type animationData struct {
	Name, Identifier, Direction string
	Repeat                      int
	Frames                      []frameData
}

type frameData struct {
	Sprite       string
	Milliseconds float64
}

func dataOf(j *emit.Job) atlasData {
	data := atlasData{Name: j.Name, Scale: j.Scale, Premultiplied: j.Premultiplied}
	for _, page := range j.Pages {
		data.Pages = append(data.Pages, pageData{File: page.File, Width: page.Size.X, Height: page.Size.Y})
	}
	for i, id := range emit.Identifiers(j.SpriteNames()) {
		s := &j.Sprites[i]
		sprite := &spriteData{
			s.Name, s.ID, id, s.Page, s.Rect.Min.X, s.Rect.Min.Y, s.Kept().Dx(), s.Kept().Dy(),
			s.Rotation != atlas.Upright, s.Trimmed(), s.Offset.X, s.Offset.Y, s.Size.X, s.Size.Y, s.Pivot, s.Borders, s.ContentPadding, nil,
			sync.OnceValue(func() atlas.Mesh { return s.Mesh(0) }),
		}
		for _, box := range s.Boxes {
			sprite.Boxes = append(sprite.Boxes, boxData{box.Name, box.Rect.Min.X, box.Rect.Min.Y, box.Rect.Dx(), box.Rect.Dy()})
		}
		data.Sprites = append(data.Sprites, sprite)
		data.Pages[s.Page].Sprites = append(data.Pages[s.Page].Sprites, sprite)
	}
	for i, id := range emit.Identifiers(j.AnimationNames()) {
		a := &j.Animations[i]
		animation := animationData{a.Name, id, a.Direction.String(), a.Repeat, nil}
		for _, frame := range a.Frames {
			animation.Frames = append(animation.Frames, frameData{frame.Sprite, emit.Milliseconds(frame.Duration)})
		}
		data.Animations = append(data.Animations, animation)
	}
	return data
}
