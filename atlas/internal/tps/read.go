package tps

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

// A value is an element of a .tps file: text such as a number or a file's name,
// a list, or a set of keys.
type value struct {
	XMLName xml.Name
	Text    string   `xml:",chardata"`
	Inside  []*value `xml:",any"`
}

// read returns the file's settings.
func read(data []byte) (*value, error) {
	data, err := text.Decode(data)
	if err = cmp.Or(err, limit.CheckContent(data)); err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var root value
	if err := decoder.Decode(&root); err != nil {
		return nil, fmt.Errorf("%w; save it again in TexturePacker", err)
	}
	if root.XMLName.Local != "data" || len(root.Inside) == 0 || root.Inside[0].get("dataFormat") == nil {
		return nil, errors.New("it is not a project that TexturePacker saved")
	}
	return root.Inside[0], nil
}

// pairs yields each key and its value. Several keys may come before one value, and share it.
func (v *value) pairs(yield func(string, *value) bool) {
	var keys []string
	for _, inner := range v.items() {
		if inner.XMLName.Local == "key" {
			keys = append(keys, inner.Text)
			continue
		}
		for _, key := range keys {
			if !yield(key, inner) {
				return
			}
		}
		keys = nil
	}
}

// get follows keys with dots between them. It returns nil if one is missing,
// and every method takes nil for an empty value.
func (v *value) get(keys string) *value {
	first, rest, more := strings.Cut(keys, ".")
	for key, inner := range v.pairs {
		switch {
		case key != first:
		case more:
			return inner.get(rest)
		default:
			return inner
		}
	}
	return nil
}

func (v *value) items() []*value {
	if v == nil {
		return nil
	}
	return v.Inside
}

func (v *value) String() string {
	switch {
	case v == nil:
		return ""
	case v.XMLName.Local == "true", v.XMLName.Local == "false":
		return v.XMLName.Local
	case len(v.Inside) == 0:
		return v.Text
	}
	var parts []string
	for _, inner := range v.Inside {
		if inner.XMLName.Local != "key" {
			parts = append(parts, inner.String())
		}
	}
	return strings.Join(parts, ",")
}

func (v *value) isOn() bool { return v.String() == "true" }

func (v *value) number(otherwise float64) float64 {
	if numbers := v.numbers(); len(numbers) == 1 {
		return numbers[0]
	}
	return otherwise
}

// numbers reads a point, a size or a rectangle. It returns nil for anything else.
func (v *value) numbers() (numbers []float64) {
	for field := range strings.SplitSeq(v.String(), ",") {
		n, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !(math.Abs(n) < math.MaxInt32) {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
