package interop

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A reader gathers an atlas from its metadata files. Its methods keep the
// first error in err, and do no harm after it.
type reader struct {
	*atlas.Atlas
	fsys fs.FS
	name string
	kind string
	// file is the one being parsed, and links are all those to parse, from the
	// folder of the main one.
	file  string
	links []string
	// polygons says that sprites have outlines tighter than their rectangles.
	polygons bool
	// marks counts the frames that tags and slices cover.
	marks int
	err   error
}

// blankPage is added for the sprites that have no pixels on any other.
var blankPage = image.Rect(0, 0, 1, 1)

func (r *reader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// locate returns a file that the current one names. Tools write Windows paths,
// absolute ones and those from a web root, so what is not found as written is
// taken to lie beside the metadata.
func (r *reader) locate(written string) string {
	folder := path.Dir(r.file)
	written = strings.ReplaceAll(written, `\`, "/")
	file := path.Join(folder, written)
	if _, err := fs.Stat(r.fsys, r.path(file)); err == nil {
		return file
	}
	return path.Join(folder, path.Base(written))
}

func (r *reader) link(written string) {
	if len(r.links) > limit.Sprites {
		r.failf("it has over %d links", limit.Sprites)
	} else if written != "" {
		r.links = append(r.links, r.locate(written))
	}
}

// addPage adds a page, whose image is by default named like its metadata.
func (r *reader) addPage(written string, size image.Point) {
	if len(r.Pages) >= limit.Pages {
		r.failf("it has over %d pages; split the atlas", limit.Pages)
		return
	}
	file := r.locate(cmp.Or(written, stem(r.file)+".png"))
	r.Pages = append(r.Pages, atlas.Page{Size: size, Picture: atlas.Picture{File: file}})
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// checkCount fails for one sprite more than the limit.
func (r *reader) checkCount(n int) bool {
	if n >= limit.Sprites {
		r.failf("it has over %d sprites; split the atlas", limit.Sprites)
	}
	return r.err == nil
}

func (r *reader) addSprite(s atlas.Sprite) {
	if r.checkCount(len(r.Sprites)) {
		r.Sprites = append(grow(r.Sprites), s)
	}
}

// grow doubles a full list, where append would add a quarter and copy far more.
func grow[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list))
}

// place sets where a sprite lies from its corner and its upright size. A
// negative size stays so, for Validate to refuse.
func place(s *atlas.Sprite, corner, size image.Point) {
	if s.Rotation != atlas.Upright {
		size.X, size.Y = size.Y, size.X
	}
	s.Rect = image.Rectangle{corner, corner.Add(size)}
}

// whole rounds a coordinate, and keeps sums of a few from overflowing.
func whole(v float64) int { return int(math.Round(min(max(v, -1<<28), 1<<28))) }

// numbers parses the numbers in text such as "1, 2" or "{{1,2},{3,4}}".
func (r *reader) numbers(key, text string, into ...*float64) {
	n := 0
	for field := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c == '{' || c == '}' || c <= ' ' }) {
		v, err := strconv.ParseFloat(field, 64)
		if n == len(into) || err != nil || math.IsNaN(v*0) {
			n = -1
			break
		}
		*into[n] = v
		n++
	}
	if n != len(into) {
		r.failf("%s is %s, and must be %s", key, excerpt(text), [...]string{1: "a number", 2: "two numbers", 4: "four numbers"}[len(into)])
	}
}

func excerpt(text string) string { return fmt.Sprintf("%.60q", text) }

func (r *reader) number(key, text string) (v float64) {
	r.numbers(key, text, &v)
	return v
}

func (r *reader) point(key, text string) image.Point {
	var x, y float64
	r.numbers(key, text, &x, &y)
	return image.Pt(whole(x), whole(y))
}

func (r *reader) points(key, text string) (first, second image.Point) {
	var a, b, c, d float64
	r.numbers(key, text, &a, &b, &c, &d)
	return image.Pt(whole(a), whole(b)), image.Pt(whole(c), whole(d))
}

func (r *reader) setScale(scale float64) {
	if scale > 0 {
		r.Scale = scale
	}
}

// frameDuration returns the default for a time that is not stated.
func frameDuration(ms float64) time.Duration {
	if ms <= 0 {
		return atlas.DefaultFrameDuration
	}
	return time.Duration(math.Round(min(ms, 2*milliseconds(limit.FrameDuration)) * float64(time.Millisecond)))
}

// finish turns what engines accept but the model does not into what it does.
func (r *reader) finish() {
	blank := len(r.Pages)
	for i := range r.Sprites {
		s := &r.Sprites[i]
		if size := s.Rect.Size(); min(size.X, size.Y) == 0 {
			s.Page, s.Rect, s.Rotation, s.Offset = blank, blankPage, atlas.Upright, image.Point{}
			if len(r.Pages) == blank {
				r.Pages = append(r.Pages, atlas.Page{Size: blankPage.Max, Companions: make([]atlas.Picture, len(r.Companions))})
			}
		}
		growCanvas(s)
	}
	if len(r.Animations) == 0 {
		return
	}
	// An animation may be listed twice, or show another atlas's sprites.
	sprites, seen := make(map[string]bool, len(r.Sprites)), map[string]bool{}
	for i := range r.Sprites {
		sprites[r.Sprites[i].Name] = true
	}
	r.Animations = slices.DeleteFunc(r.Animations, func(a atlas.Animation) bool {
		drop := seen[a.Name] || a.Name == "" || len(a.Frames) == 0 ||
			slices.ContainsFunc(a.Frames, func(f atlas.Frame) bool { return !sprites[f.Sprite] })
		seen[a.Name] = seen[a.Name] || !drop
		return drop
	})
}

// growCanvas makes room for pixels that overhang the canvas, which engines draw.
func growCanvas(s *atlas.Sprite) {
	old := image.Rectangle{Max: s.Size}
	canvas := old.Union(s.Kept())
	if canvas == old || s.Kept().Empty() {
		return
	}
	shift, size := canvas.Min, canvas.Size()
	if p := s.Pivot; p != nil {
		s.Pivot = &atlas.Pivot{ // the outer conversions forbid a fused multiply-add
			X: (float64(p.X*float64(old.Dx())) - float64(shift.X)) / float64(size.X),
			Y: (float64(p.Y*float64(old.Dy())) - float64(shift.Y)) / float64(size.Y),
		}
	}
	for i := range s.Boxes {
		s.Boxes[i].Rect = s.Boxes[i].Rect.Sub(shift)
	}
	s.Offset, s.Size = s.Offset.Sub(shift), size
}
