package source

import (
	"fmt"
	"image"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
)

func (d *Decoder) decodeAseprite(data []byte) (Art, error) {
	file, err := d.parseAseprite(data)
	if err != nil {
		return Art{}, err
	}
	return d.renderAseprite(file)
}

func (d *Decoder) parseAseprite(data []byte) (*aseprite.File, error) {
	if err := d.checkFrames(aseprite.Canvas(data)); err != nil && len(data) >= aseprite.HeaderBytes {
		return nil, err
	}
	file, err := aseprite.Parse(data)
	if err != nil {
		return nil, err
	}
	return file, checkMarks(file, 1, 1)
}

// checkMarks refuses a file whose tags, or whose slices, cover too many frames when each is used so many times.
func checkMarks(file *aseprite.File, tagUses, sliceUses int) error {
	tagged := 0
	for _, tag := range file.Tags {
		tagged += tag.To - tag.From + 1
	}
	if marks := max(tagged*tagUses, len(file.Slices)*len(file.Frames)*sliceUses); marks > limit.Marks {
		return fmt.Errorf("its slices or tags cover %d frames in all, over the limit of %d; split it", marks, limit.Marks)
	}
	return nil
}

func (d *Decoder) renderAseprite(file *aseprite.File) (Art, error) {
	areas := make([]image.Rectangle, len(file.Frames))
	for i, frame := range file.Frames {
		areas[i] = frame.Painted()
	}
	frames, err := d.newFrames(file.Size, areas...)
	if err != nil {
		return Art{}, err
	}
	for i := range frames {
		frame := &frames[i]
		if err := d.aseprite.Render(frame.sparse.Part, file, i); err != nil {
			return Art{}, err
		}
		frame.Duration = file.Frames[i].Duration
		for _, slice := range file.Slices {
			if key := slice.At(i); !key.Bounds.Empty() {
				frame.Mark(slice.Name, key)
			}
		}
	}
	return Art{Frames: frames, Tags: UniqueTags(file.Tags)}, nil
}

// Mark adds a slice as a box. The first with a pivot and the first with a
// centre also give the frame's own, unless a later one is named "pivot".
func (f *Frame) Mark(name string, key aseprite.Key) {
	canvas := f.bounds()
	f.Boxes = append(f.Boxes, atlas.Box{Name: name, Rect: key.Bounds})
	if key.HasPivot && (f.Pivot == nil || strings.EqualFold(name, "pivot")) {
		f.Pivot = &atlas.Pivot{X: float64(key.Pivot.X) / float64(canvas.Dx()), Y: float64(key.Pivot.Y) / float64(canvas.Dy())}
	}
	if centre := key.Centre.Intersect(canvas); f.Borders == nil && centre != (image.Rectangle{}) {
		f.Borders = &atlas.Borders{Left: centre.Min.X, Top: centre.Min.Y, Right: canvas.Dx() - centre.Max.X, Bottom: canvas.Dy() - centre.Max.Y}
	}
}

// UniqueTags numbers the later holders of a name: walk, walk-2.
func UniqueTags(in []aseprite.Tag) (tags []Tag) {
	names := make([]string, len(in))
	for i, tag := range in {
		names[i] = tag.Name
	}
	for i, name := range unique(names, "tag") {
		tags = append(tags, Tag(in[i]))
		tags[i].Name = name
	}
	return tags
}
