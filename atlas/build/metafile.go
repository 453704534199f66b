package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

func isMetaFile(name string) bool {
	ext := path.Ext(name)
	return strings.EqualFold(ext, meta.Ext) && source.KindOf(strings.TrimSuffix(name, ext)) == source.Readable
}

// attachMetas matches a folder's meta files to its images, by exact name and
// then in any letter case.
func (w *walker) attachMetas(in *folder, metas []string, images []*asset, entries []fs.DirEntry) {
	if len(metas) == 0 {
		return
	}
	exact, folded, present := map[string]*asset{}, map[string]*asset{}, map[string]bool{}
	for _, a := range images {
		exact[path.Base(a.rel)], folded[fold(path.Base(a.rel))] = a, a
	}
	for _, entry := range entries {
		present[fold(entry.Name())] = true
	}
	for _, name := range metas {
		full, image := in.join(name), norm.NFC.String(name[:len(name)-len(meta.Ext)])
		a := exact[image]
		if a == nil {
			a = folded[fold(image)]
		}
		switch {
		case a != nil && a.meta != nil:
			w.problems = append(w.problems, fmt.Errorf("%s and %s are both meta files of %s; remove one", a.meta.path, full, image))
		case a != nil:
			a.meta = &file{path: full}
		case !present[fold(image)]:
			w.notef("%s has no image %s beside it; move or rename it with its image, or remove it", full, image)
		}
	}
}

// metaFileOf returns the meta file that a scan would give an image, or the
// path for a new one.
func metaFileOf(image string) string {
	dir, name := filepath.Split(image)
	entries, _ := os.ReadDir(filepath.Clean(dir))
	var images []*asset
	var metas []string
	own := &asset{}
	for _, entry := range entries {
		if isMetaFile(entry.Name()) {
			metas = append(metas, entry.Name())
		} else if images = append(images, &asset{rel: norm.NFC.String(entry.Name())}); entry.Name() == name {
			own = images[len(images)-1]
		}
	}
	(&walker{builder: &builder{}}).attachMetas(&folder{path: dir}, metas, images, entries)
	if own.meta == nil {
		return image + meta.Ext
	}
	return own.meta.path
}

// writeMeta follows a link to its file. It waits for the disk only where there
// is something to lose, since that takes milliseconds a file.
func writeMeta(path string, data []byte) error {
	if _, err := os.Stat(path); err == nil {
		return safefile.Write(realPath(path), data)
	}
	staged, err := safefile.Stage(path, data)
	if err != nil {
		return err
	}
	return staged.Commit()
}

// noteMisnamedMetas reports settings that were saved as hero.toml or
// hero.png.toml.txt, where they would have no effect.
func (w *walker) noteMisnamedMetas(in *folder, strays []string, images []*asset) {
	if len(strays) == 0 {
		return
	}
	meant := map[string]*asset{}
	for _, a := range images {
		name := fold(path.Base(a.rel))
		meant[source.Stem(name)+meta.Ext], meant[name+meta.Ext+".txt"] = a, a
	}
	for _, name := range strays {
		a := meant[fold(name)]
		if a == nil {
			continue
		}
		// A game may keep data of its own under such a name.
		if data, err := readFile(in.join(name), limit.SettingsBytes); err == nil {
			if _, err := meta.Parse(data); err == nil {
				w.notef("%s is not read; a meta file has its image's whole name, with the extension, and then %s", in.join(name), meta.Ext)
			}
		}
	}
}

// readMeta returns an image's meta file and what it says. The file need not exist.
func readMeta(path string) ([]byte, meta.File, error) {
	data, err := readFile(path, limit.SettingsBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, meta.File{}, err
	}
	parsed, err := meta.Parse(data)
	if err != nil {
		return nil, meta.File{}, fileError(path, err)
	}
	return data, parsed, nil
}
