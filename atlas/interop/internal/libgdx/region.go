package libgdx

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// renamedSuffix ends the name of an animation whose own name is that of other regions.
const renamedSuffix = "-animation"

// A region is an entry of a .atlas file. An animation is the regions that
// share a name and differ in index.
type region struct {
	name   string
	sprite *atlas.Sprite
	index  int // -1 for none
	// digits is the length of a number that has leading zeros in the sprite's name.
	digits   int
	duration time.Duration
	// alias marks a further entry for a sprite that already has one.
	alias bool
}

func plainRegion(s *atlas.Sprite) region { return region{name: s.Name, sprite: s, index: -1} }

// numberedRegion makes NAME_N the region NAME with the index N, as libGDX's own packer does.
func numberedRegion(s *atlas.Sprite) region {
	cut := strings.LastIndexByte(s.Name, '_')
	number := s.Name[cut+1:]
	index, err := strconv.ParseUint(number, 10, 64)
	if cut < 1 || err != nil || index >= math.MaxInt32 || len(number) > mostDigits || checkName(s.Name[:cut]) != nil {
		return plainRegion(s)
	}
	r := region{name: s.Name[:cut], sprite: s, index: int(index)}
	if s.Name != indexedName(r.name, r.index, 0) {
		r.digits = len(number)
	}
	return r
}

// mostDigits bounds the zeros that a file can ask for.
const mostDigits = 32

// indexedName is the reverse of numberedRegion.
func indexedName(name string, index, digits int) string {
	return fmt.Sprintf("%s_%0*d", name, min(max(digits, 0), mostDigits), index)
}

// indexedRegions returns a region for each sprite, and then aliases for the
// frames that their own regions do not put in order. It also returns the
// animations that had to take another name.
func indexedRegions(j *emit.Job) (regions []region, renamed map[string]bool) {
	regions, renamed = make([]region, len(j.Sprites)), map[string]bool{}
	numbered, taken := map[string][]*region{}, map[string]bool{}
	for i := range regions {
		r := &regions[i]
		*r = numberedRegion(&j.Sprites[i])
		taken[r.name] = true
		if r.index >= 0 {
			numbered[r.name] = append(numbered[r.name], r)
		}
	}
	for _, a := range j.Animations {
		taken[a.Name] = true
	}
	var aliases []region
	for _, a := range j.Animations {
		name, own, cycle := a.Name, numbered[a.Name], a.Cycle()
		slices.SortStableFunc(own, func(x, y *region) int { return cmp.Compare(x.index, y.index) })
		isFrame := func(r *region, frame int) bool { return r.sprite.Name == a.Frames[frame].Sprite }
		if !slices.EqualFunc(own, cycle[:min(len(own), len(cycle))], isFrame) {
			for own, renamed[a.Name] = nil, true; taken[name]; {
				name += renamedSuffix
			}
			taken[name] = true
		}
		next := 0
		for i, number := range cycle {
			frame := a.Frames[number]
			if i < len(own) {
				own[i].duration, next = frame.Duration, own[i].index+1
				continue
			}
			aliases = append(aliases, region{name: name, sprite: j.ByName[frame.Sprite], index: next, duration: frame.Duration, alias: true})
			next++
		}
	}
	return append(regions, aliases...), renamed
}
