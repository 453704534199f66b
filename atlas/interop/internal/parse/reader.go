// Package parse is what the importers of all formats share: the atlas being
// gathered, the files that it links to, and ways to read numbers and XML.
package parse

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// An Importer is the reading half of a format.
type Importer struct {
	// Kind names the family of formats for people.
	Kind string
	// Recognizes reports whether text, which starts with no space and is not
	// empty, is in the format.
	Recognizes func(start []byte) bool
	// Read adds a file's pages, sprites and animations to r.
	Read func(r *Reader, data []byte) error
}

// Native is the [Reader.Kind] of atlaspack's own files, which package atlas reads.
const Native = "native"

// ErrUnknown is the error for a file that no importer reads.
var ErrUnknown = errors.New("it is not an atlas that atlaspack reads: its own, " +
	"JSON from TexturePacker, Aseprite, Animate, Egret or DragonBones, a libGDX or Spine .atlas, Starling or TexturePacker XML, or a cocos plist")

// A Reader gathers an atlas from its metadata files. Its methods keep the
// first error in Err, and do no harm after it.
type Reader struct {
	*atlas.Atlas
	// FS holds the atlas, and Name is its main file there.
	FS   fs.FS
	Name string
	Kind string
	// File is the one being parsed, and Links are all those to parse, from the
	// folder of the main one.
	File  string
	Links []string
	// ExactPageSizes says that the engine goes by the stated size of a page.
	ExactPageSizes bool
	// Generated says that atlaspack wrote the file, so its page names are sure.
	Generated bool
	// Namesakes has, by page, a picture that is named like the page's metadata
	// although that names another. PagesByName says that games load that one.
	Namesakes   map[int]string
	PagesByName bool
	// LastNameWins says which of several sprites of one name the engine draws.
	LastNameWins bool
	// Marks counts the frames that tags and slices cover.
	Marks int
	Err   error

	notes []note
	// flaw receives the first one while a sprite is being tried. FirstFlaw is of the whole atlas.
	flaw      *error
	firstFlaw error
	holders   map[string]holder
	// listings has each folder's files by their names in lower case.
	listings map[string]map[string]string
	// pagesFrom is the file that named the newest page.
	pagesFrom string
	outlines  []outline
	// parts and spent count what polygons have come to.
	parts, spent int
}

// NewReader starts on the atlas whose main file has the given name.
func NewReader(fsys fs.FS, name string) *Reader {
	return &Reader{
		Atlas: &atlas.Atlas{Scale: 1}, FS: fsys, Name: name, Links: []string{path.Base(name)},
		Namesakes: map[int]string{}, holders: map[string]holder{}, listings: map[string]map[string]string{},
	}
}

// Failf keeps an error, if it is the first.
func (r *Reader) Failf(format string, args ...any) {
	if r.Err == nil {
		r.Err = fmt.Errorf(format, args...)
	}
}

// CheckCount fails for one sprite more than the limit.
func (r *Reader) CheckCount(n int) bool {
	if n >= limit.Sprites {
		r.Failf("it has over %d sprites; split the atlas", limit.Sprites)
	}
	return r.Err == nil
}

// Grow doubles a full list, where append would add a quarter and copy far more.
func Grow[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list))
}

// SetScale passes over a scale that is not stated.
func (r *Reader) SetScale(scale float64) {
	if scale > 0 {
		r.Scale = scale
	}
}

// FrameDuration returns the default for a time that is not stated.
func FrameDuration(ms float64) time.Duration {
	if ms <= 0 {
		return atlas.DefaultFrameDuration
	}
	return time.Duration(math.Round(min(max(ms, 0.001), float64(limit.FrameDuration.Milliseconds())) * float64(time.Millisecond)))
}
