package build

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// ProjectFile is the name of a project's settings.
const ProjectFile = "atlaspack.toml"

const projectVersion = 1

type project struct {
	Version int      `toml:"version"`
	Source  []string `toml:"source"`
	Output  string   `toml:"output"`
	Settings
	Rules      []Rule            `toml:"rule"`
	Bundles    map[string]Bundle `toml:"bundle"`
	MergeBelow *Size             `toml:"merge-below"`
}

// FindProject returns the project file that path is, or holds in any letter
// case. Its error wraps [fs.ErrNotExist] if there is none.
func FindProject(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", fileError(path, err)
	}
	if !info.IsDir() {
		return path, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return "", fileError(path, err)
	}
	for _, entry := range slices.Backward(entries) { // lower case sorts last
		if strings.EqualFold(entry.Name(), ProjectFile) {
			return filepath.Join(path, entry.Name()), nil
		}
	}
	return "", fmt.Errorf(`%s: %w; run "atlaspack init" to make one`, filepath.Join(path, ProjectFile), fs.ErrNotExist)
}

// LoadProject returns the job in a project file, given the file or its folder.
func LoadProject(path string) (Job, error) {
	path, err := FindProject(path)
	if err != nil {
		return Job{}, err
	}
	data, err := readFile(path, limit.SettingsBytes)
	if err != nil {
		return Job{}, err
	}
	job, err := parseProject(data, filepath.Dir(path))
	if err != nil {
		return Job{}, fmt.Errorf("%s: %w", path, err)
	}
	return job, nil
}

func parseProject(data []byte, dir string) (Job, error) {
	if err := meta.CheckVersion(data, projectVersion); err != nil {
		return Job{}, err
	}
	var p project
	if err := meta.Unmarshal(data, &p); err != nil {
		return Job{}, err
	}
	if err := limit.CheckScenes(len(p.Bundles)); err != nil {
		return Job{}, err
	}
	if len(p.Source) == 0 || slices.Contains(p.Source, "") {
		return Job{}, errors.New(`it names no source; add a line such as source = "art" above any [table]`)
	}
	job := Job{Output: fromProject(dir, cmp.Or(p.Output, "build/")), Settings: p.Settings, Rules: p.Rules, Bundles: p.Bundles}
	job.MergeBelow = p.MergeBelow
	for _, source := range p.Source {
		job.Inputs = append(job.Inputs, fromProject(dir, source))
	}
	job.findTemplates(dir)
	problems := []error{job.Validate()}
	for _, rule := range p.Rules {
		problems = append(problems, rule.check())
	}
	for _, name := range slices.Sorted(maps.Keys(p.Bundles)) {
		bundle := p.Bundles[name]
		bundle.findTemplates(dir)
	}
	return job, errors.Join(problems...)
}

func (s *Settings) findTemplates(dir string) {
	for i, format := range s.Format {
		if isTemplate(format) {
			s.Format[i] = fromProject(dir, format)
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

//go:embed project.toml
var newProject string

// InitProject writes a commented project file in dir, and returns its path.
// It does not replace one.
func InitProject(dir string) (string, error) {
	if path, err := FindProject(dir); err == nil {
		return "", fmt.Errorf("%s already exists; edit it, or remove it to start again", path)
	}
	source := "."
	for _, likely := range []string{"art", "sprites", "images", "assets"} {
		if info, err := os.Stat(filepath.Join(dir, likely)); err == nil && info.IsDir() {
			source = likely
			break
		}
	}
	path := filepath.Join(dir, ProjectFile)
	return path, safefile.Write(path, []byte(strings.Replace(newProject, `source = "art"`, `source = "`+source+`"`, 1)))
}
