// Package samples packs the demo's art as the atlaspack command would. The demo
// does so as it starts; for a browser, it is done when the page is built.
package samples

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/testdata"
)

// Folders gives the files of each set of art, by its name. All but the bundles
// are one atlas, "samples.atlas.json".
var Folders = map[string]func() (fs.FS, error){
	"all":     packed(oneAtlas()),
	"figures": figures,
	"battle":  sync.OnceValues(battle),
	"bundles": packed(bundles),
}

// figures leaves out scenery, which makes no sense in a swarm.
var figures = packed(oneAtlas("tiles/**", "sky/**", "particles/**", "ui/*.9.png"))

// A recipe makes a job that packs a copy of the sample project into a folder.
type recipe func(project, folder string) (build.Job, error)

func oneAtlas(exclude ...string) recipe {
	return func(project, folder string) (build.Job, error) {
		job := build.Job{Inputs: []string{filepath.Join(project, "sprites")}, Output: filepath.Join(folder, "samples")}
		job.Exclude = exclude
		return job, nil
	}
}

// packed follows a recipe once. It holds the files in memory, so that an
// interrupted demo leaves nothing behind.
func packed(makeJob recipe) func() (fs.FS, error) {
	return sync.OnceValues(func() (_ fs.FS, err error) {
		project, err := os.MkdirTemp("", "drawcalls-")
		if err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(project)) }()
		if err := os.CopyFS(project, testdata.FS); err != nil {
			return nil, err
		}
		folder := filepath.Join(project, "built")
		job, err := makeJob(project, folder)
		if err != nil {
			return nil, err
		}
		job.NoCache = new(true)
		if _, err := build.Run(context.Background(), job); err != nil {
			return nil, err
		}
		return inMemory(os.DirFS(folder))
	})
}

func load(folder func() (fs.FS, error)) (*atlas.Atlas, error) {
	files, err := folder()
	if err != nil {
		return nil, err
	}
	return atlas.Load(files, "samples.atlas.json")
}

func inMemory(folder fs.FS) (fs.FS, error) {
	files := fstest.MapFS{}
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{}
			files[name].Data, err = fs.ReadFile(folder, name)
		}
		return err
	})
}
