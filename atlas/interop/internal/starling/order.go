package starling

import (
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// writtenNames maps a sprite's name to the one in the file, where they differ.
// Starling sorts an animation's frames by name, and so would play run_10
// before run_2 unless that is written run_02.
type writtenNames map[string]string

func (w writtenNames) of(sprite string) string {
	if name, ok := w[sprite]; ok {
		return name
	}
	return sprite
}

// padNumbers gives the frames of an animation numbers of one length, if they
// have different lengths and the longer names are free.
func padNumbers(j *emit.Job) writtenNames {
	names, taken := writtenNames{}, map[string]bool{}
	// Animations that share a prefix, as the tags of one file do, get one length.
	longest := map[string]int{}
	for _, a := range j.Animations {
		for _, frame := range a.Frames {
			prefix, number := cutNumber(frame.Sprite)
			longest[prefix] = max(longest[prefix], len(number))
		}
	}
	for _, a := range j.Animations {
		for _, frame := range a.Frames {
			prefix, number := cutNumber(frame.Sprite)
			padded := prefix + strings.Repeat("0", longest[prefix]-len(number)) + number
			if number != "" && j.ByName[padded] == nil && !taken[padded] {
				names[frame.Sprite], taken[padded] = padded, true
			}
		}
	}
	return names
}

func cutNumber(name string) (prefix, number string) {
	prefix = strings.TrimRight(name, "0123456789")
	return prefix, name[len(prefix):]
}

func warn(j *emit.Job) []string {
	names := padNumbers(j)
	return j.WarnAbout(func(a *atlas.Animation) bool {
		return !slices.IsSortedFunc(a.Frames, func(x, y atlas.Frame) int {
			return strings.Compare(strings.ToLower(names.of(x.Sprite)), strings.ToLower(names.of(y.Sprite)))
		})
	}, "Starling's getTextures sorts frames by name, which is another order; list the frames in code")
}
