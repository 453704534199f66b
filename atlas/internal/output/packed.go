package output

import (
	"io/fs"
	"iter"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// This file keeps a scan from taking atlaspack's output for art.

// A page is a picture of atlaspack's that a scan came upon.
type page struct {
	name string
	// own says that it belongs to the atlas being built.
	own bool
}

// PackedIn returns a test for the pictures in any folder that atlaspack wrote,
// and for converted copies of them.
func (f *Folder) PackedIn(dir string, entries []fs.DirEntry) func(name string) bool {
	pages, records := f.pagesIn(dir, entries)
	byStem := map[string]page{}
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		byStem[stemOf(name)] = pages[name]
	}
	return func(name string) bool {
		file := filepath.Join(dir, name)
		if found, isPage := pages[name]; isPage {
			if !found.own {
				f.passedOver.pages = append(f.passedOver.pages, file)
			}
			return true
		}
		if manifest.IsFileName(name) {
			return true
		}
		// Once judged, a copy stays one although the page changes.
		isCopy := records.has(name, copyEntry)
		if len(pages) > 0 && !isCopy && !records.has(name, sourceEntry) {
			isCopy = slices.ContainsFunc(beginnings(name), func(stem string) bool {
				original, found := byStem[stem]
				return found && isConverted(file, filepath.Join(dir, original.name))
			})
		}
		if isCopy {
			f.passedOver.copies = append(f.passedOver.copies, file)
		}
		return isCopy
	}
}

// PassedOver returns notes on what [Folder.PackedIn] found, where the user may not expect it.
func (f *Folder) PassedOver() (notes []diag.Diagnostic) {
	if pages := f.passedOver.pages; len(pages) > 0 {
		notes = append(notes, diag.Notef("", "passed over %s, which atlaspack packed earlier", diag.FirstAndRest(pages)))
	}
	if copies := f.passedOver.copies; len(copies) > 0 {
		notes = append(notes, diag.Notef("", "passed over %s, as a copy of the page beside it; move it if it is art", diag.FirstAndRest(copies)))
	}
	return notes
}

// pagesIn returns atlaspack's pictures in a folder, and all the records there as one.
func (f *Folder) pagesIn(dir string, entries []fs.DirEntry) (pages map[string]page, records record) {
	// Opening every image to look for a stamp would be slow, so it is done only
	// beside a file that may be its atlas's metadata.
	described := map[string]bool{}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
			if strings.HasSuffix(name, recordExt) {
				records = records.with(readRecord(filepath.Join(dir, name)))
			}
		case strings.HasSuffix(name, singleFileExt), source.KindOf(name) == source.Other && !endsIn(name, meta.Ext, ".import"):
			described[firstWord(name)] = true
		}
	}
	if records == nil && len(described) == 0 {
		return nil, nil
	}
	var own record
	if f.holds(dir) {
		own, _ = f.earlier()
	}
	records, pages = records.with(own), map[string]page{}
	for _, entry := range entries {
		name, file := entry.Name(), filepath.Join(dir, entry.Name())
		listed := records.has(name, pictureEntry)
		if !listed && (source.KindOf(name) == source.Other || !described[firstWord(name)]) {
			continue
		}
		_, ours := pagefile.FindStamp(disk.Head(file))
		if !ours && listed {
			content, _ := disk.Read(file, limit.FileBytes)
			ours = records.listsProcessed(name, content)
		}
		if ours {
			pages[name] = page{name, own != nil}
		}
	}
	return pages, records
}

// holds reports whether dir is the output folder.
func (f *Folder) holds(dir string) bool { return disk.RealPath(dir) == disk.RealPath(f.Dir) }

// noteNeighbours adds to a record the user's images that are named like its
// pages and lie beside them, as the scan judged them.
func (f *Folder) noteNeighbours(r record, sources iter.Seq2[string, disk.State]) {
	stems := map[string]bool{}
	for name := range r {
		stems[stemOf(name)] = stems[stemOf(name)] || r.has(name, pictureEntry)
	}
	note := func(file string, kind entryKind) {
		dir, name := filepath.Split(file)
		if source.KindOf(name) != source.Other && slices.ContainsFunc(beginnings(name), func(stem string) bool { return stems[stem] }) && f.holds(dir) {
			r.add(name, entry{kind: kind})
		}
	}
	for _, file := range f.passedOver.copies {
		note(file, copyEntry)
	}
	for file := range sources {
		note(file, sourceEntry)
	}
}

const wordBreaks = ".-_@ "

// firstWord returns the start of a name, which all the files of an atlas share.
func firstWord(name string) string {
	if end := strings.IndexAny(name, wordBreaks); end >= 0 {
		return name[:end]
	}
	return name
}

// beginnings returns "game" and "game-fs8" for "game-fs8.png".
func beginnings(name string) (all []string) {
	for i, c := range name {
		if strings.ContainsRune(wordBreaks, c) {
			all = append(all, name[:i])
		}
	}
	return all
}

func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func endsIn(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}
