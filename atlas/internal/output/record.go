package output

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

const (
	recordExt  = ".atlaspack"
	recordHead = "# The files that atlaspack wrote here. It replaces or removes no others.\n" +
		"# Commit this file if you commit them.\nversion 1\n"
)

// A record lists what one atlas wrote. It is the same on every machine, and
// docs/file-formats.md describes it.
//
// A name may have several entries. A build lists both the old and the new ones
// while it is under way, and a merge conflict leaves both sides'.
type record map[string][]entry

// An entry is one line of a record.
type entry struct {
	kind entryKind
	// sum is that of the content, with any CRLF in text taken as LF.
	sum string
	// size is a picture's.
	size image.Point
}

type entryKind string

const (
	pictureEntry entryKind = "picture"
	textEntry    entryKind = "text"
	// A keptEntry is text in a format that the last build was not asked for. It
	// stays until a page changes or a sprite moves, so that two commands can share them.
	keptEntry entryKind = "kept"
	// A formatEntry names a format that the last build was asked for, and no
	// file. Its sum is that of the layout.
	formatEntry entryKind = "format"
	// A projectEntry names the project file that alone gave those formats.
	projectEntry entryKind = "project"
	// These two are the user's images that are named like a page beside them.
	copyEntry   entryKind = "copy"
	sourceEntry entryKind = "source"
)

var entryKinds = []entryKind{pictureEntry, textEntry, keptEntry, formatEntry, projectEntry, copyEntry, sourceEntry}

// recordName is hidden, so that engines neither import nor ship the file.
func recordName(atlasName string, kind Kind) string {
	switch kind {
	case Bundles:
		return recordExt
	case SingleFile:
		atlasName += singleFileExt
	}
	return "." + atlasName + recordExt
}

// readRecord returns nil if there is no record at path.
func readRecord(path string) record {
	data, err := disk.Read(path, limit.MetadataBytes)
	if err != nil {
		return nil
	}
	return parseRecord(data)
}

// parseRecord passes over the lines that it cannot read, and names that lead
// out of the folder. That can only leave a file unclaimed.
func parseRecord(data []byte) (r record) {
	for line := range strings.Lines(string(data)) {
		kind, rest, _ := strings.Cut(line, " ")
		quoted, _ := strconv.QuotedPrefix(rest)
		name, err := strconv.Unquote(quoted)
		e := entry{kind: entryKind(kind)}
		if err != nil || !slices.Contains(entryKinds, e.kind) || !fs.ValidPath(name) || !filepath.IsLocal(name) {
			continue
		}
		sum, size, _ := strings.Cut(strings.TrimSpace(rest[len(quoted):]), " ")
		width, height, _ := strings.Cut(size, "x")
		e.sum = sum
		e.size.X, _ = strconv.Atoi(width)
		e.size.Y, _ = strconv.Atoi(height)
		if r == nil {
			r = record{}
		}
		r.add(name, e)
	}
	return r
}

func (r record) add(name string, e entry) {
	if !slices.Contains(r[name], e) {
		r[name] = append(r[name], e)
	}
}

// has reports whether name has an entry of one of the kinds.
func (r record) has(name string, kinds ...entryKind) bool {
	return slices.ContainsFunc(r[name], func(e entry) bool { return slices.Contains(kinds, e.kind) })
}

// wrote reports whether the record lists name as a file of ours.
func (r record) wrote(name string) bool { return r.has(name, pictureEntry, textEntry, keptEntry) }

// lists reports whether the record has name with this very content.
func (r record) lists(name string, content []byte) bool {
	return slices.ContainsFunc(r[name], func(e entry) bool { return e.sum == sumOf(e.kind, content) })
}

// listsProcessed reports whether content can be what a tool has made of the
// picture that the record has under name: one of the same size, or a damaged file.
func (r record) listsProcessed(name string, content []byte) bool {
	if !r.has(name, pictureEntry) {
		return false
	}
	size, isPicture := sizeOf(name, content)
	return !isPicture || slices.ContainsFunc(r[name], func(e entry) bool { return e.size == size })
}

// with returns the entries of both records.
func (r record) with(other record) record {
	both := record{}
	for _, from := range []record{r, other} {
		for name, entries := range from {
			for _, e := range entries {
				both.add(name, e)
			}
		}
	}
	return both
}

func (r record) marshal() []byte {
	var lines []string
	for name, entries := range r {
		for _, e := range entries {
			line := strings.TrimSpace(fmt.Sprintf("%s %q %s", e.kind, name, e.sum))
			if e.kind == pictureEntry {
				line += fmt.Sprintf(" %dx%d", e.size.X, e.size.Y)
			}
			lines = append(lines, line+"\n")
		}
	}
	slices.Sort(lines)
	return []byte(recordHead + strings.Join(lines, ""))
}

// entryOf returns the entry for a file that a build made.
func entryOf(file artifact.Artifact) entry {
	if isText(file) {
		return entry{kind: textEntry, sum: sumOf(textEntry, file.Bytes())}
	}
	size, _ := pagefile.Size(file.Head(stamp.HeadBytes))
	return entry{pictureEntry, shortSum(file.Sum()), size}
}

func isText(file artifact.Artifact) bool {
	return file.Role == artifact.Metadata || file.Role == artifact.Manifest
}

func sumOf(kind entryKind, content []byte) string {
	if kind != pictureEntry {
		content = withLF(content)
	}
	return shortSum(cache.Hash(content))
}

func shortSum(sum [16]byte) string { return hex.EncodeToString(sum[:8]) }

// withLF undoes what git does to text on Windows.
func withLF(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
