package settings

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A Recipe is settings that are resolved and checked, in the forms that the
// stages of a build take them.
type Recipe struct {
	// Settings have a value for every switch, and every key with a default.
	Settings
	// Variants has the options of each scale.
	Variants []pack.Options
	Formats  []interop.Format
	// Containers are the files that the formats need each texture of blocks in.
	Containers map[atlas.Texture][]atlas.Container
	// Templates has the text of each format that is one, by its path.
	Templates map[string][]byte
	// CutKey covers all that decides what importing an image gives.
	CutKey [16]byte
	Notes  []diag.Diagnostic
}

// NewRecipe checks what [Layers.Resolve] gave. Its error reports each setting
// that is out of range, or that cannot go with another.
func NewRecipe(s Settings) (*Recipe, error) {
	r := &Recipe{Settings: s, Templates: map[string][]byte{}}
	err := errors.Join(
		r.checkChoices(), NamePattern(*s.Name).check(), r.Check(), diag.ForKey("companion", checkCompanions(s.Companion)),
		diag.ForKey("exclude", glob.Check("exclude", s.Exclude)), diag.ForKey("format", r.findFormats()),
		diag.ForKey("bundle-folders", glob.Check("bundle-folders", s.BundleFolders)),
		diag.ForKey("columns", checkColumns(*s.Columns)), diag.ForKey("texture", atlas.CheckTextures(r.textures())))
	if err != nil {
		return nil, err
	}
	o := r.packOptions()
	if err := r.obeyFormats(&o); err != nil {
		return nil, err
	}
	for i, scale := range s.Scale {
		o.Scale = scale
		if err := o.Validate(); err != nil {
			return nil, err
		}
		if !slices.Contains(s.Scale[:i], scale) {
			r.Variants = append(r.Variants, o)
		}
	}
	if err := r.checkFileNames(); err != nil {
		return nil, err
	}
	cutBy := []any{o.Rotate, o.Columns != 0}
	for _, key := range keys {
		if key.cuts || key.Scope == PerSprite {
			cutBy = append(cutBy, key.Value(&s))
		}
	}
	r.CutKey = cache.KeyOf(cutBy...)
	return r, nil
}

func (r *Recipe) packOptions() pack.Options {
	o := pack.DefaultOptions()
	o.MaxSize, o.POT, o.Square = image.Point(*r.MaxSize), *r.POT, *r.Square
	o.Padding, o.Bleed, o.Align, o.MipLevels = *r.Padding, *r.Bleed, *r.Align, *r.MipLevels
	o.NoDedupe, o.Premultiply, o.Companions = *r.NoDedupe, *r.Premultiply, r.Companion
	o.Mesh, o.Columns = *r.Mesh, *r.Columns
	o.Effort = pack.Effort(slices.Index(efforts, strings.ToLower(*r.Effort)))
	o.Textures, o.Quality, o.Dither = r.textures(), *r.Quality, *r.Dither
	o.Nearest = strings.EqualFold(*r.Resample, "nearest")
	return o
}

func (r *Recipe) textures() (textures []atlas.Texture) {
	for _, name := range r.Texture {
		textures = append(textures, atlas.Texture(name))
	}
	return textures
}

// IdleKeys has a note for each key that is set for a texture that is not written.
func (r *Recipe) IdleKeys() (notes []diag.Diagnostic) {
	note := func(key string, set bool, texture atlas.Texture) {
		if set && !slices.Contains(r.textures(), texture) {
			notes = append(notes, diag.Diagnostic{Key: key, Text: fmt.Sprintf("%s changes nothing, as it is only for the texture %s", key, texture)})
		}
	}
	note("quality", *r.Quality != packDefaults.Quality, atlas.WebP)
	note("dither", *r.Dither, atlas.PNG8)
	return notes
}

// checkChoices reports each key whose one word is none of its choices.
func (r *Recipe) checkChoices() error {
	var problems []error
	for _, key := range keys {
		word, isWord := key.Value(&r.Settings).(string)
		if isWord && key.Choices != nil && !slices.Contains(key.Choices, strings.ToLower(word)) {
			err := fmt.Errorf("%s is %q; use one of %s", key.Name, word, strings.Join(key.Choices, ", "))
			problems = append(problems, diag.ForKey(key.Name, err))
		}
	}
	return errors.Join(problems...)
}

func checkColumns(n int) error {
	if n < 0 {
		return fmt.Errorf("columns is %d; it must be 0 or more", n)
	}
	return nil
}

func checkCompanions(suffixes []string) error {
	for _, suffix := range suffixes {
		if strings.Contains(suffix, ",") {
			return fmt.Errorf(`companion %q has a comma; write several suffixes as ["_n", "_s"]`, suffix)
		}
	}
	return nil
}

func (r *Recipe) findFormats() error {
	for _, name := range r.Format {
		find := interop.Lookup
		if IsTemplate(name) {
			find = r.readTemplate
		}
		format, err := find(name)
		if err != nil {
			return err
		}
		// A single file holds the native metadata itself.
		if !*r.Embed || format.Name != "native" {
			r.Formats = append(r.Formats, format)
		}
	}
	return nil
}

func (r *Recipe) readTemplate(path string) (interop.Format, error) {
	text, err := disk.Read(path, limit.SettingsBytes)
	if err != nil {
		return interop.Format{}, diag.Advise(err, "check the template's path")
	}
	r.Templates[path] = text
	return interop.Template(filepath.Base(path), text)
}

// obeyFormats changes o so that every format can hold what it packs.
func (r *Recipe) obeyFormats(o *pack.Options) error {
	needs, err := interop.Plan(r.Formats, interop.Request{
		Rotate: *r.Rotate, Premultiply: o.Premultiply, Embed: *r.Embed, Companions: o.Companions,
		Textures: o.Textures, MipLevels: o.MipLevels, POT: o.POT, HashNames: *r.HashNames, Mesh: o.Mesh,
	})
	if err != nil {
		return diag.ForKey("format", err)
	}
	o.Rotate, r.Containers = needs.Rotation, needs.Containers
	o.Blocks = pack.BlockStyle{Premultiplied: needs.PremultiplyBlocks, BottomUp: needs.FlipBlocks}
	if needs.Grid && o.Columns == 0 {
		o.Columns = pack.SheetColumns
	}
	if needs.Note != "" {
		r.Notes = append(r.Notes, diag.Diagnostic{Key: "format", Text: needs.Note})
	}
	if *r.KeepLayout && !*r.Embed && !slices.ContainsFunc(r.Formats, func(f interop.Format) bool { return f.Importable }) {
		return diag.ForKey("keep-layout", errors.New("keep-layout needs a format that can be read back; add native to the formats"))
	}
	return nil
}

// ForStore reports whether bundles are for package store, which has a manifest
// and names of its own, rather than for an engine.
func (r *Recipe) ForStore() bool {
	isForEngine := func(format string) bool { return format != "native" && format != "go" }
	return slices.Contains(r.Format, "native") && !slices.ContainsFunc(r.Format, isForEngine)
}

// Variant returns what follows the atlas's name in the files of variant i.
// Unless they are named, a lone variant has the plain name, and otherwise the one of scale 1 has.
func (r *Recipe) Variant(i int) string {
	if len(r.VariantNames) > 0 {
		return r.VariantNames[i]
	}
	scale := r.Variants[i].Scale
	if len(r.Variants) == 1 || scale == 1 {
		return ""
	}
	return "@" + strconv.FormatFloat(scale, 'f', -1, 64) + "x"
}
