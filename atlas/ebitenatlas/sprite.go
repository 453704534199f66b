package ebitenatlas

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/handles"
)

// A Sprite is a handle to a picture in a sheet. It follows its art through reloads.
type Sprite struct {
	sheet         *Sheet
	source        *atlas.Sprite
	gone          error // why a reload took the art away; the rest is then as it last was
	width, height float32
	patches       []atlas.Patch
}

// An Animation gives the sprite to draw at any time since it started. Its
// methods are At, Frame, Ended, Length and Once; see [handles.Animation].
type Animation = handles.Animation[Sprite]

// Sprite returns the sprite with the given name. A miss suggests near names.
func (s *Sheet) Sprite(name string) (*Sprite, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	return s.handles.Sprite(name)
}

// SpriteByID returns the sprite with the given stable ID.
func (s *Sheet) SpriteByID(id string) (*Sprite, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	return s.handles.SpriteByID(id)
}

// Animation returns the animation with the given name. A miss suggests near names.
func (s *Sheet) Animation(name string) (*Animation, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	return s.handles.Animation(name)
}

func (s *Sheet) show(sprite *Sprite, source *atlas.Sprite) error {
	*sprite = Sprite{sheet: s, source: source, patches: s.atlas.AppendPatches(sprite.patches[:0], source)}
	sprite.width, sprite.height = source.SourceSize(s.atlas.Scale)
	return nil
}

func (s *Sheet) lose(sprite *Sprite, name string, why error) {
	sprite.sheet, sprite.source = s, cmp.Or(sprite.source, &atlas.Sprite{Name: name})
	sprite.gone = fmt.Errorf("sprite %q: %w", name, why)
}

// Err says why the sprite draws nothing: its sheet was released, or a reload
// has taken its art away. It is nil for a sprite that can be drawn.
func (s *Sprite) Err() error { return cmp.Or(s.sheet.ready(), s.gone) }

// Name returns the sprite's name.
func (s *Sprite) Name() string { return s.source.Name }

// Size returns the untrimmed size in source pixels, whatever the atlas's scale.
func (s *Sprite) Size() (width, height float64) { return float64(s.width), float64(s.height) }

// Pivot returns the point that is drawn at the origin, in fractions of the
// size. It is the top left unless the artist has set another.
func (s *Sprite) Pivot() (x, y float64) {
	pivot := cmp.Or(s.source.Pivot, &atlas.Pivot{})
	return pivot.X, pivot.Y
}

// Boxes returns the sprite's named areas, such as hitboxes, in source pixels from its top left.
func (s *Sprite) Boxes() []atlas.Box { return s.source.Boxes }

// Content returns the part of a nine-slice that is for its content, such as a
// button's label, when it is drawn over an area. That is the area less the
// sprite's content padding, or else less its borders.
func (s *Sprite) Content(area image.Rectangle) image.Rectangle {
	stretched := [2]float32{float32(area.Dx()), float32(area.Dy())}
	columns, rows := s.source.ContentBorders().Spans(s.source.Size, [2]float32{s.width, s.height}, stretched)
	round := func(x float32) int { return int(math.Round(float64(x))) }
	return image.Rect(round(columns[1].Start), round(rows[1].Start), round(columns[1].End), round(rows[1].End)).Add(area.Min)
}
