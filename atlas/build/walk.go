package build

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// mostEntries bounds a walk, which links between folders can make endless in effect.
const mostEntries = 4 * limit.Sprites

// A walker lists the images under a job's inputs.
type walker struct {
	*builder
	ctx      context.Context
	exclude  []string
	outDir   string // without links
	entries  int
	assets   []*asset
	problems []error
	// amongPages says that the job names no output, and that the folder being
	// listed may be another job's.
	amongPages bool
}

// A folder is one being walked.
type folder struct {
	// path is as the user would write it, and resolved has no links.
	path, resolved string
	// rel is the slash-separated path from the input, with a final slash unless it is empty.
	rel    string
	parent *folder
}

// join is [filepath.Join] for a path that is already clean, and so spares cleaning it for each file.
func (f *folder) join(name string) string {
	switch {
	case f.path == "." || f.path == "":
		return name
	case os.IsPathSeparator(f.path[len(f.path)-1]):
		return f.path + name
	}
	return f.path + string(filepath.Separator) + name
}

func (w *walker) walkInput(input string) {
	info, err := os.Stat(input)
	switch {
	case err != nil:
		w.problems = append(w.problems, fmt.Errorf("%w; check the path", fileError(input, err)))
	case info.IsDir():
		w.walk(&folder{path: filepath.Clean(input), resolved: realPath(input)})
	default:
		w.addNamedFile(input)
	}
}

// addNamedFile takes a file from the command line. A shell's * brings in
// strays too, so they are passed over as they are in a folder.
func (w *walker) addNamedFile(input string) {
	dir, name := filepath.Split(input)
	in := &folder{path: filepath.Clean(dir), resolved: realPath(dir)}
	if source.KindOf(name) == source.Other && !source.Recognize(readHead(input)) || w.excluded(name) {
		return
	}
	a := w.addImage(in, name)
	if a == nil {
		return
	}
	for _, ext := range []string{meta.Ext, strings.ToUpper(meta.Ext)} {
		if _, err := os.Stat(input + ext); err == nil {
			a.meta = &file{path: input + ext}
			break
		}
	}
}

func (w *walker) walk(in *folder) {
	w.job.watcher.followFolder(in.resolved)
	entries, err := os.ReadDir(in.path)
	if err != nil {
		w.problems = append(w.problems, fileError(in.path, err))
		return
	}
	if w.entries += len(entries); w.entries > mostEntries || w.ctx.Err() != nil {
		return
	}
	w.amongPages = w.job.Mode == InMemory && w.job.Output == "" && slices.ContainsFunc(entries, isMetadata)
	first := len(w.assets)
	var metas []string
	var folders []*folder
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || w.excluded(in.rel+name) {
			continue
		}
		switch kind, resolved := w.resolve(in, entry); {
		case kind.IsDir():
			if !in.within(resolved) {
				folders = append(folders, &folder{in.join(name), resolved, in.rel + name + "/", in})
			}
		case !kind.IsRegular():
		case isMetaFile(name):
			metas = append(metas, name)
		case source.KindOf(name) != source.Other, path.Ext(name) == "" && source.Recognize(readHead(in.join(name))):
			w.addImage(in, name)
		}
	}
	w.attachMetas(in, metas, w.assets[first:], entries)
	for _, sub := range folders {
		w.walk(sub)
	}
}

// resolve returns the type of what an entry leads to, and a folder's real path.
// A broken link counts as a file, so that one to an image is reported.
func (w *walker) resolve(in *folder, entry fs.DirEntry) (kind fs.FileMode, resolved string) {
	if entry.IsDir() {
		return fs.ModeDir, filepath.Join(in.resolved, entry.Name())
	}
	if entry.Type().IsRegular() {
		return 0, ""
	}
	link := in.join(entry.Name())
	w.job.watcher.Follow(link)
	info, err := os.Stat(link)
	if err != nil {
		return 0, ""
	}
	return info.Mode(), realPath(link)
}

// within reports whether the walk came here through the given real folder or
// one inside it, so that entering it would loop.
func (f *folder) within(resolved string) bool {
	prefix := strings.TrimSuffix(resolved, string(filepath.Separator)) + string(filepath.Separator)
	for ; f != nil; f = f.parent {
		if f.resolved == resolved || strings.HasPrefix(f.resolved, prefix) {
			return true
		}
	}
	return false
}

// addImage returns nil for art that cannot be read, and for atlaspack's own output.
func (w *walker) addImage(in *folder, name string) *asset {
	full := in.join(name)
	if source.KindOf(name) == source.Unreadable {
		w.result.Unreadable = append(w.result.Unreadable, full)
		return nil
	}
	if in.resolved == w.outDir && w.isOutput(name) || manifest.IsFileName(name) {
		return nil
	}
	if w.amongPages {
		if _, stamped := pngchunk.FindStamp(readHead(full)); stamped {
			return nil
		}
	}
	a := &asset{rel: norm.NFC.String(in.rel + name), image: file{path: full}}
	w.assets = append(w.assets, a)
	return a
}

func isMetadata(entry fs.DirEntry) bool {
	return strings.Contains(entry.Name(), ".atlas") || slices.Contains([]string{".json", ".xml", ".plist"}, path.Ext(entry.Name()))
}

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

// excluded matches in any letter case, with or without the extension. A glob
// with no slash matches a name at any depth.
func (w *walker) excluded(rel string) bool {
	if len(w.exclude) == 0 {
		return false
	}
	rel = fold(rel)
	return slices.ContainsFunc(w.exclude, func(glob string) bool {
		target := rel
		if !strings.Contains(glob, "/") {
			target = path.Base(rel)
		}
		return doublestar.MatchUnvalidated(glob, target) || doublestar.MatchUnvalidated(glob, source.Stem(target))
	})
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// cleanGlob takes a glob as people type paths.
func cleanGlob(glob string) string {
	return strings.Trim(strings.TrimPrefix(norm.NFC.String(strings.ReplaceAll(glob, `\`, "/")), "./"), "/")
}

// realPath returns an absolute path, without links if it exists.
func realPath(name string) string {
	abs, _ := filepath.Abs(name)
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	return abs
}
