package build

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A recipe is settings with their defaults filled in, checked.
type recipe struct {
	// variants has the options of each scale.
	variants []pack.Options
	sprites  SpriteSettings
	formats  []interop.Format
	// templates has the text of each format that is one, and templateSuffixes its output's ending.
	templates        [][]byte
	templateSuffixes []string
	embed            bool
	keepLayout       bool
	notes            []string
}

// Validate reports a setting that is out of range, or that cannot go with another.
func (s Settings) Validate() error {
	_, err := newRecipe(s)
	return err
}

func newRecipe(s Settings) (*recipe, error) {
	r := &recipe{sprites: s.sprites(), embed: isOn(s.Embed), keepLayout: isOn(s.KeepLayout)}
	o := pack.DefaultOptions()
	o.MaxSize = image.Point(valueOr(s.MaxSize, Size(o.MaxSize)))
	o.Padding, o.Bleed, o.Align = valueOr(s.Padding, o.Padding), valueOr(s.Bleed, o.Bleed), valueOr(s.Align, o.Align)
	o.NoDedupe, o.POT, o.Square = isOn(s.NoDedupe), isOn(s.POT), isOn(s.Square)
	o.MipLevels, o.Premultiply, o.Companions = valueOr(s.MipLevels, 0), isOn(s.Premultiply), s.Companion

	if i := slices.IndexFunc(s.Companion, func(suffix string) bool { return strings.Contains(suffix, ",") }); i >= 0 {
		return nil, fmt.Errorf(`companion %q has a comma; write several suffixes as ["_n", "_s"]`, s.Companion[i])
	}
	effort, effortErr := choose("effort", valueOr(s.Effort, "good"), "fast", "good", "best")
	resample, resampleErr := choose("resample", valueOr(s.Resample, "smooth"), "smooth", "nearest")
	o.Effort, o.Nearest = pack.Effort(effort), resample == 1
	if err := errors.Join(effortErr, resampleErr, r.sprites.Check(), checkGlobs("exclude", s.Exclude), r.findFormats(s.Format)); err != nil {
		return nil, err
	}
	needs, err := interop.Plan(r.formats, interop.Request{
		Rotate: isOn(s.Rotate), Premultiply: o.Premultiply, Embed: r.embed, Companions: o.Companions,
	})
	if err != nil {
		return nil, err
	}
	if isOn(s.Rotate) {
		o.Rotate = needs.Rotation
	}
	if needs.Note != "" {
		r.notes = []string{needs.Note}
	}
	if r.keepLayout && !r.embed && !slices.ContainsFunc(r.formats, func(f interop.Format) bool { return f.Importable }) {
		return nil, errors.New("keep-layout needs a format that can be read back; add native to the formats")
	}

	scales := s.Scale
	if len(scales) == 0 {
		scales = []float64{1}
	}
	for i, scale := range scales {
		o.Scale = scale
		if err := o.Validate(); err != nil {
			return nil, err
		}
		if !slices.Contains(scales[:i], scale) {
			r.variants = append(r.variants, o)
		}
	}
	return r, nil
}

func choose(key, value string, choices ...string) (int, error) {
	if i := slices.Index(choices, strings.ToLower(value)); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("%s is %q; use one of %s", key, value, strings.Join(choices, ", "))
}

func isTemplate(format string) bool { return strings.ContainsAny(format, `./\`) }

func (r *recipe) findFormats(names []string) error {
	if len(names) == 0 {
		names = []string{"native"}
	}
	for _, name := range names {
		if isTemplate(name) {
			text, err := readFile(name, limit.SettingsBytes)
			if err != nil {
				return fmt.Errorf("template %w", err)
			}
			format, err := interop.Template(filepath.Base(name), text)
			if err != nil {
				return err
			}
			r.formats, r.templates = append(r.formats, format), append(r.templates, text)
			r.templateSuffixes = append(r.templateSuffixes, format.Suffix)
			continue
		}
		for name := range strings.SplitSeq(name, ",") {
			format, err := interop.Lookup(strings.TrimSpace(name))
			if err != nil {
				return err
			}
			r.formats = append(r.formats, format)
		}
	}
	return nil
}

// variant returns what follows the atlas's name in the files of variant i. A
// lone variant has the plain name, and otherwise the one of scale 1 has.
func (r *recipe) variant(i int) string {
	if scale := r.variants[i].Scale; len(r.variants) > 1 && scale != 1 {
		return "@" + strconv.FormatFloat(scale, 'f', -1, 64) + "x"
	}
	return ""
}

// exported returns the formats that are files of their own.
func (r *recipe) exported() []interop.Format {
	return slices.DeleteFunc(slices.Clone(r.formats), func(f interop.Format) bool { return r.embed && f.Name == "native" })
}
