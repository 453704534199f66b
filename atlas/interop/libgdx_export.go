package interop

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas"
)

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

func checkRegionName(name string) error {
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
func writeSpine(j *job) error {
	j.writeRegions(j.regions(nil))
	return nil
}

func writeLibGDX(j *job) error {
	var animations []*atlas.Animation
	for i := range j.Animations {
		if a := &j.Animations[i]; !j.namedLikeSprite(a) {
			animations = append(animations, a)
		}
	}
	j.writeRegions(j.regions(animations))
	return nil
}

func (j *job) namedLikeSprite(a *atlas.Animation) bool { return j.byName[a.Name] != nil }

func warnLibGDX(j *job) []string {
	return j.warnAbout(j.namedLikeSprite, "a sprite has the same name, which libGDX would take for one more frame, "+
		"so the frames are written as plain sprites; rename the sprite")
}

// regions returns each page's regions. Frames named as libGDX's own packer
// expects, run_1 and run_2 for "run", become that name and an index. Other
// frames keep their names, and the animation gets aliases of them.
func (j *job) regions(animations []*atlas.Animation) [][]region {
	indexed := map[*atlas.Sprite]region{}
	var aliases []region
	for _, a := range animations {
		if numbers := frameNumbers(a); numbers != nil {
			for i, frame := range a.Frames {
				s := j.byName[frame.Sprite]
				indexed[s] = region{a.Name, s, numbers[i], frame.Duration, false}
			}
			continue
		}
		for i, frame := range a.Cycle() {
			aliases = append(aliases, region{a.Name, j.byName[a.Frames[frame].Sprite], i, a.Frames[frame].Duration, true})
		}
	}
	pages := make([][]region, len(j.Pages))
	for page, sprites := range j.onPage {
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

func (j *job) writeRegions(pages [][]region) {
	filter := "Linear"
	if j.MipLevels > 0 {
		filter = "MipMapLinearLinear"
	}
	position := make(map[*atlas.Sprite]int, len(j.Sprites))
	for i, page := range j.Pages {
		j.separate(i, "\n")
		j.printf("%s\nsize:%d,%d\nfilter:%s,Linear\n", page.File, page.Size.X, page.Size.Y, filter)
		if j.Premultiplied {
			j.print("pma:true\n")
		}
		if j.Scale != 1 {
			j.printf("scale:%s\n", number(j.Scale))
		}
		for _, r := range pages[i] {
			j.writeRegion(r)
			if r.alias {
				j.printf("alias:%d\n", position[r.sprite])
			} else {
				position[r.sprite] = len(position)
			}
		}
	}
	j.finish(j.pageFile(0))
}

func (j *job) writeRegion(r region) {
	s, kept := r.sprite, r.sprite.Kept()
	j.printf("%s\nbounds:%d,%d,%d,%d\n", r.name, s.Rect.Min.X, s.Rect.Min.Y, kept.Dx(), kept.Dy())
	if s.Trimmed() {
		j.printf("offsets:%d,%d,%d,%d\n", kept.Min.X, s.Size.Y-kept.Max.Y, s.Size.X, s.Size.Y)
	}
	if s.Rotation != atlas.Upright {
		j.print("rotate:90\n")
	}
	if b := s.Borders; b != nil && j.format.NineSlices {
		j.printf("split:%d,%d,%d,%d\n", b.Left, b.Right, b.Top, b.Bottom)
	}
	if r.index >= 0 {
		j.printf("index:%d\nduration:%d\n", r.index, max(r.duration.Round(time.Millisecond).Milliseconds(), 1))
	}
}
