package build

import (
	"path/filepath"

	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/tps"
)

// Settings are the flags of "atlaspack pack" and the keys of a project file,
// which docs/commands.md lists. Each is a field of the same name: MaxSize for
// max-size. A nil field is not set.
type Settings = settings.Settings

// SpriteSettings are the keys of a meta file that a rule can also set.
type SpriteSettings = settings.SpriteSettings

// A Rule applies its SpriteSettings to the images that the globs in Match name.
type Rule = settings.Rule

// A Bundle is the Sprites that one scene needs, the bundles that it Depends on,
// whether it is Persistent, and any Settings of its own.
type Bundle = settings.Bundle

// A Size is written "4096", or "1024x512" where the sides differ.
type Size = settings.Size

// A Key describes one of the [Settings], and reads its value from text.
type Key = settings.Key

// Keys returns the table of settings.
func Keys() []Key { return settings.Keys() }

// ProjectFile is the name of a project's settings.
const ProjectFile = settings.ProjectFile

// FindProject returns the project file that path is, or holds in any letter
// case. Its error wraps [fs.ErrNotExist] if there is none.
func FindProject(path string) (string, error) { return settings.FindProject(path) }

// InitProject writes a commented project file in dir, and returns its path.
// It does not replace one.
func InitProject(dir string) (string, error) { return settings.InitProject(dir) }

// A Conversion is what [ConvertProject] did.
type Conversion struct {
	// Project is the path of the new file.
	Project string
	// Lost has a note for each setting that could not be carried over.
	Lost []Diagnostic
	// Existing is a file of TexturePacker's that the project would replace, or "".
	Existing string
}

// ConvertProject writes a project file in dir that builds what a TexturePacker
// project does. It replaces nothing.
func ConvertProject(tpsFile, dir string) (Conversion, error) {
	converted, err := tps.Convert(tpsFile, dir)
	if err != nil {
		return Conversion{}, err
	}
	path, err := settings.CreateProject(dir, converted.Project)
	return Conversion{path, converted.Lost, converted.Existing}, err
}

// LoadProject returns the job in a project file, given the file or its folder.
func LoadProject(path string) (Job, error) { return FollowProject(path, nil) }

// FollowProject is [LoadProject] under a watch. The watcher, which may be nil,
// follows the project file and becomes the job's.
func FollowProject(path string, w *Watcher) (Job, error) {
	file, err := settings.FindProject(path)
	if err != nil {
		w.Follow(path)
		w.Follow(filepath.Join(path, ProjectFile))
		return Job{}, err
	}
	w.Follow(file)
	p, err := settings.ReadProject(file)
	job := Job{Inputs: p.Source, Output: p.Output, Settings: p.Settings, Rules: p.Rules, Bundles: p.Bundles, MergeBelow: p.MergeBelow, Watcher: w}
	job.Project = filepath.Base(file)
	job.followTemplates() // the fault in a project may be in one
	if err != nil {
		return Job{}, err
	}
	return job, nil
}
