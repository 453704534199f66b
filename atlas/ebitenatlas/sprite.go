package ebitenatlas

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/atlaspack/atlaspack/atlas"
)

// A Sprite is a handle to a picture in a sheet. It follows its art through reloads.
type Sprite struct {
	sheet  *Sheet
	source *atlas.Sprite
	// gone says that a reload has taken the art away; source is then as it last was.
	gone          bool
	width, height float32
	patches       []atlas.Patch
}

// A key is how a sprite was looked up, and so how it is found after a reload.
type key struct {
	text string
	isID bool
}

// Sprite returns the sprite with the given name. A miss suggests near names.
func (s *Sheet) Sprite(name string) (*Sprite, error) {
	return s.sprite(key{text: name}, s.atlas.Sprite)
}

// SpriteByID returns the sprite with the given stable ID.
func (s *Sheet) SpriteByID(id string) (*Sprite, error) {
	return s.sprite(key{id, true}, s.atlas.SpriteByID)
}

func (s *Sheet) sprite(k key, find func(string) (*atlas.Sprite, error)) (*Sprite, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	source, err := find(k.text)
	if err != nil {
		return nil, err
	}
	if s.sprites[k] == nil {
		s.keepSprite(k, new(Sprite), source)
	}
	return s.sprites[k][0], nil
}

// keepSprite makes a handle s's own; source is nil if s lacks its sprite.
func (s *Sheet) keepSprite(k key, sprite *Sprite, source *atlas.Sprite) {
	s.sprites[k] = append(s.sprites[k], sprite)
	sprite.sheet, sprite.gone = s, source == nil
	if source != nil {
		sprite.source, sprite.patches = source, s.atlas.AppendPatches(sprite.patches[:0], source)
		sprite.width, sprite.height = source.SourceSize(s.atlas.Scale)
	}
}

// Err says why the sprite draws nothing: its sheet was released, or a reload
// has taken its art away. It is nil for a sprite that can be drawn.
func (s *Sprite) Err() error {
	if err := s.sheet.ready(); err != nil || !s.gone {
		return err
	}
	return fmt.Errorf("sprite %q is %w in sheet %q since its art was replaced", s.Name(), atlas.ErrNotFound, s.sheet.name)
}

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
