package atlas

import (
	"fmt"
	"slices"
	"strings"
)

var (
	rotationNames  = []string{"none", "cw", "ccw"}
	directionNames = []string{"forward", "reverse", "pingpong", "pingpong_reverse"}
)

func (r Rotation) String() string { return nameOf(r, rotationNames) }

// MarshalText returns "none", "cw" or "ccw".
func (r Rotation) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [Rotation.MarshalText] writes.
func (r *Rotation) UnmarshalText(text []byte) error {
	return parseName(r, "rotation", rotationNames, text)
}

func (d Direction) String() string { return nameOf(d, directionNames) }

// MarshalText returns "forward", "reverse", "pingpong" or "pingpong_reverse".
func (d Direction) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what [Direction.MarshalText] writes.
func (d *Direction) UnmarshalText(text []byte) error {
	return parseName(d, "direction", directionNames, text)
}

func nameOf[T ~uint8](value T, names []string) string {
	if int(value) >= len(names) {
		return fmt.Sprint(uint8(value))
	}
	return names[value]
}

func parseName[T ~uint8](value *T, kind string, names []string, text []byte) error {
	i := slices.Index(names, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("unknown %s %q: use one of %s", kind, text, strings.Join(names, ", "))
	}
	*value = T(i)
	return nil
}
