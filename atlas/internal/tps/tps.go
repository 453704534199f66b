// Package tps turns a TexturePacker project into one of ours, which builds the
// same files under the same sprite and animation names.
package tps

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
)

// A Conversion is a project file, and how it differs from the original.
type Conversion struct {
	Project []byte
	// Lost has a note for each setting that could not be carried over.
	Lost []diag.Diagnostic
	// Existing is a file of TexturePacker's that a build would replace, or "".
	Existing string
}

// A converter builds up the settings of the new project.
type converter struct {
	Conversion
	file string
	root *value
	// dir is the new project's folder.
	dir string
	// used has the dotted keys that have been dealt with.
	used  map[string]bool
	files finder

	// inputs start at the working folder.
	inputs   []string
	output   string
	settings settings.Settings
	rules    []settings.Rule
}

// Convert reads a .tps file, and returns the project to put in dir. It writes nothing.
func Convert(file, dir string) (Conversion, error) {
	data, err := disk.Read(file, limit.MetadataBytes/4)
	if err != nil {
		return Conversion{}, diag.Advise(err, "check the path")
	}
	conversion, err := convert(data, file, dir)
	return conversion, diag.In(file, err)
}

func convert(data []byte, file, dir string) (Conversion, error) {
	root, err := read(data)
	if err != nil {
		return Conversion{}, err
	}
	c := &converter{file: file, root: root, dir: dir, used: map[string]bool{}, files: finder{}}
	if err := c.findInputs(); err != nil {
		return Conversion{}, err
	}
	// Each later setting is tried against the format and the scales.
	for _, step := range []func(){c.format, c.variants, c.fileNames, c.spriteNames, c.layout, c.trimming, c.texture, c.sprites} {
		step()
	}
	c.listUnused(root, "")
	c.Project = c.marshal()
	if len(c.Project) > limit.SettingsBytes {
		return Conversion{}, fmt.Errorf("its sprites' settings would make a project file over the limit of %d MiB; split it", limit.SettingsBytes>>20)
	}
	return c.Conversion, nil
}

// take returns the value of a dotted key, which then counts as carried over.
func (c *converter) take(key string) *value {
	c.used[key] = true
	return c.root.get(key)
}

func (c *converter) lose(key, format string, args ...any) {
	c.Lost = append(c.Lost, diag.Diagnostic{File: c.file, Key: key, Text: key + ": " + fmt.Sprintf(format, args...)})
}

// set changes the settings on behalf of one of TexturePacker's keys, unless
// they would then be refused.
func (c *converter) set(key string, change func(s *settings.Settings)) {
	changed := c.settings
	change(&changed)
	resolved, _ := settings.Layers{Project: changed}.Resolve()
	if _, err := settings.NewRecipe(resolved); err != nil {
		cause, _, _ := strings.Cut(diag.List(err)[0].Text, "; ")
		c.lose(key, "left out, because %s", cause)
		return
	}
	c.settings = changed
}

// path resolves a path in the file, which starts at its folder.
func (c *converter) path(written string) string {
	written = filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if filepath.IsAbs(written) {
		return filepath.Clean(written)
	}
	return filepath.Join(filepath.Dir(c.file), written)
}

// fromProject returns a path as the new project writes it.
func (c *converter) fromProject(path string) string {
	dir, _ := filepath.Abs(c.dir)
	abs, _ := filepath.Abs(path)
	if rel, err := filepath.Rel(dir, abs); err == nil {
		return filepath.ToSlash(rel)
	}
	return filepath.ToSlash(abs) // it is on another drive
}

func (c *converter) findInputs() error {
	files, sheets := c.take("fileList").items(), 0
	for _, sheet := range c.take("fileLists").pairs {
		if listed := sheet.get("files").items(); len(listed) > 0 {
			files, sheets = append(files, listed...), sheets+1
		}
	}
	if sheets > 1 {
		c.lose("fileLists", "its %d sheets become one atlas; [bundle] tables can keep them apart", sheets)
	}
	for _, file := range files {
		input, found := c.files.find(c.path(file.String()))
		c.inputs = append(c.inputs, input)
		if !found {
			c.lose("fileList", "%s is missing; restore it, or take it out of source", input)
		}
	}
	if len(c.inputs) == 0 {
		return errors.New("it has no sprites; add their folder in TexturePacker, or run init without --from")
	}
	return nil
}

func (c *converter) marshal() []byte {
	var sources []string
	for _, input := range c.inputs {
		sources = append(sources, c.fromProject(input))
	}
	out := fmt.Appendf(nil, "# Made from %q. Run \"atlaspack build\" in this folder.\nversion = 1\n\nsource = %s\noutput = %s\n\n",
		filepath.Base(c.file), meta.Literal(sources), meta.Literal(c.fromProject(c.output)))
	out = settings.AppendKeys(out, &c.settings)
	for _, rule := range c.rules {
		out = append(out, "\n[[rule]]\nmatch = [\n"...)
		for _, glob := range rule.Match {
			out = fmt.Appendf(out, "  %s,\n", meta.Literal(glob))
		}
		out = settings.AppendKeys(append(out, "]\n"...), &settings.Settings{SpriteSettings: rule.SpriteSettings})
	}
	return out
}
