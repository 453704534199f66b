package interop

import (
	"strconv"

	"github.com/atlaspack/atlaspack/atlas"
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
func (r *reader) addAseprite(sheet *jsonSheet, first int) {
	if r.err != nil {
		return
	}
	frames, sprites, tags := sheet.Frames.values, r.Sprites[first:], sheet.Meta.Tags.values
	if len(tags) == 0 && len(frames) > 1 && frames[0].Duration > 0 {
		tags = []asepriteTag{{Name: stem(r.file), To: len(frames) - 1}}
	}
	uses := map[string]int{}
	for _, tag := range tags {
		if tag.From < 0 || tag.From > tag.To || tag.To >= len(frames) {
			r.failf("tag %s covers frames %d to %d, and there are %d; export it again without skipping frames",
				excerpt(tag.Name), tag.From, tag.To, len(frames))
		}
		if !r.expand(tag.To - tag.From + 1) {
			return
		}
		a := atlas.Animation{Name: tag.Name, Direction: tag.Direction}
		for uses[a.Name]++; uses[a.Name] > 1; uses[a.Name]++ {
			a.Name += "_" + strconv.Itoa(uses[a.Name])
		}
		if tag.Repeat != "" {
			a.Repeat = whole(r.number("a tag's repeat", string(tag.Repeat)))
		}
		for i := tag.From; i <= tag.To; i++ {
			a.Frames = append(a.Frames, atlas.Frame{Sprite: sprites[i].Name, Duration: frameDuration(frames[i].Duration)})
		}
		r.Animations = append(r.Animations, a)
	}
	for _, slice := range sheet.Meta.Slices.values {
		end := len(sprites)
		for k := len(slice.Keys.values) - 1; k >= 0; k-- {
			key := &slice.Keys.values[k]
			start := min(max(key.Frame, 0), end)
			if !r.expand(end - start) {
				return
			}
			for i := start; i < end; i++ {
				key.mark(&sprites[i], slice.Name)
			}
			end = start
		}
	}
}

// expand counts what a range spells out, as a short file could ask for much.
func (r *reader) expand(n int) bool {
	r.expanded += n
	return r.checkCount(r.expanded, "tagged frames and boxes")
}

// mark gives s the slice as a box. The first slice with a pivot or a centre
// also gives it those.
func (key *asepriteKey) mark(s *atlas.Sprite, name string) {
	bounds := key.Bounds.rect()
	if bounds.Empty() || s.Size.X <= 0 || s.Size.Y <= 0 {
		return
	}
	s.Boxes = append(s.Boxes, atlas.Box{Name: name, Rect: bounds})
	if key.Pivot != nil && s.Pivot == nil {
		at := bounds.Min.Add(key.Pivot.corner())
		s.Pivot = &atlas.Pivot{X: float64(at.X) / float64(s.Size.X), Y: float64(at.Y) / float64(s.Size.Y)}
	}
	if key.Centre != nil && s.Borders == nil {
		if borders := bordersAround(key.Centre.rect().Add(bounds.Min), s.Size); borders.Check(s.Size) == nil {
			s.Borders = borders
		}
	}
}
