// Package unpack turns an atlas back into a folder of images, from which
// packing gives the same sprites and animations again.
package unpack

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
)

// Options adjust [ToFolder].
type Options struct {
	// Force allows existing files to be replaced.
	Force bool
}

// A Result tells what [ToFolder] wrote.
type Result struct {
	Sprites int `json:"sprites"`
	// Files are slash-separated paths from the folder.
	Files []string `json:"files"`
	// Renamed lists the sprites whose names could not be their files'.
	Renamed []Rename `json:"renamed,omitempty"`
}

// A Rename is a sprite and the file that it went to.
type Rename struct {
	Sprite string `json:"sprite"`
	File   string `json:"file"`
}

// ToFolder writes NAME.png for each sprite of a, upright on its full canvas,
// with its companion maps and, if it has more to say, a meta file.
//
// Nothing is written outside dir, not even through a link. If any of the files
// exists, none is written without [Options.Force], and the error wraps
// [fs.ErrExist].
func ToFolder(ctx context.Context, a *atlas.Atlas, dir string, o Options) (*Result, error) {
	if err := a.Validate(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // it holds no data
	files, renamed := plan(a, system{runtime.GOOS == "windows", ignoresCase(root)})
	if err := survey(root, files, o.Force); err != nil {
		return nil, err
	}
	result := &Result{Sprites: len(a.Sprites), Files: make([]string, len(files)), Renamed: renamed}
	folders := map[string]bool{".": true}
	for i, f := range files {
		result.Files[i] = f.name
		if folder := path.Dir(f.name); !folders[folder] {
			if err := root.MkdirAll(folder, 0o777); err != nil {
				return nil, writeError(root, folder, err)
			}
			folders[folder] = true
		}
	}
	err = parallel.For(ctx, len(files), func(_ *struct{}, i int) error {
		data, err := files[i].content(a)
		if err != nil {
			return err
		}
		return writeError(root, files[i].name, files[i].write(root, data))
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// ignoresCase reports whether names that differ only in case may be one file in root.
func ignoresCase(root *os.Root) bool {
	probe := tempName()
	if root.Mkdir(probe, 0o700) != nil {
		return true
	}
	defer func() { _ = root.Remove(probe) }() // at worst a hidden, empty folder stays
	_, err := root.Lstat(strings.ToUpper(probe))
	return err == nil
}

func tempName() string { return ".atlaspack-" + rand.Text() + ".tmp" }

// survey notes which files exist, and refuses them unless they may be replaced.
func survey(root *os.Root, files []file, force bool) error {
	if top, err := fs.ReadDir(root.FS(), "."); err == nil && len(top) == 0 {
		return nil
	}
	var existing []string
	for i := range files {
		f := &files[i]
		info, err := root.Lstat(f.name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return writeError(root, f.name, err)
		case info.IsDir():
			return writeError(root, f.name, errors.New("a folder has that name"))
		default:
			f.exists, existing = true, append(existing, f.name)
		}
	}
	if len(existing) == 0 || force {
		return nil
	}
	what := filepath.Join(root.Name(), existing[0])
	if len(existing) > 1 {
		what += fmt.Sprintf(" and %d more", len(existing)-1)
	}
	return fmt.Errorf("%s: %w, so nothing was written; choose an empty folder, or replace files with --force", what, fs.ErrExist)
}

func (f *file) content(a *atlas.Atlas) ([]byte, error) {
	if f.sprite == nil {
		return f.text, nil
	}
	var m *image.NRGBA
	var err error
	if f.companion < 0 {
		m, err = a.Extract(f.sprite)
	} else {
		m, err = a.ExtractCompanion(f.sprite, f.companion)
	}
	if err != nil {
		return nil, err
	}
	return pngwrite.Encode(m, pngwrite.Good), nil
}

// write leaves no part of a file behind, and replaces one only when it is whole.
func (f *file) write(root *os.Root, data []byte) error {
	target := f.name
	if f.exists {
		target = path.Join(path.Dir(f.name), tempName())
	}
	out, err := root.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.Write(data)
	if err = errors.Join(err, out.Close()); err == nil && f.exists {
		err = root.Rename(target, f.name)
	}
	if err != nil {
		_ = root.Remove(target) // the first error is the one to tell
	}
	return err
}

func writeError(root *os.Root, name string, err error) error {
	if err == nil {
		return nil
	}
	if cause := new(fs.PathError); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", filepath.Join(root.Name(), name), err)
}
