package tpjson

import (
	"cmp"
	"image"
	"sort"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

type egretTexture struct {
	flawed
	X, Y, OffX, OffY, SourceW, SourceH number
	W, H                               *number
	// Scale9Grid is the centre: "x,y,w,h".
	Scale9Grid string
}

func (r reader) addEgretTexture(name string, t *egretTexture, pivot *image.Point) (index int, ok bool) {
	size, flaw := sizeOf(t.W, t.H)
	offset := point(t.OffX, t.OffY)
	canvas := image.Pt(cmp.Or(t.SourceW.whole(), offset.X+size.X), cmp.Or(t.SourceH.whole(), offset.Y+size.Y))
	s := r.OnPage(name, point(t.X, t.Y), size, false, offset, canvas)
	if t.Scale9Grid != "" {
		flaw = cmp.Or(flaw, r.Try(func() {
			corner, centre := r.Points("scale9grid", t.Scale9Grid)
			s.Borders = bordersAround(image.Rectangle{corner, corner.Add(centre)}, s.Size)
		}))
	}
	if pivot != nil {
		s.Pivot = &atlas.Pivot{X: float64(pivot.X) / float64(max(s.Size.X, 1)), Y: float64(pivot.Y) / float64(max(s.Size.Y, 1))}
	}
	return r.AddSprite(s, cmp.Or(t.flaw, flaw))
}

func (r reader) addEgretSheet(data []byte) error {
	var sheet struct {
		File   string
		Frames entries[egretTexture]
	}
	if err := unmarshal(data, &sheet); err != nil {
		return err
	}
	r.LastNameWins = true
	r.AddPage(sheet.File, image.Point{})
	for i := range sheet.Frames.values {
		r.addEgretTexture(sheet.Frames.name(i, ""), &sheet.Frames.values[i], nil)
	}
	return nil
}

// An egretClip counts time in ticks, from 1.
type egretClip struct {
	FrameRate number
	Frames    entries[struct {
		Res            scalar
		X, Y, Duration number
		// Frame is the tick of an earlier frame to show again.
		Frame number
	}]
	Labels entries[struct {
		Name       scalar
		Frame, End number
	}]
}

func (c *egretClip) count() int { return c.Frames.count() + c.Labels.count() }

// An egretPose is a texture as a frame places it. The zero value shows nothing.
type egretPose struct {
	texture string
	at      image.Point
}

// addEgretClips gives a sprite to each pose, with the clip's origin as its pivot.
func (r reader) addEgretClips(data []byte) error {
	var sheet struct {
		File string
		MC   entries[egretClip]
		Res  entries[egretTexture]
	}
	if err := unmarshal(data, &sheet); err != nil {
		return err
	}
	r.AddPage(sheet.File, image.Point{})
	textures, used := map[string]*egretTexture{}, map[string]bool{}
	for i := range sheet.Res.values {
		textures[sheet.Res.name(i, "")] = &sheet.Res.values[i]
	}
	sprites := map[egretPose]string{}
	spriteOf := func(p egretPose) string {
		if textures[p.texture] == nil {
			p = egretPose{}
		}
		if _, known := sprites[p]; !known {
			texture := cmp.Or(textures[p.texture], &egretTexture{W: new(number), H: new(number)})
			sprites[p], used[p.texture] = p.texture, true
			if index, added := r.addEgretTexture(cmp.Or(p.texture, "blank"), texture, new(p.at.Mul(-1))); added {
				sprites[p] = r.Sprites[index].Name
			}
		}
		return sprites[p]
	}
	for i := range sheet.MC.values {
		r.addEgretClip(cmp.Or(sheet.MC.name(i, ""), parse.Stem(r.File)), &sheet.MC.values[i], spriteOf)
	}
	for i := range sheet.Res.values {
		if name := sheet.Res.name(i, ""); !used[name] {
			r.addEgretTexture(name, textures[name], nil)
		}
	}
	return nil
}

// addEgretClip adds the animation CLIP, and CLIP/LABEL for each label.
func (r reader) addEgretClip(name string, clip *egretClip, spriteOf func(egretPose) string) {
	var frames []atlas.Frame
	var starts []int
	frameAt := func(tick number) int { return max(sort.SearchInts(starts, tick.whole()+1)-1, 0) }
	tick := 1
	for _, f := range clip.Frames.values {
		ticks := max(f.Duration.whole(), 1)
		frame := atlas.Frame{Duration: parse.FrameDuration(float64(1000 * number(ticks) / cmp.Or(clip.FrameRate, 24)))}
		if f.Frame > 0 && len(frames) > 0 {
			frame.Sprite = frames[frameAt(f.Frame)].Sprite
		} else {
			frame.Sprite = spriteOf(egretPose{string(f.Res), point(f.X, f.Y)})
		}
		frames, starts, tick = append(frames, frame), append(starts, tick), tick+ticks
	}
	r.Animations = append(r.Animations, atlas.Animation{Name: name, Frames: frames})
	for i, label := range clip.Labels.values {
		// A label with no end runs up to the next.
		end := cmp.Or(label.End, number(tick))
		if label.End == 0 && i+1 < clip.Labels.count() {
			end = clip.Labels.values[i+1].Frame - 1
		}
		if from, to := frameAt(label.Frame), frameAt(end); from <= to && len(frames) > 0 && r.mark(to-from+1) {
			r.Animations = append(r.Animations, atlas.Animation{Name: name + "/" + string(label.Name), Frames: frames[from : to+1]})
		}
	}
}
