package build

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/output"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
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
	MergeBelow Size
	// Flags win over Settings and over those of each bundle. What they exclude
	// is added to what Settings do.
	Flags Settings
	// Project is the name of the file that [LoadProject] read the job from. Files
	// in a format that the same project no longer asks for are removed at once.
	Project string

	Mode Mode `json:"-"`
	// Force replaces files that are not this atlas's, unless they are sources.
	Force bool `json:"-"`
	// Detail asks for [Output.Detail] even when nothing has changed.
	Detail bool `json:"-"`
	// Progress, if set, is called as work is done, one call at a time. At the
	// start of a stage whose steps cannot be counted, total is 0.
	Progress func(stage string, done, total int) `json:"-"`
	// Watcher, if set, follows all that the job reads. What the job writes
	// starts no build.
	Watcher *Watcher `json:"-"`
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

// Validate reports each setting that is out of range, or that cannot go with another.
func (j *Job) Validate() error {
	top, _ := j.layers().Resolve()
	_, err := settings.NewRecipe(top)
	return err
}

func (j *Job) hasBundles() bool {
	return len(j.Bundles)+len(j.BundleFolders)+len(j.Flags.BundleFolders) > 0
}

func (j *Job) layers() settings.Layers { return settings.Layers{Project: j.Settings, Flags: j.Flags} }

func (j *Job) recipe() (*settings.Recipe, error) {
	if len(j.Inputs) == 0 {
		return nil, errors.New("there is nothing to pack; name a folder or some images")
	}
	top, _ := j.layers().Resolve()
	return settings.NewRecipe(top)
}

// templates returns the paths among the job's formats.
func (j *Job) templates() []string {
	formats := slices.Concat(j.Format, j.Flags.Format)
	for _, bundle := range j.Bundles {
		formats = append(formats, bundle.Format...)
	}
	return slices.DeleteFunc(formats, func(format string) bool { return !settings.IsTemplate(format) })
}

func (j *Job) folder(r *settings.Recipe) *output.Folder {
	kind := output.Pages
	if j.hasBundles() {
		kind = output.Bundles
	} else if *r.Embed {
		kind = output.SingleFile
	}
	dir, name := j.place()
	return output.Open(dir, name, kind)
}

// outputNotes speaks up if the output was probably meant as a folder.
func (j *Job) outputNotes() []Diagnostic {
	dir, name := j.place()
	typed := filepath.Clean(j.Output)
	isInput := slices.ContainsFunc(j.Inputs, func(input string) bool { return filepath.Clean(input) == typed })
	if info, err := os.Stat(typed); err != nil || !info.IsDir() || typed != filepath.Join(dir, name) || isInput {
		return nil
	}
	return []Diagnostic{{Key: "output", Text: fmt.Sprintf("%s is a folder, and the atlas %s is written beside it; to write into it, end the output with a slash", typed, name)}}
}

// outputExts are the endings that an output's name may be typed with, longer ones first.
var outputExts = []string{".atlas.png", ".atlas.json", ".png.meta", ".png", ".json", ".atlas", ".xml", ".plist", ".tres", ".css"}

// place returns the output folder and the atlas's name.
func (j *Job) place() (dir, name string) {
	if j.hasBundles() {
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
