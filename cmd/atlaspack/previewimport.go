package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/store"
	"github.com/atlaspack/atlaspack/cmd/atlaspack/internal/preview"
)

// bundleFolder returns the folder of built bundles that name is, or is the manifest of.
func bundleFolder(name string) (dir string, ok bool) {
	if filepath.Base(name) == "manifest.json" {
		return filepath.Dir(name), true
	}
	_, err := store.List(followedFS{dir: name})
	return name, err == nil
}

// atlasFiles returns name if it is an atlas, or the atlases in it if it is a
// folder of nothing else. It returns nil for art.
func atlasFiles(name string) []string {
	entries, err := os.ReadDir(name)
	if err != nil {
		// By its extension too, so that a broken one is reported as such.
		if _, err := readAtlas(name, interop.LoadMetadata); err != nil && !namedLikeAtlas(name) {
			return nil
		}
		return []string{name}
	}
	var files []string
	pages := map[string]bool{}
	for _, entry := range entries {
		file := filepath.Join(name, entry.Name())
		if !namedLikeAtlas(file) {
			continue
		}
		// Several files may describe the same pages.
		if a, err := readAtlas(file, interop.LoadMetadata); err == nil && (a.Embedded || !pages[a.Pages[0].File]) {
			files = append(files, file)
			for _, texture := range a.StoredTextures() {
				for _, picture := range a.In(texture).Pictures() {
					pages[picture.File] = true
				}
			}
		}
	}
	for _, entry := range entries {
		if name := entry.Name(); !pages[name] && !namedLikeAtlas(name) && name[0] != '.' && !namedLikeExport(name) {
			return nil
		}
	}
	return files
}

func namedLikeAtlas(name string) bool {
	return endsIn(name, ".json", ".atlas", ".xml", ".plist", ".atlas.png")
}

// namedLikeExport is for the other files that a build or an engine leaves beside an atlas.
func namedLikeExport(name string) bool {
	return endsIn(name, ".debug.png", ".ktx", ".ktx2", ".dds", ".css", ".go", ".tres", ".sprites", ".styles", ".meta", ".import")
}

func endsIn(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}

func importAtlases(fsys fs.FS, files []string) (atlases []preview.Atlas, err error) {
	for _, file := range files {
		imported, err := importAtlas(fsys, filepath.ToSlash(file))
		if err != nil {
			return nil, err
		}
		atlases = append(atlases, imported)
	}
	return atlases, nil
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
	if a.Embedded {
		files, err := readPictures(fsys, name, a)
		imported.FileSizes = sizesOf(files)
		return imported, err
	}
	return imported, nil
}

// importBundles reads a folder of built bundles. It decodes no page, since a
// whole game's may not fit in memory.
func importBundles(fsys fs.FS) ([]preview.Atlas, error) {
	bundles, err := store.List(fsys)
	if err != nil {
		return nil, err
	}
	atlases, scale := make([]preview.Atlas, len(bundles)), 1.0
	for i, bundle := range bundles {
		a := &atlases[i]
		a.Name, a.Needs = bundle.Name, bundle.Depends
		if bundle.Atlas == "" {
			a.Atlas = &atlas.Atlas{Scale: scale} // that of a dependency, which comes first
			continue
		}
		if a.Atlas, err = atlas.LoadMetadata(fsys, bundle.Atlas); err != nil {
			return nil, err
		}
		a.Atlas = a.In(a.StoredTextures()[0])
		if a.Files, err = readPictures(fsys, bundle.Atlas, a.Atlas); err != nil {
			return nil, err
		}
		a.FileSizes, scale = sizesOf(a.Files), a.Scale
	}
	return atlases, nil
}

// readPictures returns a file for each picture of the named native atlas, which has one texture.
func readPictures(fsys fs.FS, name string, a *atlas.Atlas) (files [][]byte, err error) {
	if a.Embedded {
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		inside, err := atlas.SplitSingleFile(data)
		return inside[a.Texture()], err
	}
	for _, picture := range a.Pictures() {
		file, err := fs.ReadFile(fsys, path.Join(path.Dir(name), picture.File))
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// A followedFS opens paths from a folder, and has its watcher, if any, follow each.
type followedFS struct {
	watcher *build.Watcher
	dir     string
}

func (f followedFS) Open(name string) (fs.File, error) {
	name = filepath.Join(f.dir, name)
	f.watcher.Follow(name)
	return hostFS{}.Open(name)
}
