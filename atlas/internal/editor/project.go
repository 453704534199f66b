package editor

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
)

// A Project is a project file. If there is none yet, the first change makes one
// that builds what Inputs, Output and Flags do.
type Project struct {
	File   string
	Inputs []string
	// Output may be empty. It and Flags win over the file.
	Output string
	Flags  settings.Settings
}

// A Setting is a key with the value that wins.
type Setting struct {
	settings.Key
	// Values are written as a flag's are. A list has one for each item.
	Values []string
	Origin settings.Origin
	// List says that it takes any number of values, and PerAtlas that a bundle may have its own.
	List, PerAtlas bool
}

// outputKey is a key of a project that is no setting of an atlas.
var outputKey = settings.Key{
	Name: "output", Form: "PATH", Default: "build/", Common: true,
	Help: "where the atlas goes, from the project's folder: build/game, or a folder for bundles",
}

// negations has the other spelling of the keys that have one.
var negations = map[string]string{"trim": "no-trim", "animate": "no-animations"}

// content returns what the file holds, and the text that a change starts from.
func (p Project) content() (held content, text []byte, err error) {
	held, err = read(p.File)
	if held.exists || err != nil {
		return held, held.data, err
	}
	var sources []string
	for _, input := range p.Inputs {
		sources = append(sources, p.relative(input))
	}
	text = fmt.Appendf(nil, "# Run \"atlaspack build\" in this folder. Paths start at this file.\nversion = 1\nsource = %s\noutput = %s\n",
		meta.Literal(oneOrAll(sources)), meta.Literal(cmp.Or(p.relative(p.Output), outputKey.Default)))
	for _, key := range settings.Keys() {
		if value := key.Value(&p.Flags); value != nil && err == nil {
			text, err = meta.Table{}.Set(text, key.Name, p.forFile(key, value))
		}
	}
	return held, text, err
}

// forFile returns a flag's value as a project file has it.
func (p Project) forFile(key settings.Key, value any) any {
	formats, isList := value.([]string)
	if !isList || key.Name != "format" {
		return spell(value)
	}
	formats = slices.Clone(formats)
	for i, format := range formats {
		if settings.IsTemplate(format) {
			formats[i] = p.relative(format)
		}
	}
	return formats
}

// relative returns a path from the project's folder, if it is not empty.
func (p Project) relative(path string) string {
	if path == "" {
		return ""
	}
	// Either fails only without a working folder, or between drives.
	dir, _ := filepath.Abs(filepath.Dir(p.File))
	absolute, _ := filepath.Abs(path)
	relative, _ := filepath.Rel(dir, absolute)
	relative = filepath.ToSlash(cmp.Or(relative, absolute))
	if strings.HasSuffix(filepath.ToSlash(path), "/") && relative != "." {
		relative += "/"
	}
	return relative
}

func oneOrAll(items []string) any {
	if len(items) == 1 {
		return items[0]
	}
	return items
}

// spell writes a square size as the number that people type.
func spell(value any) any {
	if size, isSize := value.(settings.Size); isSize && size.X == size.Y {
		return size.X
	}
	return value
}

// Settings returns every key for the whole project, or for the named bundle,
// and the names of the bundles that the file declares. It returns what it can
// of a file with faults, so that they can be mended.
func (p Project) Settings(bundle string) (all []Setting, bundles []string, err error) {
	_, text, err := p.content()
	if err != nil {
		return nil, nil, err
	}
	var project settings.Project
	if err := meta.Unmarshal(text, &project); err != nil {
		return nil, nil, diag.In(p.File, err)
	}
	output := Setting{Key: outputKey, Values: []string{outputKey.Default}, Origin: settings.FromDefault}
	if p.Output != "" {
		output.Values, output.Origin = []string{p.Output}, settings.FromFlag
	} else if project.Output != "" {
		output.Values, output.Origin = []string{project.Output}, settings.FromProject
	}
	all = append(all, output)
	own := project.Bundles[bundle].Settings
	resolved, origins := settings.Layers{Project: project.Settings, Bundle: own, Flags: p.Flags}.Resolve()
	// Exclusions add up instead of winning, so each layer's are edited alone.
	resolved.Exclude, origins["exclude"] = project.Exclude, settings.FromProject
	if bundle != "" {
		resolved.Exclude, origins["exclude"] = own.Exclude, settings.FromBundle
	}
	if resolved.Exclude == nil {
		origins["exclude"] = settings.FromDefault
	}
	for _, key := range settings.Keys() {
		if !slices.Contains(slices.Collect(maps.Values(negations)), key.Name) {
			all = append(all, Setting{key, texts(key.Value(&resolved)), origins[key.Name], key.IsList(), key.Scope == settings.PerAtlas})
		}
	}
	return all, slices.Sorted(maps.Keys(project.Bundles)), nil
}

// texts writes a value as a flag's, or each item of a list.
func texts(value any) []string {
	items := []string{}
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Invalid:
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			items = append(items, fmt.Sprint(v.Index(i)))
		}
		if v.Kind() == reflect.Array {
			return []string{strings.Join(items, ", ")}
		}
	default:
		items = append(items, fmt.Sprint(value))
	}
	return items
}

// Create writes the file if there is none.
func (p Project) Create() (*Change, error) {
	held, text, err := p.content()
	if err != nil {
		return nil, err
	}
	return commit([]fileChange{{path: p.File, before: held, after: content{text, true}}})
}

// Set gives a key the values, for the whole project or for the named bundle.
// With none it removes the key. It refuses what the build would.
func (p Project) Set(bundle, name string, values []string) (*Change, error) {
	value, err := parse(name, values)
	if err != nil {
		return nil, err
	}
	held, text, err := p.content()
	if err != nil {
		return nil, err
	}
	change := fileChange{path: p.File, before: held, key: name}
	if bundle != "" {
		change.table.Path = []string{"bundle", bundle}
	}
	if negation := negations[name]; negation != "" && change.table.Get(text, negation) != "" {
		change.key = negation
		if on, given := value.(bool); given {
			value = !on
		}
	}
	text, err = change.table.Set(text, change.key, value)
	if err == nil {
		err = p.check(text, bundle)
	}
	if err != nil {
		return nil, err
	}
	change.after = content{text, true}
	return commit([]fileChange{change})
}

func parse(name string, values []string) (any, error) {
	if len(values) == 0 {
		return nil, nil
	}
	if name == outputKey.Name {
		return filepath.ToSlash(values[0]), nil
	}
	keys := settings.Keys()
	at := slices.IndexFunc(keys, func(k settings.Key) bool { return k.Name == name })
	if at < 0 {
		return nil, fmt.Errorf("there is no setting %q", name)
	}
	var parsed settings.Settings
	for _, text := range values {
		if err := keys[at].Set(&parsed, text); err != nil {
			return nil, err
		}
	}
	return spell(keys[at].Value(&parsed)), nil
}

func (p Project) check(text []byte, bundle string) error {
	project, err := settings.ParseProject(text, filepath.Dir(p.File))
	if err == nil {
		resolved, _ := settings.Layers{Project: project.Settings, Bundle: project.Bundles[bundle].Settings, Flags: p.Flags}.Resolve()
		_, err = settings.NewRecipe(resolved)
	}
	// A line of a text that was never saved would only mislead.
	return diag.Edit(err, func(d *diag.Diagnostic) { d.Line = 0 })
}
