package preview

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// A subject is what the preview has open: art, a project, or atlases that are already built.
type subject struct {
	title string
	// dir is the folder that it is in, or is.
	dir string
	// load reads built atlases, which cannot be edited. It is nil for the others.
	load func(*build.Watcher) (*shownBuild, error)

	// project is where the project file is, or will be once there is something to save.
	project string
	// inputs are the art that is packed until then.
	inputs []string
	// foreign says that a project which is not about the inputs has that place.
	foreign bool
	// notes are about how the project came to be.
	notes []build.Diagnostic
}

// subjectOf tells a project from built output from art.
func subjectOf(paths []string) (*subject, error) {
	first, dir := paths[0], paths[0]
	for i, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; check the path", path, errors.Unwrap(err))
		}
		if i == 0 && (!info.IsDir() || len(paths) > 1) {
			dir = filepath.Join(first, "..")
		}
	}
	if len(paths) == 1 && isTPS(first) && !isFolder(first) {
		return subjectOf([]string{dir}) // where the page offers to import it
	}
	s := &subject{title: titleOf(first), dir: dir}
	if len(paths) > 1 {
		s.title = fmt.Sprintf("%s and %d more", s.title, len(paths)-1)
	} else if project, err := build.FindProject(first); err == nil && strings.EqualFold(filepath.Ext(project), ".toml") {
		s.title, s.project = titleOf(dir), project
		return s, nil
	} else if bundles, ok := bundleFolder(first); ok {
		s.title = titleOf(bundles)
		s.load = func(w *build.Watcher) (*shownBuild, error) { return importBundles(followedFS{w, bundles}) }
		return s, nil
	} else if files := atlasFiles(first); files != nil {
		s.load = func(w *build.Watcher) (*shownBuild, error) { return importAtlases(followedFS{watcher: w}, files) }
		return s, nil
	}
	s.inputs, s.project, s.foreign = paths, filepath.Join(dir, build.ProjectFile), holdsProject(dir)
	return s, nil
}

func holdsProject(dir string) bool {
	_, err := build.FindProject(dir)
	return err == nil
}

// nearFolders returns the subject's folder and its parent, by which the page
// shortens the paths that it shows. Paths that are not absolute are short already.
func (s *subject) nearFolders() []string {
	near := []string{}
	for dir := filepath.Clean(s.dir); len(near) < 2 && filepath.IsAbs(dir) && filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		near = append(near, dir+string(filepath.Separator))
	}
	return near
}

func titleOf(path string) string {
	absolute, _ := filepath.Abs(path)
	return filepath.Base(absolute)
}

// job returns the project's, or for art that has none, what its new project would give.
func (s *subject) job(w *build.Watcher) (build.Job, error) {
	if !s.foreign {
		job, err := build.FollowProject(s.project, w)
		if s.inputs == nil || !errors.Is(err, fs.ErrNotExist) || s.hasProject() {
			return job, err
		}
	}
	return build.Job{Inputs: s.inputs, Output: filepath.Join(s.dir, "build") + string(filepath.Separator)}, nil
}

func (s *subject) hasProject() bool {
	_, err := os.Stat(s.project)
	return err == nil
}

// editor returns the means to change the project file.
func (s *subject) editor(o Options) (build.ProjectEditor, error) {
	switch {
	case s == nil || s.load != nil:
		return build.ProjectEditor{}, errors.New("an atlas that is already built has no settings; open its art or its project")
	case s.foreign:
		return build.ProjectEditor{}, fmt.Errorf("the settings of this art would replace %s; open that project, or one folder of art", s.project)
	case s.inputs == nil && !s.hasProject():
		return build.ProjectEditor{}, fmt.Errorf("%s has gone; put it back, or open another folder", s.project)
	}
	return build.ProjectEditor{File: s.project, Inputs: s.inputs, Output: o.Output, Flags: o.Flags}, nil
}
