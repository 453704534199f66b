// Package libgdx writes and reads the .atlas files of libGDX and Spine.
package libgdx

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// The writers for libGDX and for Spine. Their files have no room for a mark.
var (
	Writer      = emit.Writer{Write: writeLibGDX, CheckName: checkName, CheckPage: checkName, Warn: warn}
	SpineWriter = emit.Writer{Write: writeSpine, CheckName: checkName, CheckPage: checkName}
)

type writer struct {
	*emit.Job
	nineSlices bool
}

// A region is an entry of a .atlas file. An animation is the regions that
// share a name and differ in index.
type region struct {
	name     string
	sprite   *atlas.Sprite
	index    int // -1 for none
	duration time.Duration
	// alias marks a further entry for a sprite that has one under its own name.
	alias bool
}

func checkName(name string) error {
	blank := func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }
	switch {
	case strings.Contains(name, ":") || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("a .atlas file has no way to escape a colon or a control character")
	case strings.TrimFunc(name, blank) != name:
		return errors.New("loaders drop the spaces around a name")
	}
	return nil
}

// writeSpine keeps numbers in names, as Spine finds regions by name alone.
func writeSpine(job *emit.Job) error {
	j := writer{Job: job}
	j.writeRegions(j.regions(nil))
	return nil
}

func writeLibGDX(job *emit.Job) error {
	j := writer{Job: job, nineSlices: true}
	var animations []*atlas.Animation
	for i := range j.Animations {
		if a := &j.Animations[i]; !j.namedLikeSprite(a) {
			animations = append(animations, a)
		}
	}
	j.writeRegions(j.regions(animations))
	return nil
}

func (j writer) namedLikeSprite(a *atlas.Animation) bool { return j.ByName[a.Name] != nil }

func warn(j *emit.Job) []string {
	return j.WarnAbout(writer{Job: j}.namedLikeSprite, "a sprite has the same name, which libGDX would take for one more frame, "+
		"so the frames are written as plain sprites; rename the sprite")
}

// regions returns each page's regions. Frames named as libGDX's own packer
// expects, run_1 and run_2 for "run", become that name and an index. Other
// frames keep their names, and the animation gets aliases of them.
func (j writer) regions(animations []*atlas.Animation) [][]region {
	indexed := map[*atlas.Sprite]region{}
	var aliases []region
	for _, a := range animations {
		if numbers := frameNumbers(a); numbers != nil {
			for i, frame := range a.Frames {
				s := j.ByName[frame.Sprite]
				indexed[s] = region{a.Name, s, numbers[i], frame.Duration, false}
			}
			continue
		}
		for i, frame := range a.Cycle() {
			aliases = append(aliases, region{a.Name, j.ByName[a.Frames[frame].Sprite], i, a.Frames[frame].Duration, true})
		}
	}
	pages := make([][]region, len(j.Pages))
	for page, sprites := range j.OnPage {
		pages[page] = make([]region, len(sprites))
		for i, s := range sprites {
			r, ok := indexed[s]
			if !ok {
				r = region{name: s.Name, sprite: s, index: -1}
			}
			pages[page][i] = r
		}
	}
	for _, r := range aliases {
		pages[r.sprite.Page] = append(pages[r.sprite.Page], r)
	}
	return pages
}

// frameNumbers returns the rising numbers of frames named NAME_n, or nil.
func frameNumbers(a *atlas.Animation) []int {
	if a.Direction != atlas.Forward {
		return nil
	}
	numbers := make([]int, len(a.Frames))
	last := -1
	for i, frame := range a.Frames {
		n, err := strconv.Atoi(strings.TrimPrefix(frame.Sprite, a.Name+"_"))
		if err != nil || n <= last || n >= math.MaxInt32 || frame.Sprite != indexedName(a.Name, n) {
			return nil
		}
		numbers[i], last = n, n
	}
	return numbers
}

func indexedName(name string, index int) string { return name + "_" + strconv.Itoa(index) }

func (j writer) writeRegions(pages [][]region) {
	filter := "Linear"
	if j.MipLevels > 0 {
		filter = "MipMapLinearLinear"
	}
	position := make(map[*atlas.Sprite]int, len(j.Sprites))
	for i, page := range j.Pages {
		j.Separate(i, "\n")
		j.Printf("%s\nsize:%d,%d\nfilter:%s,Linear\n", page.File, page.Size.X, page.Size.Y, filter)
		if j.Premultiplied {
			j.Print("pma:true\n")
		}
		if j.Scale != 1 {
			j.Printf("scale:%s\n", emit.Number(j.Scale))
		}
		for _, r := range pages[i] {
			j.writeRegion(r)
			if r.alias {
				j.Printf("alias:%d\n", position[r.sprite])
			} else {
				position[r.sprite] = len(position)
			}
		}
	}
	j.Finish(j.MainFile())
}

func (j writer) writeRegion(r region) {
	s, kept := r.sprite, r.sprite.Kept()
	j.Printf("%s\nbounds:%d,%d,%d,%d\n", r.name, s.Rect.Min.X, s.Rect.Min.Y, kept.Dx(), kept.Dy())
	if s.Trimmed() {
		j.Printf("offsets:%d,%d,%d,%d\n", kept.Min.X, s.Size.Y-kept.Max.Y, s.Size.X, s.Size.Y)
	}
	if s.Rotation != atlas.Upright {
		j.Print("rotate:90\n")
	}
	if b := s.Borders; b != nil && j.nineSlices {
		j.Printf("split:%d,%d,%d,%d\n", b.Left, b.Right, b.Top, b.Bottom)
	}
	if r.index >= 0 {
		j.Printf("index:%d\nduration:%d\n", r.index, max(r.duration.Round(time.Millisecond).Milliseconds(), 1))
	}
}
