package preview

import (
	"fmt"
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
	"github.com/atlaspack/atlaspack/cmd/atlaspack/internal/hostfs"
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
// folder with no art but their pages. It returns nil for art.
func atlasFiles(name string) []string {
	entries, err := os.ReadDir(name)
	if err != nil {
		// By its extension too, so that a broken one is reported as such.
		if _, err := readMetadata(name); err != nil && !namedLikeAtlas(name) {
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
		a, err := readMetadata(file)
		if err != nil || len(a.Pages) == 0 || !a.Embedded && pages[path.Clean(a.Pages[0].File)] {
			continue
		}
		files = append(files, file)
		for _, texture := range a.StoredTextures() {
			for _, picture := range a.In(texture).Pictures() {
				pages[path.Clean(picture.File)] = true
			}
		}
	}
	if files == nil || holdsArt(name, pages) {
		return nil
	}
	return files
}

func readMetadata(file string) (*atlas.Atlas, error) {
	return interop.LoadMetadata(hostfs.FS{}, filepath.ToSlash(file))
}

// holdsArt reports whether a folder has an image, at any depth, that is not one of the pages.
func holdsArt(dir string, pages map[string]bool) (found bool) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case isHidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case !isHidden(entry.Name()) && build.IsArt(name) && !pages[name] && !endsIn(name, ".atlas.png", ".debug.png"):
			found = true
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func namedLikeAtlas(name string) bool {
	return endsIn(name, ".json", ".atlas", ".xml", ".plist", ".atlas.png")
}

func endsIn(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}

func importAtlases(fsys fs.FS, files []string) (*shownBuild, error) {
	b := new(shownBuild)
	for _, file := range files {
		imported, err := importAtlas(fsys, filepath.ToSlash(file))
		if err != nil {
			return nil, err
		}
		b.Atlases = append(b.Atlases, imported)
	}
	return b, nil
}

// importAtlas reads an atlas in any format that package interop knows.
func importAtlas(fsys fs.FS, name string) (shownAtlas, error) {
	a, err := interop.Load(fsys, name)
	if err != nil {
		return shownAtlas{}, err
	}
	if a.Textures == nil { // other formats leave it to the pages' files to say
		report, err := interop.Inspect(fsys, name)
		if err != nil {
			return shownAtlas{}, err
		}
		a.Textures = report.Atlas.Textures
	}
	imported := shownAtlas{Name: path.Base(name), Atlas: a, Variant: fmt.Sprint(a.Scale)}
	if len(a.Pages) > 0 { // a game loads one texture, as it does one scale
		imported.Variant += string(a.Texture()) + path.Ext(a.Pages[0].File)
	}
	if info, err := fs.Stat(fsys, name); err == nil {
		imported.Bytes = info.Size()
	}
	for _, picture := range a.Pictures() {
		var size int64
		if info, err := fs.Stat(fsys, path.Join(path.Dir(name), picture.File)); err == nil && picture.File != "" {
			size = info.Size()
		}
		imported.FileSizes, imported.Bytes = append(imported.FileSizes, size), imported.Bytes+size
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
func importBundles(fsys fs.FS) (*shownBuild, error) {
	bundles, err := store.List(fsys)
	if err != nil {
		return nil, err
	}
	b, loads, memory := new(shownBuild), map[string][]string{}, map[string]int64{}
	for _, bundle := range bundles {
		scene := build.Scene{Name: bundle.Name}
		for _, needed := range bundle.Depends { // which come first
			scene.Bundles = append(scene.Bundles, loads[needed]...)
		}
		if bundle.Atlas != "" {
			a, err := importBundle(fsys, bundle)
			if err != nil {
				return nil, err
			}
			b.Atlases, scene.Bundles, memory[a.Name] = append(b.Atlases, a), append(scene.Bundles, a.Name), bundle.VideoMemory
		}
		slices.Sort(scene.Bundles)
		scene.Bundles = slices.Compact(scene.Bundles)
		loads[bundle.Name] = scene.Bundles
		for _, name := range scene.Bundles {
			scene.VideoMemory += memory[name]
		}
		if !bundle.Shared {
			b.Scenes = append(b.Scenes, scene)
		}
	}
	return b, nil
}

func importBundle(fsys fs.FS, bundle store.Bundle) (shownAtlas, error) {
	a, err := atlas.LoadMetadata(fsys, bundle.Atlas)
	if err != nil {
		return shownAtlas{}, err
	}
	a = a.In(a.StoredTextures()[0])
	files, err := readPictures(fsys, bundle.Atlas, a)
	return shownAtlas{Name: bundle.Name, Atlas: a, Bytes: bundle.FileBytes, Files: files, FileSizes: sizesOf(files)}, err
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
	return hostfs.FS{}.Open(name)
}
