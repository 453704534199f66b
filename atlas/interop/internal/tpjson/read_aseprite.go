package tpjson

import (
	"cmp"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

type asepriteTag struct {
	Name      string          `json:"name"`
	From      int             `json:"from"`
	To        int             `json:"to"`
	Direction atlas.Direction `json:"direction"`
	Repeat    scalar          `json:"repeat"`
}

type asepriteSlice struct {
	Name string               `json:"name"`
	Keys entries[asepriteKey] `json:"keys"`
}

// An asepriteKey holds from its frame until the slice's next key.
type asepriteKey struct {
	Frame  int       `json:"frame"`
	Bounds jsonRect  `json:"bounds"`
	Centre *jsonRect `json:"center"`
	Pivot  *jsonRect `json:"pivot"`
}

// addAseprite reads the timing, tags and slices of the sprites from first on.
// They mean what they do in an .aseprite file.
func (r reader) addAseprite(sheet *jsonSheet, first int) {
	if r.Err != nil {
		return
	}
	frames, sprites := sheet.Frames.values, r.Sprites[first:]
	tags, tagged := source.UniqueTags(r.asepriteTags(sheet))
	if r.Marks += tagged + len(sheet.Meta.Slices.values)*len(sprites); r.Marks > limit.Marks {
		r.Failf("its slices and tags cover over %d frames in all; split it", limit.Marks)
	}
	if r.Err != nil {
		return
	}
	for _, tag := range tags {
		a := atlas.Animation{Name: tag.Name, Direction: tag.Direction, Repeat: tag.Repeat}
		for i := tag.From; i <= tag.To; i++ {
			a.Frames = append(a.Frames, atlas.Frame{Sprite: sprites[i].Name, Duration: parse.FrameDuration(frames[i].Duration)})
		}
		r.Animations = append(r.Animations, a)
	}
	for _, slice := range sheet.Meta.Slices.values {
		end := len(sprites)
		for _, key := range slices.Backward(slice.Keys.values) {
			for ; end > max(key.Frame, 0); end-- {
				key.mark(&sprites[end-1], slice.Name)
			}
		}
	}
}

// asepriteTags gives timed frames without tags one for them all.
func (r reader) asepriteTags(sheet *jsonSheet) (tags []aseprite.Tag) {
	frames := sheet.Frames.values
	for _, tag := range sheet.Meta.Tags.values {
		if tag.From < 0 || tag.From > tag.To || tag.To >= len(frames) {
			r.Failf("tag %s covers frames %d to %d, and there are %d; export it again without skipping frames",
				parse.Excerpt(tag.Name), tag.From, tag.To, len(frames))
		}
		repeat := parse.Whole(r.Number("a tag's repeat", string(cmp.Or(tag.Repeat, "0"))))
		tags = append(tags, aseprite.Tag{Name: tag.Name, From: tag.From, To: tag.To, Direction: tag.Direction, Repeat: repeat})
	}
	if len(tags) == 0 && len(frames) > 1 && frames[0].Duration > 0 {
		return []aseprite.Tag{{Name: parse.Stem(r.File), To: len(frames) - 1}}
	}
	return tags
}

func (k *asepriteKey) mark(s *atlas.Sprite, name string) {
	key := aseprite.Key{Bounds: k.Bounds.rect(), HasPivot: k.Pivot != nil}
	if key.Bounds.Empty() {
		return
	}
	if k.Pivot != nil {
		key.Pivot = k.Pivot.corner().Add(key.Bounds.Min)
	}
	if k.Centre != nil {
		key.Centre = k.Centre.rect().Add(key.Bounds.Min)
	}
	frame := source.Frame{Image: &image.NRGBA{Rect: image.Rectangle{Max: s.Size}}, Pivot: s.Pivot, Borders: s.Borders, Boxes: s.Boxes}
	frame.Mark(name, key)
	s.Pivot, s.Borders, s.Boxes = frame.Pivot, frame.Borders, frame.Boxes
}
