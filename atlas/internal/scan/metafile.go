package scan

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/filename"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// IsMetaFile reports whether name is that of a readable image's meta file.
func IsMetaFile(name string) bool {
	ext := path.Ext(name)
	return strings.EqualFold(ext, meta.Ext) && source.KindOf(strings.TrimSuffix(name, ext)) == source.Readable
}

// attachMetas matches a folder's meta files to its images, by exact name and
// then in any letter case.
func (w *walker) attachMetas(in *folder, metas []string, images []*Asset, entries []fs.DirEntry) {
	if len(metas) == 0 {
		return
	}
	exact, folded, present := map[string]*Asset{}, map[string]*Asset{}, map[string]bool{}
	for _, a := range images {
		exact[path.Base(a.Rel)], folded[filename.Fold(path.Base(a.Rel))] = a, a
	}
	for _, entry := range entries {
		present[filename.Fold(entry.Name())] = true
	}
	for _, name := range metas {
		full, image := in.join(name), norm.NFC.String(name[:len(name)-len(meta.Ext)])
		a := exact[image]
		if a == nil {
			a = folded[filename.Fold(image)]
		}
		switch {
		case a != nil && a.Meta != nil:
			w.problems = append(w.problems, diag.Errorf(a.Meta.Path, "it and %s are both meta files of %s; remove one", full, image))
		case a != nil:
			a.Meta = &File{Path: full}
		case !present[filename.Fold(image)]:
			w.notef(full, "it has no image %s beside it; move or rename it with its image, or remove it", image)
		}
	}
}

// MetaFilesIn returns, by the name of each file in a folder, the meta file that
// a scan would give it or the path for a new one.
func MetaFilesIn(dir string) map[string]string {
	entries, _ := os.ReadDir(filepath.Clean(dir))
	var images []*Asset
	var metas []string
	for _, entry := range entries {
		if name := entry.Name(); IsMetaFile(name) {
			metas = append(metas, name)
		} else {
			images = append(images, &Asset{Rel: norm.NFC.String(name), Image: File{Path: filepath.Join(dir, name)}})
		}
	}
	new(walker).attachMetas(&folder{path: dir}, metas, images, entries)
	paths := make(map[string]string, len(images))
	for _, a := range images {
		paths[filepath.Base(a.Image.Path)] = a.MetaPath()
	}
	return paths
}

// noteMisnamedMetas reports settings that were saved as hero.toml or
// hero.png.toml.txt, where they would have no effect.
func (w *walker) noteMisnamedMetas(in *folder, strays []string, images []*Asset) {
	if len(strays) == 0 {
		return
	}
	meant := map[string]*Asset{}
	for _, a := range images {
		name := filename.Fold(path.Base(a.Rel))
		meant[source.Stem(name)+meta.Ext], meant[name+meta.Ext+".txt"] = a, a
	}
	for _, name := range strays {
		a := meant[filename.Fold(name)]
		if a == nil {
			continue
		}
		// A game may keep data of its own under such a name.
		if data, err := disk.Read(in.join(name), limit.SettingsBytes); err == nil {
			if _, err := meta.Parse(data); err == nil {
				w.notef(in.join(name), "it is not read; a meta file has its image's whole name, with the extension, and then %s", meta.Ext)
			}
		}
	}
}
