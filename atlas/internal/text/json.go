package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// UnmarshalJSON is [json.Unmarshal] after [Decode], with the line in its
// errors. It refuses a list of more entries than an atlas may have sprites.
func UnmarshalJSON(data []byte, into any) error {
	data, err := Decode(data)
	if err != nil {
		return err
	}
	if len(data) > limit.Sprites && longestList(data) > limit.Sprites {
		return fmt.Errorf("a list in it is over the limit of %d entries; split the atlas", limit.Sprites)
	}
	err = json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: it is not valid JSON (%w)", lineAt(data, syntax.Offset-1), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %w", lineAt(data, wrong.Offset), ExplainJSON(err))
	}
	return err
}

// ExplainJSON words an error about a value's type without the names of Go types.
func ExplainJSON(err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	key := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
	return fmt.Errorf("%.60q: it is the wrong kind of value", key)
}

// longestList returns the most entries in any list or object. It is counted
// before decoding, so that a small file cannot claim much memory with empty entries.
func longestList(data []byte) (longest int) {
	var outer []int
	entries, quoted := 1, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == ',':
			entries++
			longest = max(longest, entries)
		case c == '[' || c == '{':
			if len(outer) > deepestJSON {
				return longest
			}
			outer, entries = append(outer, entries), 1
		case (c == ']' || c == '}') && len(outer) > 0:
			outer, entries = outer[:len(outer)-1], outer[len(outer)-1]
		}
	}
	return longest
}

// deepestJSON is the nesting past which package json refuses a document.
const deepestJSON = 10000

func lineAt(data []byte, offset int64) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), int64(len(data)))], []byte("\n"))
}
