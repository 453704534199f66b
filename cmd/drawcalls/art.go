package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/testdata"
)

func (o *options) loadArt() (*atlas.Atlas, error) {
	switch {
	case o.scene.ownsArt:
		return nil, nil
	case o.atlas == "":
		return o.scene.art()
	}
	return interop.Load(disk{}, filepath.ToSlash(o.atlas))
}

// disk lets an atlas name a page in "../images", which [os.DirFS] refuses.
type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

// withSamples calls use with a temporary copy of the sample project.
func withSamples(use func(dir string) error) (err error) {
	dir, err := os.MkdirTemp("", "drawcalls-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := os.CopyFS(dir, testdata.FS); err != nil {
		return err
	}
	return use(dir)
}

func allSamples() (*atlas.Atlas, error) { return sampleAtlas() }

// sampleFigures leaves out scenery, which makes no sense in a swarm.
func sampleFigures() (*atlas.Atlas, error) {
	return sampleAtlas("tiles/**", "sky/**", "particles/**", "ui/*.9.png")
}

// sampleAtlas packs the sample sprites as the atlaspack command would.
func sampleAtlas(exclude ...string) (a *atlas.Atlas, err error) {
	err = withSamples(func(dir string) error {
		job := build.Job{Inputs: []string{filepath.Join(dir, "sprites")}, Output: filepath.Join(dir, "samples")}
		job.NoCache, job.Exclude = new(true), exclude
		if _, err := build.Run(context.Background(), job); err != nil {
			return err
		}
		a, err = atlas.Load(os.DirFS(dir), "samples.atlas.json")
		return err
	})
	return a, err
}
