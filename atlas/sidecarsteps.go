package atlas

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

// unmarshal parses a sidecar, with pauses if p is not nil.
func (doc *sidecar) unmarshal(data []byte, p pause.Func) error {
	if p != nil {
		blank := *doc
		if doc.unmarshalInSteps(data, p) {
			return nil
		}
		if err := p(); err != nil {
			return err
		}
		*doc = blank
	}
	return text.UnmarshalJSON(data, doc)
}

// unmarshalInSteps reads the long lists an entry at a time, and then the rest.
// At anything odd it returns false, and leaves the verdict to the ordinary path.
func (doc *sidecar) unmarshalInSteps(data []byte, p pause.Func) bool {
	in := json.NewDecoder(bytes.NewReader(data))
	if start, _ := in.Token(); start != json.Delim('{') {
		return false
	}
	var (
		lists sidecar
		rest  []byte // what is outside the lists, as far as from
		from  int64
	)
	for in.More() {
		key, _ := in.Token()
		if key != "sprites" && key != "animations" {
			if in.Decode(new(json.RawMessage)) != nil {
				return false
			}
			continue
		}
		if start, _ := in.Token(); start != json.Delim('[') {
			return false
		}
		rest = append(rest, data[from:in.InputOffset()]...)
		if key == "sprites" && !decodeEach(in, &lists.Sprites, p) || key == "animations" && !decodeEach(in, &lists.Animations, p) {
			return false
		}
		from = in.InputOffset()
		if _, err := in.Token(); err != nil {
			return false
		}
	}
	if text.UnmarshalJSON(slices.Concat(rest, data[from:]), doc) != nil || len(doc.Sprites)+len(doc.Animations) > 0 {
		return false
	}
	doc.Sprites, doc.Animations = lists.Sprites, lists.Animations
	return true
}

func decodeEach[T any](in *json.Decoder, list *[]T, p pause.Func) bool {
	const entriesPerStep = 8
	for *list = nil; in.More(); {
		var entry T
		if len(*list) == limit.Sprites || len(*list)%entriesPerStep == 0 && p() != nil || in.Decode(&entry) != nil {
			return false
		}
		*list = append(*list, entry)
	}
	return true
}
