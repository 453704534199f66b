// Package dynamic is an atlas for images made while a program runs, such as
// glyphs and avatars. It has one page, which grows as needed, and an image
// stays where it was put until it is removed.
//
// The package makes no GL calls. Any number of textures can mirror an atlas,
// each by keeping its own [Version] and asking what changed since.
package dynamic

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// Gutter is how many pixels around each image repeat its edge, so that a
// linear filter never reads a neighbour.
const Gutter = 1

const (
	defaultSize    = 256
	defaultMaxSize = 4096
)

var (
	// ErrFull is wrapped by the error for an image that would fit if others
	// were removed.
	ErrFull = errors.New("the dynamic atlas is full")
	// ErrBadHandle is wrapped by the error for a handle that is zero, stale
	// or another atlas's.
	ErrBadHandle = errors.New("bad image handle")

	errZero    = fmt.Errorf("%w: it is the zero Handle; use the one that Add returned", ErrBadHandle)
	errForeign = fmt.Errorf("%w: it belongs to another atlas", ErrBadHandle)
	errStale   = fmt.Errorf("%w: its image has been removed", ErrBadHandle)
)

// Options are the settings of an [Atlas]. A zero field takes its default.
type Options struct {
	// Size is the side of the page at first: 256, or MaxSize if that is less.
	Size int
	// MaxSize is the side that the page may grow to: 4096, or Size if that is more.
	MaxSize int
}

// An Atlas holds images on one page. It is not safe for concurrent use.
type Atlas struct {
	page    *image.NRGBA
	maxSize int
	space   shelves
	journal journal

	slots   []slot
	vacant  []int // slots to use again
	retired []int // slots removed under a hold, which still own their space
	holds   int
}

type slot struct {
	cell  image.Rectangle // with the gutter
	stamp Version         // of the Add; 0 once removed
}

// A Handle names an image of one atlas until the image is removed. Handles
// are comparable, and no two calls of [Atlas.Add] return equal ones.
type Handle struct {
	atlas *Atlas
	index int
	stamp Version
}

// Index returns a small number for tables kept beside the atlas. No two live
// images share one, but a removed image's is given out again.
func (h Handle) Index() int { return h.index }

// New returns an empty atlas. The options may be nil.
func New(options *Options) (*Atlas, error) {
	o := cmp.Or(options, &Options{})
	maxSize := cmp.Or(o.MaxSize, max(defaultMaxSize, o.Size))
	size := cmp.Or(o.Size, min(defaultSize, maxSize))
	if size < 1 || size > maxSize || maxSize > limit.PageSide {
		return nil, fmt.Errorf("a dynamic atlas needs 1 ≤ Size ≤ MaxSize ≤ %d, and they are %d and %d", limit.PageSide, size, maxSize)
	}
	a := &Atlas{page: &image.NRGBA{}, maxSize: maxSize}
	a.space.grow(image.Pt(size, size))
	a.fitPage()
	return a, nil
}

// Add copies m onto the page. If it fails, the atlas is as it was.
// An [image.Alpha] becomes white, ready to be tinted.
func (a *Atlas) Add(m image.Image) (Handle, error) {
	if m == nil || m.Bounds().Empty() {
		return Handle{}, errors.New("the image holds no pixels")
	}
	size := m.Bounds().Size()
	if most := a.maxSize - 2*Gutter; min(size.X, size.Y) < 1 || max(size.X, size.Y) > most {
		return Handle{}, fmt.Errorf("a %d×%d image is over the %d a side that this dynamic atlas takes; scale it down or raise MaxSize",
			size.X, size.Y, most)
	}
	cell, ok := a.space.place(size.Add(image.Pt(2*Gutter, 2*Gutter)), a.maxSize)
	if !ok {
		return Handle{}, fmt.Errorf("%w: no room for %d×%d beside %d images; remove some or raise MaxSize from %d",
			ErrFull, size.X, size.Y, a.Len(), a.maxSize)
	}
	a.fitPage()
	paint(a.page, cell, m)

	index := len(a.slots)
	if last := len(a.vacant) - 1; last >= 0 {
		index, a.vacant = a.vacant[last], a.vacant[:last]
	} else {
		a.slots = append(a.slots, slot{})
	}
	a.slots[index] = slot{cell, a.journal.record(cell)}
	return Handle{a, index, a.slots[index].stamp}, nil
}

// Remove makes h stale and frees its space.
func (a *Atlas) Remove(h Handle) error {
	if _, err := a.Rect(h); err != nil {
		return err
	}
	a.slots[h.index].stamp = 0
	a.retired = append(a.retired, h.index)
	a.reclaim()
	return nil
}

// Rect returns where h's image lies on the page, without its gutter.
func (a *Atlas) Rect(h Handle) (image.Rectangle, error) {
	switch {
	case h.atlas == nil:
		return image.Rectangle{}, errZero
	case h.atlas != a:
		return image.Rectangle{}, errForeign
	case a.slots[h.index].stamp != h.stamp:
		return image.Rectangle{}, errStale
	}
	return a.slots[h.index].cell.Inset(Gutter), nil
}

// Len returns the number of images.
func (a *Atlas) Len() int { return len(a.slots) - len(a.vacant) - len(a.retired) }

// Page returns the pixels, in straight alpha, for reading. [Atlas.Add] replaces
// the page with a larger one when it needs room.
func (a *Atlas) Page() *image.NRGBA { return a.page }

// Hold keeps the space and index of removed images from reuse until the
// matching [Atlas.Release]. A renderer holds the atlas while it has sprites
// queued, so that they cannot come to show another image. Holds nest.
func (a *Atlas) Hold() { a.holds++ }

// Release ends a [Atlas.Hold]. Without one it does nothing.
func (a *Atlas) Release() {
	a.holds = max(a.holds-1, 0)
	a.reclaim()
}

func (a *Atlas) reclaim() {
	if a.holds > 0 {
		return
	}
	for _, index := range a.retired {
		a.space.free(a.slots[index].cell)
	}
	a.vacant = append(a.vacant, a.retired...)
	a.retired = a.retired[:0]
}
