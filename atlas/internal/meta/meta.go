// Package meta reads and edits the optional settings file beside an image, and
// holds the strict TOML reader that the project file shares.
package meta

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas"
)

// Ext is added to an image's whole name: hero.png.toml.
const Ext = ".toml"

const newestVersion = 1

// A File is the content of a meta file.
type File struct {
	// Version is 0 when the file states none.
	Version int    `toml:"version"`
	ID      string `toml:"id"`
	Import
	Boxes      []Box       `toml:"box"`
	Animations []Animation `toml:"animation"`
}

// A Box is a named rectangle: x, y, width and height in source pixels.
type Box struct {
	Name string  `toml:"name"`
	Rect *[4]int `toml:"rect"`
	// Frame is the one frame of its file that it is on, counted from 0. If it is
	// nil, the box is on every frame that has none of its own.
	Frame *int `toml:"frame"`
}

// Parse reads and checks a meta file, which may be empty.
func Parse(data []byte) (File, error) {
	var f File
	if err := CheckVersion(data, newestVersion); err != nil {
		return File{}, err
	}
	if err := Unmarshal(data, &f); err != nil {
		return File{}, err
	}
	if err := f.check(); err != nil {
		return File{}, AtItsKey(err, data)
	}
	return f, nil
}

func (f File) check() error {
	if strings.ContainsFunc(f.ID, unicode.IsControl) {
		return errors.New(`"id" must be text on one line`)
	}
	for i, box := range f.Boxes {
		if r := box.Rect; r == nil || min(r[2], r[3]) < 0 || slices.Max(r[:]) > math.MaxInt32 || slices.Min(r[:]) < math.MinInt32 {
			return fmt.Errorf(`box %d (%q): "rect" must be [x, y, width, height] in pixels, with no size negative`, i+1, box.Name)
		}
		if box.Frame != nil && *box.Frame < 0 {
			return fmt.Errorf(`box %d (%q): "frame" must be 0 or more`, i+1, box.Name)
		}
	}
	for _, animation := range f.Animations {
		if err := animation.check(); err != nil {
			return err
		}
	}
	return f.Check()
}

// BoxesOn returns the indexes in Boxes of those that a frame has.
func (f File) BoxesOn(frame int) []int {
	var own, common []int
	for i, box := range f.Boxes {
		if box.Frame == nil {
			common = append(common, i)
		} else if *box.Frame == frame {
			own = append(own, i)
		}
	}
	if own != nil {
		return own
	}
	return common
}

// AtlasBoxes returns a frame's boxes in the atlas's form.
func (f File) AtlasBoxes(frame int) []atlas.Box {
	var boxes []atlas.Box
	for _, i := range f.BoxesOn(frame) {
		box := f.Boxes[i]
		r := box.Rect
		boxes = append(boxes, atlas.Box{Name: box.Name, Rect: image.Rect(r[0], r[1], r[0]+r[2], r[1]+r[3])})
	}
	return boxes
}

// BoxesOf is the reverse of [File.AtlasBoxes].
func BoxesOf(boxes []atlas.Box) []Box {
	var out []Box
	for _, box := range boxes {
		r := box.Rect
		out = append(out, Box{Name: box.Name, Rect: &[4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()}})
	}
	return out
}

// NewID returns 32 random hex digits.
func NewID() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // never fails
	return hex.EncodeToString(id[:])
}
