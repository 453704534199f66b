// Package settings is what a user can ask of a build: the table of keys, the
// order in which their values win, and the project file that holds them.
//
// A new setting is a field of [Settings] and a row of the table in keys.go.
// Its flag, its place in the cache's keys, its line in a new project file and
// its row in docs/commands.md follow from those.
package settings

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
)

// Settings hold a value for some of the keys. A nil field is not set.
type Settings struct {
	Format  []string `toml:"format"`
	Embed   *bool    `toml:"embed"`
	Exclude []string `toml:"exclude"`

	MaxSize    *Size   `toml:"max-size"`
	Padding    *int    `toml:"padding"`
	Bleed      *int    `toml:"bleed"`
	Rotate     *bool   `toml:"rotate"`
	NoTrim     *bool   `toml:"no-trim"`
	NoDedupe   *bool   `toml:"no-dedupe"`
	Mesh       *bool   `toml:"mesh"`
	Columns    *int    `toml:"columns"`
	POT        *bool   `toml:"pot"`
	Square     *bool   `toml:"square"`
	Effort     *string `toml:"effort"`
	KeepLayout *bool   `toml:"keep-layout"`

	Texture []string `toml:"texture"`
	Quality *int     `toml:"quality"`
	Dither  *bool    `toml:"dither"`

	Scale       []float64 `toml:"scale"`
	Resample    *string   `toml:"resample"`
	MipLevels   *int      `toml:"mip-levels"`
	Align       *int      `toml:"align"`
	Premultiply *bool     `toml:"premultiply"`
	Companion   []string  `toml:"companion"`

	BundleFolders []string `toml:"bundle-folders"`
	HashNames     *bool    `toml:"hash-names"`

	Name         *string  `toml:"name"`
	NoAnimations *bool    `toml:"no-animations"`
	PageName     *string  `toml:"page-name"`
	DataName     *string  `toml:"data-name"`
	VariantNames []string `toml:"variant-names"`

	DebugImage *bool `toml:"debug-image"`
	NoCache    *bool `toml:"no-cache"`

	// SpriteSettings apply to every sprite.
	SpriteSettings
}

// SpriteSettings are the keys of a meta file that a rule can also set.
type SpriteSettings = meta.Import

// A Rule applies settings to the images whose names or paths match a glob.
type Rule struct {
	Match []string `toml:"match"`
	SpriteSettings
}

// Check reports a rule with no glob, a broken glob or a value out of range.
func (r *Rule) Check() error {
	if len(r.Match) == 0 || slices.Contains(r.Match, "") {
		return errors.New(`a [[rule]] has no glob; add one such as match = "hero/**"`)
	}
	err := errors.Join(glob.Check("match", r.Match), r.SpriteSettings.Check())
	return diag.Within(fmt.Sprintf("the rule for %q", r.Match[0]), err)
}

// A Bundle is the sprites that one scene needs. docs/bundles.md has the rules.
type Bundle struct {
	// Sprites are globs, matched as a rule's are.
	Sprites []string `toml:"sprites"`
	// Depends names the bundles to load with it.
	Depends []string `toml:"depends"`
	// Persistent keeps it loaded through scene switches.
	Persistent bool `toml:"persistent"`
	// Settings win over the job's. Exclude takes images out of this bundle alone.
	Settings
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

func (s Size) String() string {
	if s.X == s.Y {
		return strconv.Itoa(s.X)
	}
	return fmt.Sprintf("%dx%d", s.X, s.Y)
}

// fields gives the place in [Settings] of each key.
var fields = func() map[string][]int {
	places := map[string][]int{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Settings]()) {
		if !field.Anonymous {
			places[field.Tag.Get("toml")] = field.Index
		}
	}
	return places
}()

// field returns the pointer or slice that holds a key's value.
func (s *Settings) field(key string) reflect.Value {
	return reflect.ValueOf(s).Elem().FieldByIndex(fields[key])
}
