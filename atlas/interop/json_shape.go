package interop

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A jsonSheet is TexturePacker's JSON, with what PixiJS, Phaser and Aseprite add.
type jsonSheet struct {
	Format     jsontext.Value       `json:"format"`
	Frames     *entries[jsonFrame]  `json:"frames"`
	Textures   entries[jsonTexture] `json:"textures"`
	Animations jsontext.Value       `json:"animations"`
	Anims      entries[phaserAnim]  `json:"anims"`
	Meta       struct {
		jsonImage
		Premultiplied bool                   `json:"premultipliedAlpha"`
		Related       entries[scalar]        `json:"related_multi_packs"`
		Tags          entries[asepriteTag]   `json:"frameTags"`
		Slices        entries[asepriteSlice] `json:"slices"`
	} `json:"meta"`
}

type jsonImage struct {
	Image string   `json:"image"`
	Size  jsonRect `json:"size"`
	Scale scalar   `json:"scale"`
}

type jsonTexture struct {
	jsonImage
	NormalMap string             `json:"normalMap"`
	Frames    entries[jsonFrame] `json:"frames"`
}

type jsonFrame struct {
	Filename  scalar          `json:"filename"`
	Frame     jsonPlace       `json:"frame"`
	Rotated   bool            `json:"rotated"`
	Trimmed   *bool           `json:"trimmed"`
	Kept      jsonRect        `json:"spriteSourceSize"`
	Source    jsonRect        `json:"sourceSize"`
	Anchor    *jsonRect       `json:"anchor"`
	Pivot     *jsonRect       `json:"pivot"`
	Centre    *jsonRect       `json:"scale9Borders"`
	Duration  float64         `json:"duration"`
	Triangles *jsontext.Value `json:"triangles"`
	Borders   *struct {
		Left   float64 `json:"left"`
		Top    float64 `json:"top"`
		Right  float64 `json:"right"`
		Bottom float64 `json:"bottom"`
	} `json:"borders"`
}

// A jsonPlace is a rectangle none of whose numbers may be left out.
type jsonPlace struct {
	X *float64 `json:"x"`
	Y *float64 `json:"y"`
	W *float64 `json:"w"`
	H *float64 `json:"h"`
}

// A jsonRect also serves for a point or a size.
type jsonRect struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	W float64 `json:"w"`
	H float64 `json:"h"`
}

func (r *jsonRect) corner() image.Point { return image.Pt(whole(r.X), whole(r.Y)) }
func (r *jsonRect) size() image.Point   { return image.Pt(whole(r.W), whole(r.H)) }
func (r *jsonRect) rect() image.Rectangle {
	return image.Rectangle{r.corner(), r.corner().Add(r.size())}
}

type phaserAnim struct {
	Key       string  `json:"key"`
	FrameRate float64 `json:"frameRate"`
	Repeat    float64 `json:"repeat"`
	Yoyo      bool    `json:"yoyo"`
	Frames    entries[struct {
		Frame    scalar  `json:"frame"`
		Duration float64 `json:"duration"`
	}] `json:"frames"`
}

// A scalar is a string, or a number as it is written.
type scalar string

func (s *scalar) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	switch kind := token.Kind(); {
	case err != nil || kind == 'n':
		return err
	case kind != '"' && kind != '0':
		return errors.New("it must be a string or a number")
	}
	*s = scalar(token.String())
	return nil
}

// entries are the values of a list or of an object, in the file's order,
// which a map would lose.
type entries[T any] struct {
	keys   []string // of an object
	values []T
}

// A nested entry holds entries itself, which count towards the limit of its list.
type nested interface{ count() int }

func (e *entries[T]) count() int    { return len(e.values) }
func (t *jsonTexture) count() int   { return t.Frames.count() }
func (a *phaserAnim) count() int    { return a.Frames.count() }
func (s *asepriteSlice) count() int { return s.Keys.count() }

func (e *entries[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	open, err := decoder.ReadToken()
	kind := open.Kind()
	if err != nil || kind == 'n' {
		return err
	} else if kind != '{' && kind != '[' {
		return errors.New("it must be a list or an object")
	}
	*e = entries[T]{}
	for total := 0; decoder.PeekKind() != '}' && decoder.PeekKind() != ']'; {
		if kind == '{' {
			key, err := decoder.ReadToken()
			if err != nil {
				return err
			}
			e.keys = append(e.keys, key.String())
		}
		e.values = append(grow(e.values), *new(T))
		last, count := &e.values[len(e.values)-1], 1
		if err := json.UnmarshalDecode(decoder, last); err != nil {
			return err
		}
		if outer, ok := any(last).(nested); ok {
			count = max(outer.count(), 1)
		}
		if total += count; total > limit.Sprites {
			return fmt.Errorf("it has over %d entries; split the atlas", limit.Sprites)
		}
	}
	_, err = decoder.ReadToken()
	return err
}
