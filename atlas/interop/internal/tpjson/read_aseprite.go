package tpjson

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

type asepriteTag struct {
	Name      string `json:"name"`
	From      number `json:"from"`
	To        number `json:"to"`
	Direction string `json:"direction"`
	Repeat    scalar `json:"repeat"`
}

type asepriteSlice struct {
	Name string               `json:"name"`
	Keys entries[asepriteKey] `json:"keys"`
}

// An asepriteKey holds from its frame until the slice's next key.
type asepriteKey struct {
	Frame  number    `json:"frame"`
	Bounds jsonRect  `json:"bounds"`
	Centre *jsonRect `json:"center"`
	Pivot  *jsonRect `json:"pivot"`
}

// addAseprite reads the timing, tags and slices of a sheet whose frames became
// the given sprites. They mean what they do in an .aseprite file.
func (r reader) addAseprite(sheet *jsonSheet, sprites []int) {
	tags := source.UniqueTags(r.asepriteTags(sheet))
	if r.Err != nil || len(tags)+len(sheet.Meta.Slices.values) == 0 {
		return
	}
	tracks := tracksOf(sheet, sprites)
	for _, t := range tracks {
		for _, tag := range tags {
			a := atlas.Animation{Name: tag.Name, Direction: tag.Direction, Repeat: tag.Repeat}
			if len(tracks) > 1 {
				a.Name = t.layer + "/" + tag.Name
			}
			frames := t.tagged(tag)
			if !r.mark(1 + len(frames)) {
				return
			}
			for _, f := range frames {
				a.Frames = append(a.Frames, atlas.Frame{Sprite: r.Sprites[f.sprite].Name, Duration: f.duration})
			}
			if whole := tag.To - tag.From + 1; len(frames) < whole && tag.To != lastFrame {
				r.Notef("the export holds %d of the %d frames of tag %s", len(frames), whole, parse.Excerpt(a.Name))
			}
			r.Animations = append(r.Animations, a)
		}
		for _, slice := range sheet.Meta.Slices.values {
			if !r.mark(len(t.frames) + slice.count()) {
				return
			}
			end := lastFrame
			for _, key := range slices.Backward(slice.Keys.values) {
				for _, f := range t.between(key.Frame.whole(), end) {
					key.mark(&r.Sprites[f.sprite], slice.Name)
				}
				end = min(end, max(key.Frame.whole(), 0)-1)
			}
		}
	}
}

// mark counts frames that tags and slices cover, and reports whether they are within the limit.
func (r reader) mark(frames int) bool {
	r.Marks += frames
	if r.Marks > limit.Marks {
		r.Failf("its slices and tags cover over %d frames in all; split it", limit.Marks)
	}
	return r.Err == nil
}

// lastFrame stands for the end of the timeline.
const lastFrame = 1 << 30

// asepriteTags gives timed frames without tags one for them all.
func (r reader) asepriteTags(sheet *jsonSheet) (tags []aseprite.Tag) {
	for _, written := range sheet.Meta.Tags.values {
		tag := aseprite.Tag{Name: written.Name, From: written.From.whole(), To: written.To.whole()}
		// As in the editor, a direction or count that makes no sense is the default.
		_ = tag.Direction.UnmarshalText([]byte(written.Direction))
		_ = r.Try(func() { tag.Repeat = parse.Whole(r.Number("repeat", string(written.Repeat))) })
		tags = append(tags, tag)
	}
	if frames := sheet.Frames.values; len(tags) == 0 && len(frames) > 1 && frames[0].Duration > 0 {
		return []aseprite.Tag{{Name: parse.Stem(r.File), To: lastFrame}}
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
