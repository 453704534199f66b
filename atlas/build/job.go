package build

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Job is one run of the packer. Relative paths start at the working folder.
type Job struct {
	// Inputs are folders and files.
	Inputs []string
	// Output is the atlas's path without an extension: "out/game". If it is
	// empty or ends in a slash, the atlas is named after its input folder.
	Output string
	Settings
	Rules []Rule
	// Bundles, if there are any, split the sprites into many atlases in the
	// folder Output.
	Bundles map[string]Bundle
	// MergeBelow merges the shared bundles whose sprites cover a smaller area.
	MergeBelow *Size

	Mode Mode
	// Detail asks for [Output.Detail] even when nothing has changed.
	Detail bool
	// Progress, if set, is called as work is done, one call at a time. At the
	// start of a stage whose steps cannot be counted, total is 0.
	Progress func(stage string, done, total int) `json:"-"`

	watcher *Watcher // nil unless [Watcher.Run] runs the job
}

// Mode says what a job does with the files that it makes.
type Mode int

// The modes.
const (
	// Write brings the output up to date.
	Write Mode = iota
	// DryRun writes no output, and reports what Write would change.
	DryRun
	// InMemory only builds, for [Output.Detail]. It neither writes the output
	// nor compares with it.
	InMemory
)

// Override lays s over the job's settings and over those of each bundle, as
// flags are. What s excludes is added to what the job does.
func (j *Job) Override(s Settings) {
	s.Exclude = slices.Concat(j.Exclude, s.Exclude)
	j.Settings, j.Bundles = s.over(j.Settings), maps.Clone(j.Bundles)
	s.Exclude = nil
	for name, b := range j.Bundles {
		b.Settings = s.over(b.Settings)
		j.Bundles[name] = b
	}
}

// outputExts are the endings that an output's name may be typed with, longer ones first.
var outputExts = []string{singleFileExt, sidecarExt, ".png.meta", ".png", ".json", ".atlas", ".xml", ".plist", ".tres", ".css"}

// target returns the output folder and the atlas's name.
func (j *Job) target() (dir, name string) {
	if len(j.Bundles) > 0 {
		return filepath.Clean(j.Output), "bundle"
	}
	dir, name = filepath.Split(j.Output)
	if name == "." || name == ".." {
		dir, name = j.Output, ""
	}
	for _, ext := range outputExts {
		if cut := len(name) - len(ext); cut > 0 && strings.EqualFold(name[cut:], ext) {
			name = name[:cut]
			break
		}
	}
	if name == "" {
		name = "atlas"
		if info, err := os.Stat(j.Inputs[0]); len(j.Inputs) == 1 && err == nil && info.IsDir() {
			abs, _ := filepath.Abs(j.Inputs[0])
			if base := filepath.Base(abs); base != string(filepath.Separator) {
				name = base
			}
		}
	}
	return filepath.Clean(dir), name
}
