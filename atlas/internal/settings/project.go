package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
)

// ProjectFile is the name of a project's settings.
const ProjectFile = "atlaspack.toml"

const projectVersion = 1

// A Project is the content of a project file. Once it is read, its paths start
// at the working folder.
type Project struct {
	Version int      `toml:"version"`
	Source  []string `toml:"source"`
	Output  string   `toml:"output"`
	Settings
	Rules      []Rule            `toml:"rule"`
	Bundles    map[string]Bundle `toml:"bundle"`
	MergeBelow Size              `toml:"merge-below"`
}

// FindProject returns the project file that path is, or holds in any letter
// case. Its error wraps [fs.ErrNotExist] if there is none.
func FindProject(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", diag.In(path, err)
	}
	if !info.IsDir() {
		return path, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return "", diag.In(path, err)
	}
	for _, entry := range slices.Backward(entries) { // lower case sorts last
		if strings.EqualFold(entry.Name(), ProjectFile) {
			return filepath.Join(path, entry.Name()), nil
		}
	}
	command := "atlaspack init"
	for _, entry := range entries {
		if strings.EqualFold(filepath.Ext(entry.Name()), ".tps") {
			command = "atlaspack init --from " + filepath.Join(path, entry.Name())
		}
	}
	return "", diag.Errorf(filepath.Join(path, ProjectFile), `%w; run "%s" to make one`, fs.ErrNotExist, command)
}

// ReadProject reads and checks a project file. With an error it still returns
// what it could read, since the fault may be in a template that it names.
func ReadProject(file string) (Project, error) {
	data, err := disk.Read(file, limit.SettingsBytes)
	if err != nil {
		return Project{}, err
	}
	p, err := ParseProject(data, filepath.Dir(file))
	return p, diag.In(file, err)
}

// ParseProject is [ReadProject] for the content of a file in dir.
func ParseProject(data []byte, dir string) (p Project, err error) {
	if err := meta.CheckVersion(data, projectVersion); err != nil {
		return Project{}, err
	}
	if err := meta.Unmarshal(data, &p); err != nil {
		return Project{}, err
	}
	if err := limit.CheckScenes(len(p.Bundles)); err != nil {
		return Project{}, err
	}
	if len(p.Source) == 0 || slices.Contains(p.Source, "") {
		return Project{}, diag.ForKey("source", errors.New(`it names no source; add a line such as source = "art" above any [table]`))
	}
	p.Output = fromProject(dir, cmp.Or(p.Output, "build/"))
	for i, source := range p.Source {
		p.Source[i] = fromProject(dir, source)
	}
	findTemplates(dir, p.Format)
	for _, bundle := range p.Bundles {
		findTemplates(dir, bundle.Format)
	}
	top, _ := Layers{Project: p.Settings}.Resolve()
	_, err = NewRecipe(top)
	problems := []error{meta.AtItsKey(err, data)}
	for _, rule := range p.Rules {
		problems = append(problems, rule.Check())
	}
	return p, errors.Join(problems...)
}

func findTemplates(dir string, formats []string) {
	for i, format := range formats {
		if IsTemplate(format) {
			formats[i] = fromProject(dir, format)
		}
	}
}

// fromProject resolves a path, written with either slash, from the project's
// folder or from "~/". It keeps a final slash.
func fromProject(dir, path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		dir, path = home, path[len("~/"):]
	}
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return path
	}
	if _, last := filepath.Split(path); last == "" || last == "." || last == ".." {
		return filepath.Join(dir, path) + string(filepath.Separator)
	}
	return filepath.Join(dir, path)
}
