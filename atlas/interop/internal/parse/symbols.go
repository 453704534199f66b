package parse

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

const digits = "0123456789"

// addSymbols spells out the animations that the sprites' numbers would merge.
// Adobe Animate puts four digits after a symbol's name, which may itself end in
// one: "puff 10000" and "puff 20000" start "puff 1" and "puff 2".
func (r *Reader) addSymbols() {
	const frameDigits = 4
	// families holds each symbol's frames by number, under its name without digits.
	families := map[string]map[string]map[int]string{}
	for i := range r.Sprites {
		name := WithoutExtension(r.Sprites[i].Name)
		family := strings.TrimRight(name, digits)
		if len(name)-len(family) < frameDigits {
			continue
		}
		symbol := name[:len(name)-frameDigits]
		number, _ := strconv.Atoi(name[len(symbol):])
		if families[family] == nil {
			families[family] = map[string]map[int]string{}
		}
		if families[family][symbol] == nil {
			families[family][symbol] = map[int]string{}
		}
		families[family][symbol][number] = r.Sprites[i].Name
	}
	for _, family := range slices.Sorted(maps.Keys(families)) {
		if !areSymbols(families[family]) {
			continue
		}
		for _, symbol := range slices.Sorted(maps.Keys(families[family])) {
			a, frames := atlas.Animation{Name: cmp.Or(strings.TrimSpace(symbol), "default")}, families[family][symbol]
			for _, number := range slices.Sorted(maps.Keys(frames)) {
				a.Frames = append(a.Frames, atlas.Frame{Sprite: frames[number], Duration: atlas.DefaultFrameDuration})
			}
			r.Animations = append(r.Animations, a)
		}
	}
}

// areSymbols reports whether a family is several runs that each count from the start.
func areSymbols(family map[string]map[int]string) bool {
	moves := false
	for _, frames := range family {
		if frames[0] == "" && frames[1] == "" || frames[9999] != "" {
			return false
		}
		moves = moves || len(frames) > 1
	}
	return len(family) > 1 && moves
}
