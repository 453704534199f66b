package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/cmd/atlaspack/preview"
)

// A previewSource makes what the page shows, following the files that it reads.
type previewSource func(*build.Watcher) (*preview.Build, error)

// metadataExts mark a file as an atlas, so that a broken one is reported as such.
var metadataExts = []string{".json", ".atlas", ".xml", ".plist", ".atlas.png"}

// sourceOf tells a project from an atlas from art.
func (f *previewFlags) sourceOf(cmd *cobra.Command, args []string) (previewSource, error) {
	if _, err := f.job(func() (build.Job, error) { return build.Job{}, nil }); err != nil {
		return nil, err
	}
	first := folderArgument(args)
	info, err := os.Stat(first)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; check the path", first, errors.Unwrap(err))
	}
	absolute, _ := filepath.Abs(first)
	title, lone := filepath.Base(absolute), len(args) <= 1
	switch project, err := build.FindProject(first); {
	case lone && err == nil && strings.EqualFold(filepath.Ext(project), ".toml"):
		absolute, _ = filepath.Abs(project)
		return f.packed(cmd, filepath.Base(filepath.Dir(absolute)), func(w *build.Watcher) (build.Job, error) { return w.LoadProject(first) }), nil
	case lone && !info.IsDir() && isAtlas(first):
		return func(w *build.Watcher) (*preview.Build, error) {
			imported, err := importAtlas(followedFS{w}, filepath.ToSlash(first))
			return &preview.Build{Title: title, Atlases: []preview.Atlas{imported}}, err
		}, nil
	case lone:
		args = []string{first}
	default:
		title += fmt.Sprintf(" and %d more", len(args)-1)
	}
	return f.packed(cmd, title, func(*build.Watcher) (build.Job, error) { return build.Job{Inputs: args}, nil }), nil
}

func isAtlas(file string) bool {
	if slices.ContainsFunc(metadataExts, func(ext string) bool { return strings.HasSuffix(strings.ToLower(file), ext) }) {
		return true
	}
	_, err := readAtlas(file, interop.LoadMetadata)
	return err == nil
}

// packed returns a source that packs a job in memory.
func (f *previewFlags) packed(cmd *cobra.Command, title string, load loader) previewSource {
	return func(w *build.Watcher) (*preview.Build, error) {
		result, err := f.runFollowed(cmd, w, func(w *build.Watcher) (build.Job, error) {
			job, err := load(w)
			job.Mode, job.Detail = build.InMemory, true
			return job, err
		})
		if err != nil {
			return nil, err
		}
		var notes strings.Builder
		printNotes(&notes, result.Result)
		b := &preview.Build{Title: title}
		for note := range strings.Lines(notes.String()) {
			b.Warnings = append(b.Warnings, strings.TrimPrefix(strings.TrimSpace(note), "note: "))
		}
		for _, out := range result.Atlases {
			pngs, err := out.Detail.PNGs()
			if err != nil {
				return nil, err
			}
			a := out.Detail.Atlas
			b.Atlases = append(b.Atlases, preview.Atlas{
				Name: out.Name, Atlas: a, Sources: out.Detail.Sources, PNGs: pngs, FileSizes: sizesOf(a, pngs),
			})
		}
		return b, nil
	}
}

// sizesOf returns what each picture takes on disk. In a single file, the first
// one holds the others.
func sizesOf(a *atlas.Atlas, pngs [][]byte) []int64 {
	sizes := make([]int64, len(pngs))
	for i, png := range pngs {
		if sizes[i] = int64(len(png)); i > 0 && a.Pages[0].File == "" {
			sizes[0] -= sizes[i]
		}
	}
	return sizes
}

// importAtlas reads an atlas in any format that package interop knows.
func importAtlas(fsys fs.FS, name string) (preview.Atlas, error) {
	a, err := interop.Load(fsys, name)
	if err != nil {
		return preview.Atlas{}, err
	}
	imported := preview.Atlas{Name: path.Base(name), Atlas: a}
	for _, picture := range a.Pictures() {
		var size int64
		if info, err := fs.Stat(fsys, path.Join(path.Dir(name), picture.File)); err == nil && picture.File != "" {
			size = info.Size()
		}
		imported.FileSizes = append(imported.FileSizes, size)
	}
	if a.Pages[0].File == "" {
		data, _ := fs.ReadFile(fsys, name)
		if pngs, _ := atlas.SplitSingleFile(data); len(pngs) == len(imported.FileSizes) {
			imported.FileSizes = sizesOf(a, pngs)
		}
	}
	return imported, nil
}

// A followedFS has a watcher follow each file that is opened.
type followedFS struct{ watcher *build.Watcher }

func (f followedFS) Open(name string) (fs.File, error) {
	f.watcher.Follow(filepath.FromSlash(name))
	return hostFS{}.Open(name)
}
