// Package parse is what the importers of all formats share: the atlas being
// gathered, the files that it links to, and ways to read numbers and XML.
package parse

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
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
var ErrUnknown = errors.New("it is not an atlas that atlaspack reads: its own, TexturePacker or Aseprite JSON, " +
	"a libGDX or Spine .atlas, Starling XML or a cocos plist")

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
	// Polygons says that sprites have outlines tighter than their rectangles.
	Polygons bool
	// ExactPageSizes says that the engine goes by the stated size of a page.
	ExactPageSizes bool
	// Marks counts the frames that tags and slices cover.
	Marks int
	Err   error
}

// NewReader starts on the atlas whose main file has the given name.
func NewReader(fsys fs.FS, name string) *Reader {
	return &Reader{Atlas: &atlas.Atlas{Scale: 1}, FS: fsys, Name: name, Links: []string{path.Base(name)}}
}

// Path returns the name in FS of a file beside the main one.
func (r *Reader) Path(file string) string { return path.Join(path.Dir(r.Name), file) }

// Failf keeps an error, if it is the first.
func (r *Reader) Failf(format string, args ...any) {
	if r.Err == nil {
		r.Err = fmt.Errorf(format, args...)
	}
}

// Locate returns a file that the current one names. Tools write Windows paths,
// absolute ones and those from a web root, so what is not found as written is
// taken to lie beside the metadata.
func (r *Reader) Locate(written string) string {
	folder := path.Dir(r.File)
	written = strings.ReplaceAll(written, `\`, "/")
	file := path.Join(folder, written)
	if _, err := fs.Stat(r.FS, r.Path(file)); err == nil {
		return file
	}
	return path.Join(folder, path.Base(written))
}

// Link queues another file of the same atlas, unless its name is empty.
func (r *Reader) Link(written string) {
	if len(r.Links) > limit.Sprites {
		r.Failf("it has over %d links", limit.Sprites)
	} else if written != "" {
		r.Links = append(r.Links, r.Locate(written))
	}
}

// AddPage adds a page, whose image is by default named like its metadata.
func (r *Reader) AddPage(written string, size image.Point) {
	if len(r.Pages) >= limit.Pages {
		r.Failf("it has over %d pages; split the atlas", limit.Pages)
		return
	}
	file := r.Locate(cmp.Or(written, Stem(r.File)+".png"))
	r.Pages = append(r.Pages, atlas.Page{Size: size, Picture: atlas.Picture{File: file}})
}

// Stem returns a file's name without its folder and extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// CheckCount fails for one sprite more than the limit.
func (r *Reader) CheckCount(n int) bool {
	if n >= limit.Sprites {
		r.Failf("it has over %d sprites; split the atlas", limit.Sprites)
	}
	return r.Err == nil
}

// AddSprite adds a sprite, within the limit.
func (r *Reader) AddSprite(s atlas.Sprite) {
	if r.CheckCount(len(r.Sprites)) {
		r.Sprites = append(Grow(r.Sprites), s)
	}
}

// Grow doubles a full list, where append would add a quarter and copy far more.
func Grow[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list))
}

// Place sets where a sprite lies from its corner and its upright size. A
// negative size stays so, for Validate to refuse.
func Place(s *atlas.Sprite, corner, size image.Point) {
	if s.Rotation != atlas.Upright {
		size.X, size.Y = size.Y, size.X
	}
	s.Rect = image.Rectangle{corner, corner.Add(size)}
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
	return time.Duration(math.Round(min(ms, 2*float64(limit.FrameDuration.Milliseconds())) * float64(time.Millisecond)))
}
