package scan

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// mostEntries bounds a walk, which links between folders can make endless in effect.
const mostEntries = 4 * limit.Sprites

// A walker lists the images under a job's inputs.
type walker struct {
	Options
	Result
	ctx context.Context
	// exclusions are those of the input being walked.
	exclusions []exclusion
	// named has the folders of the files that were inputs themselves.
	named    map[string]*folder
	entries  int
	problems []error
}

// A folder is one being walked.
type folder struct {
	// path is as the user would write it, and resolved has no links.
	path, resolved string
	// rel is the slash-separated path from the input, with a final slash unless it is empty.
	rel    string
	parent *folder
	// input is the name of the input folder that it is, or is in.
	input string
	// isPacked tells the images in it that atlaspack wrote.
	isPacked func(name string) bool
}

func (f *folder) join(name string) string { return filepath.Join(f.path, name) }

func (w *walker) walkInput(input string) {
	w.exclusions = exclusions(w.Exclude, input)
	if info, err := os.Lstat(filepath.Clean(input)); err == nil && info.IsDir() {
		w.Watcher.Anchor(input)
	} else {
		w.Watcher.Follow(input)
		w.Watcher.Follow(input + meta.Ext)
	}
	info, err := os.Stat(input)
	switch {
	case err != nil:
		w.problems = append(w.problems, diag.Advise(diag.In(input, err), "check the path"))
	case info.IsDir():
		w.walk(&folder{path: filepath.Clean(input), resolved: disk.RealPath(input), input: InputName(input)})
	case info.Mode().IsRegular():
		w.addNamedFile(input)
	default:
		w.problems = append(w.problems, diag.Errorf(input, "it is not a plain file or a folder; save the image to a file first"))
	}
}

// addNamedFile takes a file from the command line. A shell's * brings in
// strays too, so they are passed over as they are in a folder.
func (w *walker) addNamedFile(input string) {
	dir, name := filepath.Split(input)
	if source.KindOf(name) == source.Other && !source.Recognize(disk.Head(input)) || w.excluded(name) || w.excluded(glob.Clean(input)) {
		return
	}
	if w.named[dir] == nil {
		in := &folder{path: filepath.Clean(dir)}
		entries, _ := os.ReadDir(in.path) // a folder may let its files be read, but not listed
		w.named[dir], in.isPacked = in, w.PackedIn(in.path, entries)
	}
	a := w.addImage(w.named[dir], name)
	if a == nil {
		return
	}
	for _, ext := range []string{meta.Ext, strings.ToUpper(meta.Ext)} {
		if _, err := os.Stat(input + ext); err == nil {
			a.Meta = &File{Path: input + ext}
			break
		}
	}
}

func (w *walker) walk(in *folder) {
	w.Watcher.FollowFolder(in.resolved, mayBeArt)
	entries, err := os.ReadDir(in.path)
	if err != nil {
		w.problems = append(w.problems, diag.In(in.path, err))
		return
	}
	w.entries += len(entries)
	if w.entries > mostEntries || w.ctx.Err() != nil {
		return
	}
	in.isPacked = w.PackedIn(in.path, entries)
	first := len(w.Assets)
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
				folders = append(folders, &folder{path: in.join(name), resolved: resolved, rel: in.rel + name + "/", parent: in, input: in.input})
			}
		case !kind.IsRegular():
		case IsMetaFile(name):
			metas = append(metas, name)
		case source.KindOf(name) != source.Other, path.Ext(name) == "" && source.Recognize(disk.Head(in.join(name))):
			w.addImage(in, name)
		case strings.Contains(strings.ToLower(name), meta.Ext):
			strays = append(strays, name)
		}
	}
	w.noteMisnamedMetas(in, strays, w.Assets[first:])
	w.attachMetas(in, metas, w.Assets[first:], entries)
	for _, sub := range folders {
		w.walk(sub)
	}
}

// resolve returns the type of what an entry leads to, and a folder's real path.
// A broken link is a fault whatever its name, since it may have led to a folder of art.
func (w *walker) resolve(in *folder, entry fs.DirEntry) (kind fs.FileMode, resolved string) {
	if entry.IsDir() {
		return fs.ModeDir, filepath.Join(in.resolved, entry.Name())
	}
	if entry.Type().IsRegular() {
		return 0, ""
	}
	link := in.join(entry.Name())
	w.Watcher.Follow(link)
	info, err := os.Stat(link)
	if err != nil {
		target, _ := os.Readlink(link)
		w.problems = append(w.problems, diag.Errorf(link, "it is a link to %s, which cannot be reached (%w); restore that, or remove or exclude the link",
			target, errors.Unwrap(err)))
		return fs.ModeSymlink, ""
	}
	return info.Mode(), disk.RealPath(link)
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
func (w *walker) addImage(in *folder, name string) *Asset {
	if in.isPacked(name) {
		return nil
	}
	full := in.join(name)
	if source.KindOf(name) == source.Unreadable {
		w.Unreadable = append(w.Unreadable, full)
		return nil
	}
	a := &Asset{Rel: norm.NFC.String(in.rel + name), Image: File{Path: full}, input: in.input}
	w.Assets = append(w.Assets, a)
	return a
}

// mayBeArt reports whether a scan of its folder would look at a file, or would
// have before the file went.
func mayBeArt(file string, gone bool) bool {
	switch name := filepath.Base(file); {
	case strings.HasPrefix(name, "."):
		return false
	case source.KindOf(name) == source.Readable, IsMetaFile(name):
		return true
	case filepath.Ext(name) == "" && (gone || source.Recognize(disk.Head(file))):
		return true
	}
	info, err := os.Stat(file)
	return err == nil && info.IsDir()
}
