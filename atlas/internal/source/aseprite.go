package source

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
)

func (d *Decoder) decodeAseprite(data []byte) (Art, error) {
	if err := d.checkFrames(aseprite.Canvas(data)); err != nil && len(data) >= aseprite.HeaderBytes {
		return Art{}, err
	}
	file, err := aseprite.Parse(data)
	if err != nil {
		return Art{}, err
	}
	tags, tagged := UniqueTags(file.Tags)
	if marks := max(tagged, len(file.Slices)*len(file.Frames)); marks > limit.Marks {
		return Art{}, fmt.Errorf("its slices or tags cover %d frames in all, over the limit of %d; split it", marks, limit.Marks)
	}
	frames, err := d.newFrames(file.Size, len(file.Frames))
	if err != nil {
		return Art{}, err
	}
	for i := range frames {
		frame := &frames[i]
		if err := d.aseprite.Render(frame.Image, file, i); err != nil {
			return Art{}, err
		}
		frame.Duration = file.Frames[i].Duration
		for _, slice := range file.Slices {
			if key := slice.At(i); !key.Bounds.Empty() {
				frame.Mark(slice.Name, key)
			}
		}
	}
	return Art{Frames: frames, Tags: tags}, nil
}

// Mark adds a slice as a box. The first with a pivot and the first with a
// centre also give the frame's own, unless a later one is named "pivot".
func (f *Frame) Mark(name string, key aseprite.Key) {
	canvas := f.Image.Rect
	f.Boxes = append(f.Boxes, atlas.Box{Name: name, Rect: key.Bounds})
	if key.HasPivot && (f.Pivot == nil || strings.EqualFold(name, "pivot")) {
		f.Pivot = &atlas.Pivot{X: float64(key.Pivot.X) / float64(canvas.Dx()), Y: float64(key.Pivot.Y) / float64(canvas.Dy())}
	}
	if centre := key.Centre.Intersect(canvas); f.Borders == nil && centre != (image.Rectangle{}) {
		f.Borders = &atlas.Borders{Left: centre.Min.X, Top: centre.Min.Y, Right: canvas.Dx() - centre.Max.X, Bottom: canvas.Dy() - centre.Max.Y}
	}
}

// UniqueTags numbers the later holders of a name: walk, walk-2. It also
// returns the sum of the tags' lengths.
func UniqueTags(in []aseprite.Tag) (tags []Tag, frames int) {
	// last holds the highest number tried for each name that is taken.
	last := make(map[string]int, len(in))
	for _, tag := range in {
		last[cmp.Or(tag.Name, "tag")] = 0
	}
	for _, tag := range in {
		base := cmp.Or(tag.Name, "tag")
		tag.Name = base
		for last[base]++; last[base] > 1; last[base]++ {
			tag.Name = fmt.Sprintf("%s-%d", base, last[base])
			if _, taken := last[tag.Name]; !taken {
				break
			}
		}
		tags, frames = append(tags, Tag(tag)), frames+tag.To-tag.From+1
	}
	return tags, frames
}
