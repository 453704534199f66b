package atlas

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

const (
	sidecarFormat  = "atlaspack"
	sidecarVersion = 1
)

// The types below are the stored form, which docs/file-formats.md describes.

type sidecar struct {
	sidecarHeader
	Pages      []storedPage      `json:"pages"`
	Sprites    []storedSprite    `json:"sprites"`
	Animations []storedAnimation `json:"animations"`
}

type sidecarHeader struct {
	Format        string   `json:"format"`
	Version       int      `json:"version"`
	Scale         float64  `json:"scale"`
	Gutter        int      `json:"gutter"`
	MipLevels     int      `json:"mip_levels,omitempty"`
	Premultiplied bool     `json:"premultiplied,omitempty"`
	Companions    []string `json:"companions,omitempty"`
}

type storedPicture struct {
	File  string `json:"file,omitempty"`
	Stamp string `json:"stamp,omitempty"`
}

type storedPage struct {
	storedPicture
	Size       [2]int          `json:"size"`
	Companions []storedPicture `json:"companions,omitempty"`
}

type storedSprite struct {
	Name     string      `json:"name"`
	ID       string      `json:"id,omitempty"`
	Page     int         `json:"page"`
	Rect     storedRect  `json:"rect"`
	Rotation Rotation    `json:"rotation,omitempty"`
	Offset   [2]int      `json:"offset"`
	Size     [2]int      `json:"size"`
	Pivot    *[2]float64 `json:"pivot,omitempty"`
	Borders  *[4]int     `json:"borders,omitempty"`
	Boxes    []storedBox `json:"boxes,omitempty"`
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

// Sidecar returns the atlas's metadata as JSON, with a line for each sprite
// so that it diffs well.
func (a *Atlas) Sidecar() ([]byte, error) { return a.marshal(storePage) }

func (a *Atlas) marshal(storePage func(*Page) storedPage) ([]byte, error) {
	if err := a.Validate(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	out.Grow(128 * len(a.Sprites))
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(sidecarHeader{sidecarFormat, sidecarVersion, a.Scale, a.Gutter, a.MipLevels, a.Premultiplied, a.Companions})
	if err != nil {
		return nil, err
	}
	out.Truncate(out.Len() - len("}\n"))
	err = errors.Join(
		writeList(&out, encoder, "pages", a.Pages, storePage),
		writeList(&out, encoder, "sprites", a.Sprites, storeSprite),
		writeList(&out, encoder, "animations", a.Animations, storeAnimation))
	out.WriteString("}\n")
	if out.Len() > limit.MetadataBytes {
		return nil, limit.TooLarge(int64(out.Len()), limit.MetadataBytes)
	}
	return out.Bytes(), err
}

func writeList[T, S any](out *bytes.Buffer, encoder *json.Encoder, key string, list []T, store func(*T) S) error {
	out.WriteString(",\n\"" + key + "\":[\n")
	var stored S
	for i := range list {
		if i > 0 {
			out.Truncate(out.Len() - len("\n"))
			out.WriteString(",\n")
		}
		stored = store(&list[i])
		if err := encoder.Encode(&stored); err != nil {
			return err
		}
	}
	out.WriteByte(']')
	return nil
}

func parseSidecar(data []byte) (*Atlas, error) {
	doc := sidecar{sidecarHeader: sidecarHeader{Scale: 1}}
	err := text.UnmarshalJSON(data, &doc)
	switch {
	case doc.Format == sidecarFormat && doc.Version > sidecarVersion:
		return nil, fmt.Errorf("it has format version %d, and this program reads up to %d; upgrade atlaspack", doc.Version, sidecarVersion)
	case err != nil:
		return nil, fmt.Errorf("%w; pack the atlas again", err)
	case doc.Format != sidecarFormat || doc.Version < 1:
		return nil, errors.New("it is not an atlaspack sidecar; package interop reads other tools' atlases")
	}
	a := &Atlas{
		Scale: doc.Scale, Gutter: doc.Gutter, MipLevels: doc.MipLevels,
		Premultiplied: doc.Premultiplied, Companions: doc.Companions,
		Pages:      convert(doc.Pages, (*storedPage).model),
		Sprites:    convert(doc.Sprites, (*storedSprite).model),
		Animations: convert(doc.Animations, (*storedAnimation).model),
	}
	if err := a.Validate(); err != nil {
		return nil, invalidError{fmt.Errorf("%w; pack the atlas again", err), a}
	}
	return a, nil
}

// An invalidError carries what was read, so that a tool can list its faults.
type invalidError struct {
	error
	atlas *Atlas
}

func (e invalidError) Invalid() *Atlas { return e.atlas }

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

func storePicture(p *Picture) storedPicture { return storedPicture{p.File, p.Stamp} }

func (p *storedPicture) model() Picture { return Picture{File: p.File, Stamp: p.Stamp} }

func storePage(p *Page) storedPage {
	return storedPage{storePicture(&p.Picture), [2]int{p.Size.X, p.Size.Y}, convert(p.Companions, storePicture)}
}

func (p *storedPage) model() Page {
	return Page{image.Pt(p.Size[0], p.Size[1]), p.storedPicture.model(), convert(p.Companions, (*storedPicture).model)}
}

func storeRect(r image.Rectangle) storedRect { return storedRect{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

func (r storedRect) model() image.Rectangle {
	return image.Rectangle{image.Pt(r[0], r[1]), image.Pt(r[0]+r[2], r[1]+r[3])}
}

func storeSprite(s *Sprite) storedSprite {
	stored := storedSprite{
		Name: s.Name, ID: s.ID, Page: s.Page, Rect: storeRect(s.Rect), Rotation: s.Rotation,
		Offset: [2]int{s.Offset.X, s.Offset.Y}, Size: [2]int{s.Size.X, s.Size.Y},
		Boxes: convert(s.Boxes, func(b *Box) storedBox { return storedBox{b.Name, storeRect(b.Rect)} }),
	}
	if p := s.Pivot; p != nil {
		stored.Pivot = &[2]float64{p.X, p.Y}
	}
	if b := s.Borders; b != nil {
		stored.Borders = &[4]int{b.Left, b.Top, b.Right, b.Bottom}
	}
	return stored
}

func (s *storedSprite) model() Sprite {
	sprite := Sprite{
		Name: s.Name, ID: s.ID, Page: s.Page, Rect: s.Rect.model(), Rotation: s.Rotation,
		Offset: image.Pt(s.Offset[0], s.Offset[1]), Size: image.Pt(s.Size[0], s.Size[1]),
		Boxes: convert(s.Boxes, func(b *storedBox) Box { return Box{b.Name, b.Rect.model()} }),
	}
	if p := s.Pivot; p != nil {
		sprite.Pivot = &Pivot{p[0], p[1]}
	}
	if b := s.Borders; b != nil {
		sprite.Borders = &Borders{b[0], b[1], b[2], b[3]}
	}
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
