package mesh

import (
	"image"
	"math/bits"
)

// largestFree returns a large rectangle without a blocked square. It finds the
// longest free run in bands of each height that is a power of two, and grows it.
func (c *cutter) largestFree(window image.Rectangle, step image.Point) (best image.Rectangle) {
	if !c.blocked.any(window) {
		return window
	}
	bands := &c.bands
	bands.sample(window, &c.blocked, image.Point{}, 1)
	for height := 1; height <= window.Dy(); height *= 2 {
		// Very low bands hold nothing of worth.
		if c.spared(image.Rect(0, 0, window.Dx(), 2*height), step) >= leastSpared(step) && height*c.Grid > 1 {
			seed := widestBand(bands, height)
			if seed.Empty() {
				break
			}
			for seed.Min.Y > window.Min.Y && c.blocked.span(seed.Min.Y-1, seed.Min.X, seed.Max.X).empty() {
				seed.Min.Y--
			}
			for seed.Max.Y < window.Max.Y && c.blocked.span(seed.Max.Y, seed.Min.X, seed.Max.X).empty() {
				seed.Max.Y++
			}
			if best.Empty() || c.spared(seed, step) > c.spared(best, step) {
				best = seed
			}
		}
		bands.orRows(height)
	}
	return best
}

// widestBand returns the widest free rectangle of the given height that it finds.
// Each row of bands is the union of so many rows from it down.
func widestBand(bands *bitmap, height int) (widest image.Rectangle) {
	window := bands.bounds
	for y := window.Min.Y; y+height <= window.Max.Y; y += max(2, height/4) {
		if run := longestGap(bands.row(y), window.Dx(), widest.Dx()); !run.empty() {
			widest = image.Rect(window.Min.X+run.from, y, window.Min.X+run.to, y+height)
		}
	}
	return widest
}

// longestGap returns the longest run of zeros in a row of the given width, if
// it is longer than least.
func longestGap(row []uint64, width, least int) (longest span) {
	for x := 0; x+least < width; {
		// A longer run that starts by x+least has a zero there.
		if probe := x + least; row[probe>>6]>>(probe&63)&1 != 0 {
			x = nextBit(row, probe, ^uint64(0))
			continue
		}
		from := nextBit(row, x, ^uint64(0))
		x = min(nextBit(row, from, 0), width)
		if x-from > least {
			longest, least = span{from, x}, x-from
		}
	}
	return longest
}

// nextBit returns the place of the first bit from x on that is set, once
// the row's words are XORed with flip.
func nextBit(row []uint64, x int, flip uint64) int {
	for ; x>>6 < len(row); x = x&^63 + 64 {
		if w := (row[x>>6] ^ flip) >> (x & 63); w != 0 {
			return x + bits.TrailingZeros64(w)
		}
	}
	return x
}
