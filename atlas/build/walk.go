package build

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

// mostEntries bounds a walk, which links between folders can make endless in effect.
const mostEntries = 4 * limit.Sprites

// A walker lists the images under a job's inputs.
type walker struct {
	*builder
	ctx      context.Context
	exclude  []exclusion // for the input being walked
	outDir   string      // without links
	entries  int
	assets   []*asset
	problems []error
	// otherPages are those of atlases outside the output folder.
	otherPages []string
}

// A folder is one being walked.
type folder struct {
	// path is as the user would write it, and resolved has no links.
	path, resolved string
	// rel is the slash-separated path from the input, with a final slash unless it is empty.
	rel    string
	parent *folder
	// atlases has the [firstWord] of each file in it that may be an atlas's metadata.
	atlases map[string]bool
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
	w.exclude = exclusions(w.job.Exclude, input)
	info, err := os.Stat(input)
	switch {
	case err != nil:
		w.problems = append(w.problems, fmt.Errorf("%w; check the path", fileError(input, err)))
	case info.IsDir():
		w.walk(&folder{path: filepath.Clean(input), resolved: realPath(input)})
	case info.Mode().IsRegular():
		w.addNamedFile(input)
	default:
		w.problems = append(w.problems, fmt.Errorf("%s is not a plain file or a folder; save the image to a file first", input))
	}
}

// addNamedFile takes a file from the command line. A shell's * brings in
// strays too, so they are passed over as they are in a folder.
func (w *walker) addNamedFile(input string) {
	dir, name := filepath.Split(input)
	in := &folder{path: filepath.Clean(dir), resolved: realPath(dir)}
	if source.KindOf(name) == source.Other && !source.Recognize(readHead(input)) || w.excluded(name) || w.excluded(glob.Clean(input)) {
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
	in.atlases = atlasesAmong(entries)
	first := len(w.assets)
	var metas, strays []string
	var folders []*folder
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || w.excluded(in.rel+name) {
			continue
		}
		switch kind, resolved := w.resolve(in, entry); {
		case kind.IsDir():
			if !in.within(resolved) {
				folders = append(folders, &folder{path: in.join(name), resolved: resolved, rel: in.rel + name + "/", parent: in})
			}
		case !kind.IsRegular():
		case isMetaFile(name):
			metas = append(metas, name)
		case source.KindOf(name) != source.Other, path.Ext(name) == "" && source.Recognize(readHead(in.join(name))):
			w.addImage(in, name)
		case strings.Contains(strings.ToLower(name), meta.Ext):
			strays = append(strays, name)
		}
	}
	w.noteMisnamedMetas(in, strays, w.assets[first:])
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
	if len(in.atlases) > 0 && isPNG(name) && in.atlases[firstWord(name)] {
		if _, stamped := stamp.InPNG(readHead(full)); stamped {
			w.otherPages = append(w.otherPages, full)
			return nil
		}
	}
	a := &asset{rel: norm.NFC.String(in.rel + name), image: file{path: full}}
	w.assets = append(w.assets, a)
	return a
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// realPath returns an absolute path, without links if it exists.
func realPath(name string) string {
	abs, _ := filepath.Abs(name)
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	return abs
}
