package editor

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
)

// animationKeys has the function that reads each key's value.
var animationKeys = map[string]func(key string, value json.RawMessage) (any, error){
	"fps":       decodeAny[float64],
	"repeat":    decodeAny[int],
	"direction": decodeAny[atlas.Direction],
}

func decodeAny[T any](key string, value json.RawMessage) (any, error) {
	decoded, err := decode[T](key, value)
	if decoded == nil {
		return nil, err
	}
	return *decoded, nil
}

// editAnimations sets a key in the [[animation]] that spells each out, or else
// in the meta file of its first frame.
func (r *reading) editAnimations(e Edit) error {
	value, err := animationKeys[e.Key](e.Key, e.Value)
	if err != nil {
		return err
	}
	spelled := r.spelledAnimations()
	for _, name := range e.Animations {
		first, known := r.firstFrames[name]
		if !known {
			return fmt.Errorf("there is no animation %q", name)
		}
		if f := spelled[name]; f != nil {
			err = f.setInAnimation(name, e.Key, value)
		} else if f, err = r.ofSprite(first); err == nil {
			err = f.set(e.Key, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// spelledAnimations returns the file that holds each [[animation]], by its name.
func (r *reading) spelledAnimations() map[string]*metaFile {
	files := map[string]*metaFile{}
	for _, image := range slices.Sorted(maps.Keys(r.recipes)) {
		if r.assets[image].Meta == nil {
			continue
		}
		// A file that cannot be read is the build's to report.
		if f, err := r.ofImage(image); err == nil {
			for _, animation := range f.own.Animations {
				files[animation.Name] = f
			}
		}
	}
	return files
}

func (f *metaFile) setInAnimation(name, key string, value any) error {
	if (meta.Table{}).Get(f.after.data, "animation") != "" {
		return diag.Errorf(f.path, "its animations are written in one line; make each an [[animation]] to edit them here")
	}
	if fps, given := value.(float64); given {
		if fps <= 0 {
			return fmt.Errorf("%q must be more than 0", key)
		}
		value = []float64{math.Round(1e6/fps) / 1e3}
	}
	if key == "fps" {
		key = "ms"
	}
	index := slices.IndexFunc(f.own.Animations, func(a meta.Animation) bool { return a.Name == name })
	return f.become(meta.Table{Path: []string{"animation"}, Index: index}.Set(f.after.data, key, value))
}
