package settings

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Layers are the places that an atlas's settings come from. Each wins over
// those before it, and all over the defaults.
type Layers struct{ Project, Bundle, Flags Settings }

// Origin is the layer that gave a key its value.
type Origin string

// The origins.
const (
	FromDefault Origin = "default"
	FromProject Origin = "project"
	FromBundle  Origin = "bundle"
	FromFlag    Origin = "flag"
)

// defaults has a value for every switch, and every key with a default.
var defaults = sync.OnceValue(func() (s Settings) {
	for _, key := range keys {
		text := key.Default
		if key.IsSwitch() {
			text = cmp.Or(text, "false")
		}
		if text == "" {
			continue
		}
		if err := key.Set(&s, text); err != nil {
			panic(err) // the table is at fault
		}
	}
	return s
})

// Resolve returns the value that wins for each key, and where it came from.
// Equal wishes are spelled alike in the result, so that two can be compared.
func (l Layers) Resolve() (Settings, map[string]Origin) {
	var s Settings
	origins := make(map[string]Origin, len(keys))
	for _, layer := range []struct {
		Settings
		origin Origin
	}{{defaults(), FromDefault}, {l.Project, FromProject}, {l.Bundle, FromBundle}, {l.Flags, FromFlag}} {
		if layer.NoTrim != nil && layer.Trim == nil {
			layer.Trim = new(!*layer.NoTrim)
		}
		if layer.NoAnimations != nil && layer.Animate == nil {
			layer.Animate = new(!*layer.NoAnimations)
		}
		for _, key := range keys {
			if layer.origin == FromDefault || key.isSet(&layer.Settings) {
				key.Copy(&s, &layer.Settings)
				origins[key.Name] = layer.origin
			}
		}
	}
	s.NoTrim, s.NoAnimations = new(!*s.Trim), new(!*s.Animate)
	// A bundle's exclusions are about its own globs, and no setting of an atlas.
	s.Exclude = slices.Concat(l.Project.Exclude, l.Flags.Exclude)
	s.Format, s.Texture = splitFormats(s.Format), splitNames(s.Texture...)
	return s, origins
}

// isSet takes an empty list for none where there must be some, as of scales.
func (k Key) isSet(s *Settings) bool {
	field := s.field(k.Name)
	return !field.IsNil() && (!k.IsList() || k.Default == "" || field.Len() > 0)
}

// IsTemplate reports whether a format is given as the path of a template.
func IsTemplate(format string) bool { return strings.ContainsAny(format, `./\`) }

// splitFormats is splitNames, but leaves the path of a template whole.
func splitFormats(typed []string) (formats []string) {
	for _, format := range typed {
		if IsTemplate(format) {
			formats = append(formats, format)
		} else {
			formats = append(formats, splitNames(format)...)
		}
	}
	return formats
}

// splitNames reads "Native, pixi" as two names.
func splitNames(typed ...string) (names []string) {
	for name := range strings.SplitSeq(strings.Join(typed, ","), ",") {
		names = append(names, strings.ToLower(strings.TrimSpace(name)))
	}
	return names
}
