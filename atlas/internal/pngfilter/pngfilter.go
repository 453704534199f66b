// Package pngfilter applies and undoes the row filters of PNG.
//
// A filter stores each byte as its difference from a prediction, made from the
// same byte of the pixels to the left, above, and above left (the corner).
// Vector code does what it can of a row and returns how far it got; the
// portable code here finishes the row.
package pngfilter

import "bytes"

// A Filter is the byte that starts a stored row.
type Filter byte

// The filters.
const (
	None Filter = iota
	Sub
	Up
	Average
	Paeth
)

// UsesRowAbove reports whether a row under f depends on the row before it.
func (f Filter) UsesRowAbove() bool { return f > Sub }

// rgba is the bytes in a pixel of the rows that [Filter.Apply] takes.
const rgba = 4

// Apply stores in dst a row of 8-bit RGBA pixels, filtered. Above is the row
// before it. No slice may be shorter than row, and dst overlaps no other.
func (f Filter) Apply(dst, row, above []byte) {
	dst, above = dst[:len(row)], above[:len(row)]
	if f == None {
		copy(dst, row)
		return
	}
	for i := range rgba {
		dst[i] = row[i] - f.predictFirst(above[i])
	}
	f.applyFrom(f.applyVector(dst, row, above), dst, row, above)
}

func (f Filter) applyFrom(start int, dst, row, above []byte) {
	dst, row, above, left, corner := dst[start:], row[start:], above[start:], row[start-rgba:], above[start-rgba:]
	row, above, left, corner = row[:len(dst)], above[:len(dst)], left[:len(dst)], corner[:len(dst)]
	switch f {
	case Sub:
		for i := range dst {
			dst[i] = row[i] - left[i]
		}
	case Up:
		for i := range dst {
			dst[i] = row[i] - above[i]
		}
	case Average:
		for i := range dst {
			dst[i] = row[i] - average(left[i], above[i])
		}
	case Paeth:
		for i := range dst {
			dst[i] = row[i] - paeth(left[i], above[i], corner[i])
		}
	}
}

// Undo stores in dst the row that was filtered to src, whose pixels take step
// bytes, from 1 to 8. Above is the row before it. No slice may be shorter than
// src, and dst overlaps no other.
func (f Filter) Undo(dst, src, above []byte, step int) {
	dst, above = dst[:len(src)], above[:len(src)]
	if f == None {
		copy(dst, src)
		return
	}
	for i := range step {
		dst[i] = src[i] + f.predictFirst(above[i])
	}
	if f == Paeth {
		undoPaeth(dst, src, above, step)
	} else {
		f.undoRest(step, dst, src, above, step)
	}
}

// undoPaeth restores all but the first pixel, and saves the work for a sprite's
// clear margins. Where the left pixel equals the corner, Paeth predicts the one
// above, so zeros that follow such a pixel are a copy of the row above.
func undoPaeth(dst, src, above []byte, step int) {
	const stride = 48 // whole pixels at any step
	var zeros [stride]byte
	start, end := 0, len(src)
	for start+stride <= end && [stride]byte(src[start:]) == zeros {
		start += stride
	}
	for start+stride < end && [stride]byte(src[end-stride:]) == zeros {
		end -= stride
	}
	copy(dst[:start], above)
	for start = max(start, step); start < len(src); start, end = end, end+stride {
		Paeth.undoRest(start, dst[:end], src, above, step)
		if bytes.Equal(dst[end-step:end], above[end-step:end]) {
			copy(dst[end:], above[end:])
			return
		}
	}
}

// undoRest fills dst from start on, which is past the first pixel.
func (f Filter) undoRest(start int, dst, src, above []byte, step int) {
	f.undoFrom(f.undoVector(start, dst, src, above, step), dst, src, above, step)
}

func (f Filter) undoFrom(start int, dst, src, above []byte, step int) {
	dst, src, above, left, corner := dst[start:], src[start:], above[start:], dst[start-step:], above[start-step:]
	src, above, left, corner = src[:len(dst)], above[:len(dst)], left[:len(dst)], corner[:len(dst)]
	switch f {
	case Sub:
		for i := range dst {
			dst[i] = src[i] + left[i]
		}
	case Up:
		for i := range dst {
			dst[i] = src[i] + above[i]
		}
	case Average:
		for i := range dst {
			dst[i] = src[i] + average(left[i], above[i])
		}
	case Paeth:
		for i := range dst {
			dst[i] = src[i] + paeth(left[i], above[i], corner[i])
		}
	}
}

// predictFirst predicts a byte of the first pixel, whose left and corner are zero.
func (f Filter) predictFirst(above byte) byte {
	switch f {
	case Up, Paeth:
		return above
	case Average:
		return above / 2
	}
	return 0
}

func average(left, above byte) byte { return byte((uint(left) + uint(above)) / 2) }

// paeth returns whichever of the three is nearest to left+above-corner. This
// form of the specification's rule needs no branches.
func paeth(left, above, corner byte) byte {
	low, high := min(int(left), int(above)), max(int(left), int(above))
	nearest := int(corner)
	pivot := 3*nearest - low - high
	if pivot >= high {
		nearest = low
	}
	if pivot <= low {
		nearest = high
	}
	return byte(nearest)
}
