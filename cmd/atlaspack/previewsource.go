package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/cmd/atlaspack/internal/preview"
)

// A previewSource makes what the page shows, following the files that it reads.
type previewSource func(*build.Watcher) (*preview.Build, error)

// sourceOf tells a project from built output from art.
func (f *previewFlags) sourceOf(cmd *cobra.Command, args []string) (previewSource, error) {
	if len(args) == 0 {
		args = []string{"."}
	}
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil {
			return nil, fmt.Errorf("%s: %w; check the path", arg, errors.Unwrap(err))
		}
	}
	if err := (&build.Job{Flags: f.settings}).Validate(); err != nil {
		return nil, usageError{err}
	}
	path, art := args[0], loadInputs(args)
	if len(args) > 1 {
		return f.packed(cmd, fmt.Sprintf("%s and %d more", titleOf(path), len(args)-1), art), nil
	}
	if project, err := build.FindProject(path); err == nil && strings.EqualFold(filepath.Ext(project), ".toml") {
		return f.packed(cmd, titleOf(filepath.Dir(project)), loadProject(path)), nil
	}
	if dir, ok := bundleFolder(path); ok {
		return func(w *build.Watcher) (*preview.Build, error) {
			atlases, err := importBundles(followedFS{w, dir})
			return &preview.Build{Title: titleOf(dir), Atlases: atlases}, err
		}, nil
	}
	if files := atlasFiles(path); files != nil {
		return func(w *build.Watcher) (*preview.Build, error) {
			atlases, err := importAtlases(followedFS{watcher: w}, files)
			return &preview.Build{Title: titleOf(path), Atlases: atlases}, err
		}, nil
	}
	return f.packed(cmd, titleOf(path), art), nil
}

func titleOf(path string) string {
	absolute, _ := filepath.Abs(path)
	return filepath.Base(absolute)
}

// packed returns a source that packs a job in memory.
func (f *previewFlags) packed(cmd *cobra.Command, title string, load loader) previewSource {
	return func(w *build.Watcher) (*preview.Build, error) {
		result, err := f.build(cmd, w, func(w *build.Watcher) (build.Job, error) {
			job, err := load(w)
			job.Mode, job.Detail = build.InMemory, true
			return job, err
		})
		if err != nil {
			return nil, err
		}
		atlases, err := builtAtlases(result.Result)
		return &preview.Build{Title: title, Atlases: atlases, Warnings: notesOf(result.Result)}, err
	}
}

// builtAtlases returns the atlases, followed by the scenes that have none of their own.
func builtAtlases(result *build.Result) ([]preview.Atlas, error) {
	var atlases []preview.Atlas
	index := map[string]int{}
	for i, out := range result.Atlases {
		files, err := out.Detail.PictureFiles()
		if err != nil {
			return nil, err
		}
		a := out.Detail.Atlas
		atlases = append(atlases, preview.Atlas{Name: out.Name, Atlas: a, Sources: out.Detail.Sources, Files: files, FileSizes: sizesOf(files)})
		index[out.Name] = i
	}
	for _, scene := range result.Scenes {
		if i, ok := index[scene.Name]; ok {
			atlases[i].Needs = scene.Depends
		} else if len(scene.Bundles) > 0 {
			empty := &atlas.Atlas{Scale: atlases[index[scene.Bundles[0]]].Scale}
			atlases = append(atlases, preview.Atlas{Name: scene.Name, Atlas: empty, Needs: scene.Depends})
		}
	}
	return atlases, nil
}

func sizesOf(files [][]byte) (sizes []int64) {
	for _, file := range files {
		sizes = append(sizes, int64(len(file)))
	}
	return sizes
}
