package build

import (
	"fmt"
	"image"
	"reflect"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/meta"
)

// Settings are the flags of "atlaspack pack" and the keys of a project file,
// as docs/commands.md describes them. A nil field is not set.
type Settings struct {
	// Format holds names from package interop, or paths of templates.
	Format  []string `toml:"format"`
	Embed   *bool    `toml:"embed"`
	Exclude []string `toml:"exclude"`

	MaxSize    *Size   `toml:"max-size"`
	Padding    *int    `toml:"padding"`
	Bleed      *int    `toml:"bleed"`
	Rotate     *bool   `toml:"rotate"`
	NoTrim     *bool   `toml:"no-trim"`
	NoDedupe   *bool   `toml:"no-dedupe"`
	POT        *bool   `toml:"pot"`
	Square     *bool   `toml:"square"`
	Effort     *string `toml:"effort"`
	KeepLayout *bool   `toml:"keep-layout"`

	Scale       []float64 `toml:"scale"`
	Resample    *string   `toml:"resample"`
	MipLevels   *int      `toml:"mip-levels"`
	Align       *int      `toml:"align"`
	Premultiply *bool     `toml:"premultiply"`
	Companion   []string  `toml:"companion"`

	DebugImage *bool `toml:"debug-image"`
	NoCache    *bool `toml:"no-cache"`

	// SpriteSettings apply to every sprite.
	SpriteSettings
}

// SpriteSettings are the keys of a meta file that a rule can also set: Pivot,
// Borders, Trim, TrimThreshold, Grid, GridMargin, GridSpacing, FPS and KeepColor.
type SpriteSettings = meta.Import

// A Rule applies settings to the images whose names or paths match a glob.
type Rule struct {
	Match []string `toml:"match"`
	SpriteSettings
}

// over returns s, with what it leaves unset taken from base.
func (s Settings) over(base Settings) Settings {
	s.SpriteSettings = s.sprites().Over(base.sprites())
	fields, fallback := reflect.ValueOf(&s).Elem(), reflect.ValueOf(base)
	for i := range fields.NumField() {
		if fields.Field(i).IsZero() {
			fields.Field(i).Set(fallback.Field(i))
		}
	}
	return s
}

// sprites returns the sprite settings, with no-trim spelled as trim.
func (s *Settings) sprites() SpriteSettings {
	sprites := s.SpriteSettings
	if s.NoTrim != nil && sprites.Trim == nil {
		sprites.Trim = new(!*s.NoTrim)
	}
	return sprites
}

// A Size is written "4096", or "1024x512" where the sides differ.
type Size image.Point

// UnmarshalText reads a size.
func (s *Size) UnmarshalText(text []byte) error {
	width, height, both := strings.Cut(strings.NewReplacer("X", "x", "×", "x", ",", "x", " ", "").Replace(string(text)), "x")
	if !both {
		height = width
	}
	var errX, errY error
	s.X, errX = strconv.Atoi(width)
	s.Y, errY = strconv.Atoi(height)
	if errX != nil || errY != nil {
		return fmt.Errorf("%q is not a size such as 2048 or 1024x512", text)
	}
	return nil
}

func valueOr[T any](set *T, otherwise T) T {
	if set == nil {
		return otherwise
	}
	return *set
}

func isOn(set *bool) bool { return valueOr(set, false) }
