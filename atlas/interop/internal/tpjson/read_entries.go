package tpjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// A scalar is a string, or a number as it is written.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '-' || data[0] >= '0' && data[0] <= '9' {
		*s = scalar(data)
	} else if json.Unmarshal(data, (*string)(s)) != nil {
		return errors.New("a name or a scale must be a string or a number")
	}
	return nil
}

// A number may be quoted, as engines in JavaScript do not mind.
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(string(bytes.Trim(data, `" `)), 64)
	if string(data) != "null" && (err != nil || math.IsNaN(value*0)) {
		return fmt.Errorf("%.60s stands where a number should", data)
	}
	*n = number(value)
	return nil
}

func (n number) whole() int { return parse.Whole(float64(n)) }

func point(x, y number) image.Point { return image.Pt(x.whole(), y.whole()) }

// A flag may be quoted, or a number.
type flag bool

func (f *flag) UnmarshalJSON(data []byte) error {
	*f = flag(parse.IsTrue(string(bytes.Trim(data, `"`))))
	return nil
}

// A flawed entry is a sprite. It keeps the reason why it cannot be read, which fails no other.
type flawed struct{ flaw error }

func (f *flawed) setFlaw(err error) { f.flaw = err }

// entries are the values of a list or of an object, in the file's order,
// which a map would lose.
type entries[T any] struct {
	keys   []string // of an object
	values []T
}

// name returns the key of entry i of an object, and otherwise the name that the entry holds.
func (e *entries[T]) name(i int, own scalar) string {
	if e.keys != nil {
		return e.keys[i]
	}
	return string(own)
}

// A nested entry holds entries itself, which count towards the limit of its list.
type nested interface{ count() int }

func (e *entries[T]) count() int    { return len(e.values) }
func (t *jsonTexture) count() int   { return t.Frames.count() }
func (a *phaserAnim) count() int    { return a.Frames.count() }
func (s *asepriteSlice) count() int { return s.Keys.count() }

func (e *entries[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	open, err := decoder.Token()
	if err != nil || open == nil {
		return err
	}
	if _, ok := open.(json.Delim); !ok {
		return fmt.Errorf("%.60s stands where a list or an object should", data)
	}
	*e = entries[T]{}
	for total := 0; decoder.More(); {
		var key any = len(e.values)
		if open == json.Delim('{') {
			if key, err = decoder.Token(); err != nil {
				return err
			}
			e.keys = append(e.keys, key.(string))
		}
		e.values = append(parse.Grow(e.values), *new(T))
		last := &e.values[len(e.values)-1]
		if err := decoder.Decode(last); err != nil {
			sprite, ok := any(last).(interface{ setFlaw(error) })
			if !ok {
				return fmt.Errorf("entry %s: %w", parse.Excerpt(fmt.Sprint(key)), text.ExplainJSON(err))
			}
			sprite.setFlaw(text.ExplainJSON(err))
		}
		total++
		if outer, ok := any(last).(nested); ok {
			total += max(outer.count()-1, 0)
		}
		if total > limit.Sprites {
			return fmt.Errorf("it has over %d entries; split the atlas", limit.Sprites)
		}
	}
	return nil
}
