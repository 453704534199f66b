package editor

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

// An Edit sets one key for some sprites, or for some animations.
type Edit struct {
	Sprites    []string `json:"sprites"`
	Animations []string `json:"animations"`
	Key        string   `json:"key"`
	// Value is in JSON, and null removes the key. A null among the numbers of a
	// pivot or of borders leaves that one as each sprite has it. For "box" it is
	// a [boxEdit].
	Value json.RawMessage `json:"value"`
}

// spriteKeys has the function that sets each key in one file.
var spriteKeys = map[string]func(f *metaFile, key string, value json.RawMessage) error{
	"pivot":          setPivot,
	"borders":        setBorders,
	"trim":           setPlain[bool],
	"trim-threshold": setPlain[int],
	"box":            setBox,
}

// Apply changes every file that the edit bears on, or none.
func (m *MetaFiles) Apply(e Edit) (*Change, error) {
	r := m.read()
	apply := r.editSprites
	if animationKeys[e.Key] != nil {
		apply = r.editAnimations
	}
	if err := apply(e); err != nil {
		return nil, err
	}
	change, err := r.commit()
	if err == nil && len(change.files) == 0 && string(e.Value) == "null" {
		err = r.whyNotCleared(e.Key)
	}
	return change, err
}

func (r *reading) editSprites(e Edit) error {
	set := spriteKeys[e.Key]
	if set == nil {
		return fmt.Errorf("%q cannot be edited here", e.Key)
	}
	for _, name := range e.Sprites {
		f, err := r.ofSprite(name)
		if err != nil {
			return err
		}
		f.chosen = append(f.chosen, name)
	}
	for _, f := range r.opened {
		if err := set(f, e.Key, e.Value); err != nil {
			return diag.In(f.path, err)
		}
	}
	return nil
}

// whyNotCleared says where a value that no meta file holds comes from.
func (r *reading) whyNotCleared(key string) error {
	advice := map[Origin]string{
		fromImage:    "the image itself; change it where you drew it, or set another here",
		fromRule:     "a [[rule]] in the project file; change it there, or set another here",
		fromSettings: "the settings; change it there, or set another here",
	}
	for _, f := range r.opened {
		if f.chosen == nil {
			continue
		}
		marks, err := f.marks(f.chosen[0])
		if err != nil {
			return err
		}
		if origin := marks.Origins[key]; origin != "" {
			return diag.Errorf(f.asset.Image.Path, "the value of %q comes from %s", key, advice[origin])
		}
	}
	return nil
}

// decode returns nil for null.
func decode[T any](key string, value json.RawMessage) (decoded *T, err error) {
	if json.Unmarshal(value, &decoded) != nil {
		return nil, fmt.Errorf("%q cannot be %.40s", key, value)
	}
	return decoded, nil
}

func setPlain[T any](f *metaFile, key string, value json.RawMessage) error {
	decoded, err := decode[T](key, value)
	if err != nil {
		return err
	}
	return f.set(key, decoded)
}

func setPivot(f *metaFile, key string, value json.RawMessage) error {
	given, err := decode[[2]*float64](key, value)
	if given == nil {
		return cmp.Or(err, f.set(key, nil))
	}
	var pivot [2]float64
	if slices.Contains(given[:], nil) {
		marks, err := f.marks(f.chosen[0])
		if err != nil {
			return err
		}
		pivot = *cmp.Or(marks.Pivot, &pivot)
	}
	for axis, n := range given {
		pivot[axis] = *cmp.Or(n, &pivot[axis])
	}
	return f.set(key, pivot)
}

// setBorders moves each given side as far as the opposite one allows, on the
// smallest of the image's sprites.
func setBorders(f *metaFile, key string, value json.RawMessage) error {
	given, err := decode[[4]*int](key, value)
	if given == nil {
		return cmp.Or(err, f.set(key, nil))
	}
	marks, err := f.marks(f.chosen[0])
	if err != nil {
		return err
	}
	room, sides := marks.Size, *cmp.Or(marks.Borders, new([4]int))
	for _, s := range f.bare {
		room = [2]int{min(room[0], s.Size.X), min(room[1], s.Size.Y)}
	}
	for side, n := range given {
		if n != nil {
			sides[side] = 0
		}
	}
	for side, n := range given {
		sides[side] = max(min(*cmp.Or(n, &sides[side]), room[side%2]-sides[(side+2)%4]), 0)
	}
	return f.set(key, sides)
}
