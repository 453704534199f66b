package output

import (
	"bytes"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/debugimage"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// This file knows output that has no record: that of the first release, or
// any whose record was lost. Pages carry a stamp, and most metadata a mark.

const singleFileExt = ".atlas.png"

// numbering matches what a variant and a page add to the atlas's name.
var numbering = regexp.MustCompile(`^(@[0-9.]+x)?(?:-([0-9]+))?`)

// earlier returns the folder's record, and whether it really has one. If not,
// it returns the record that stamps and marks bear out.
func (f *Folder) earlier() (r record, stored bool) {
	if r := readRecord(f.Path(recordName(f.Name, f.Kind))); r != nil {
		return r, true
	}
	return f.recognise(), false
}

// recognise returns a record of the files in the folder that are known by their
// stamps and marks to be this atlas's.
func (f *Folder) recognise() record {
	r := record{}
	entries, _ := os.ReadDir(f.Dir)
	// others has the pages of atlases with names such as game-1, beside game.
	others := map[string]bool{}
	var texts, folders []string
	for _, entry := range entries {
		name := entry.Name()
		added, ok := strings.CutPrefix(name, f.Name)
		if ok && entry.IsDir() && resourceFolders.MatchString(added) {
			folders = append(folders, name)
		}
		if !ok || entry.IsDir() {
			continue
		}
		mark, stamped := pagefile.FindStamp(disk.Head(f.Path(name)))
		switch {
		case !stamped:
			texts = append(texts, name)
		case mark.Suffix != added:
			others[name] = true
		case strings.HasSuffix(name, debugimage.Ext), f.Kind != Bundles && strings.HasSuffix(name, singleFileExt) == (f.Kind == SingleFile):
			f.claim(r, name, pictureEntry)
		}
	}
	if f.Kind == Pages {
		for _, name := range texts {
			f.recogniseMetadata(r, name, others)
		}
		for _, name := range folders {
			f.recogniseResources(r, name)
		}
	}
	return r
}

// recogniseMetadata claims a file if it is this atlas's metadata, and with it
// the pages that it names, whose stamps an optimiser may have removed.
func (f *Folder) recogniseMetadata(r record, name string, others map[string]bool) {
	numbers := numbering.FindStringSubmatch(name[len(f.Name):])
	variant, numbered := f.Name+numbers[1], f.Name+numbers[0]
	if !slices.ContainsFunc(interop.Formats(), func(format interop.Format) bool { return name == numbered+format.Suffix }) {
		return
	}
	if numbered != f.Name && readRecord(f.Path(recordName(numbered, Pages))) != nil {
		return
	}
	content, _ := disk.Read(f.Path(name), limit.MetadataBytes)
	pages := pagesNamed(content, variant)
	page, marked := interop.Marked(name, content)
	number, _ := strconv.Atoi(numbers[2])
	switch {
	case source.KindOf(stemOf(name)) == source.Readable: // it is named after its page, as Unity's is
		pages = []string{stemOf(name)}
	case path.Ext(name) == ".atlas": // it has no room for a mark
		marked = len(pages) > 0 && (r.has(pages[0], pictureEntry) || f.isExported(name, variant, content))
	case page != number:
		return
	}
	if !marked || len(pages) == 0 || slices.ContainsFunc(pages, func(page string) bool { return others[page] }) {
		return
	}
	f.claim(r, name, textEntry)
	for _, page := range pages {
		f.claim(r, page, pictureEntry)
	}
}

// isExported reports whether a file is, to the letter, what some format would
// write for the atlas that it describes.
func (f *Folder) isExported(name, variant string, content []byte) bool {
	a, err := interop.LoadMetadata(os.DirFS(f.Dir), name)
	return err == nil && slices.ContainsFunc(interop.Formats(), func(format interop.Format) bool {
		if name != variant+format.Suffix {
			return false
		}
		files, _ := interop.Export([]interop.Format{format}, a, variant, nil)
		return len(files) == 1 && bytes.Equal(withLF(content), files[0].Data)
	})
}

// isOnlyMetadata reports whether content must be a template's earlier output,
// which has no mark. Pages are never written without metadata, so it is that if
// ours have no other, and it starts as the new file does.
func isOnlyMetadata(found record, content []byte, file artifact.Artifact) bool {
	for name := range found {
		if found.has(name, textEntry) {
			return false
		}
	}
	_, hasMark := interop.Marked(file.Name, file.Bytes())
	start := func(text []byte) []byte { return text[:min(len(text), 8)] }
	return len(found) > 0 && isText(file) && !hasMark && bytes.Equal(start(withLF(content)), start(withLF(file.Bytes())))
}

// pagesNamed returns the pictures of an atlas that some metadata names, in any syntax.
func pagesNamed(metadata []byte, variant string) (pages []string) {
	pattern := regexp.MustCompile(`(?m)(?:^|["'>(])(` + regexp.QuoteMeta(variant) + `(?:-[0-9]+)?(?:_\w+)?\.(?:png|webp))(?:\r?$|["'<)])`)
	for _, match := range pattern.FindAllSubmatch(metadata, -1) {
		pages = append(pages, string(match[1]))
	}
	return pages
}

// claim adds a file to a record as it is now, unless the record has it.
func (f *Folder) claim(r record, name string, kind entryKind) {
	if r.wrote(name) {
		return
	}
	content, err := disk.Read(f.Path(name), limit.FileBytes)
	if err != nil {
		return
	}
	e := entry{kind: kind, sum: sumOf(kind, content)}
	if kind == pictureEntry {
		e.size, _ = sizeOf(name, content)
	}
	r.add(name, e)
}

// recogniseByExport claims each file that is just what the formats would write
// for an atlas that r has. That finds a template's output, which has no mark,
// and tells a file for each sprite from the user's copies of them.
func (f *Folder) recogniseByExport(r record, formats []interop.Format) {
	done := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(r)) {
		numbers := numbering.FindStringSubmatch(strings.TrimPrefix(name, f.Name))
		variant := f.Name + numbers[1]
		if done[variant] || numbers[2] != "" || r.has(name, pictureEntry) && f.Kind != SingleFile {
			continue
		}
		a, err := interop.LoadMetadata(os.DirFS(f.Dir), name)
		if err != nil {
			continue
		}
		done[variant] = strings.HasSuffix(name, ".atlas.json") // no other format says more
		for _, format := range formats {
			files, _ := interop.Export([]interop.Format{format}, a, variant, os.DirFS(f.Dir))
			for _, file := range files {
				if content, _ := disk.Read(f.Path(file.Name), limit.MetadataBytes); bytes.Equal(withLF(content), withLF(file.Data)) {
					f.claim(r, file.Name, textEntry)
				}
			}
		}
	}
}

// bearsMarkOf reports whether content carries the same stamp or mark as the
// file that would replace it, and so is an earlier build of that file.
func bearsMarkOf(content []byte, file artifact.Artifact) bool {
	if manifest.IsFileName(path.Base(file.Name)) {
		return true // nothing else is named after that checksum
	}
	if !isText(file) {
		mark, stamped := pagefile.FindStamp(content)
		return stamped && strings.EqualFold(mark.Suffix, stampOf(file).Suffix)
	}
	page, marked := interop.Marked(file.Name, content)
	wanted, _ := interop.Marked(file.Name, file.Bytes())
	return marked && page == wanted || file.Role == artifact.Manifest && manifest.IsOurs(content)
}
