//go:build !js

package main

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/cmd/drawcalls/internal/samples"
)

func sampleFolder(name string) (fs.FS, error) { return samples.Folders[name]() }

func usersAtlas(file string) (*atlas.Atlas, error) {
	return interop.Load(disk{}, filepath.ToSlash(file))
}

// disk lets an atlas name a page in "../images", which [os.DirFS] refuses.
type disk struct{}

func (disk) Open(name string) (fs.File, error) { return os.Open(name) }

func writeFile(file string, data []byte) error { return os.WriteFile(file, data, 0o666) }
