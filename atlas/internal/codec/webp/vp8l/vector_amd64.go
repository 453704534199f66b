//go:build !purego

package vp8l

import "golang.org/x/sys/cpu"

// vectorPart is how many of the pixels, from the first, the assembly takes.
func vectorPart(pix []uint32) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return len(pix) &^ 7
}

func subtractMean(residuals, pix, a, b, c, d []uint32) {
	n := vectorPart(residuals)
	if n > 0 {
		subtractMeanAVX2(n, &residuals[0], &pix[0], &a[0], &b[0], &c[0], &d[0])
	}
	subtractMeanPortable(residuals[n:], pix[n:], a[n:], b[n:], c[n:], d[n:])
}

func subtractNearer(residuals, pix, left, top, topLeft []uint32) {
	n := vectorPart(residuals)
	if n > 0 {
		subtractNearerAVX2(n, &residuals[0], &pix[0], &left[0], &top[0], &topLeft[0])
	}
	subtractNearerPortable(residuals[n:], pix[n:], left[n:], top[n:], topLeft[n:])
}

func subtractGradient(residuals, pix, left, top, topLeft []uint32) {
	n := vectorPart(residuals)
	if n > 0 {
		subtractGradientAVX2(n, &residuals[0], &pix[0], &left[0], &top[0], &topLeft[0])
	}
	subtractGradientPortable(residuals[n:], pix[n:], left[n:], top[n:], topLeft[n:])
}

func subtractHalfGradient(residuals, pix, left, top, topLeft []uint32) {
	n := vectorPart(residuals)
	if n > 0 {
		subtractHalfGradientAVX2(n, &residuals[0], &pix[0], &left[0], &top[0], &topLeft[0])
	}
	subtractHalfGradientPortable(residuals[n:], pix[n:], left[n:], top[n:], topLeft[n:])
}

func addCosts(sums, residuals []uint32) {
	n := vectorPart(residuals)
	if n > 0 {
		addCostsAVX2(n, &sums[0], &residuals[0], &smallCost, &largeCost)
	}
	addCostsPortable(sums[n/costRun:], residuals[n:])
}

func decorrelate(out, residuals []uint32, m multipliers) {
	n := vectorPart(residuals)
	if n > 0 {
		// The top half of (v<<8) × (m<<3) is v×m>>5.
		lane := func(m int8) uint32 { return uint32(uint16(int16(m) << 3)) }
		decorrelateAVX2(n, &out[0], &residuals[0], lane(m.greenToRed)<<16|lane(m.greenToBlue), lane(m.redToBlue)<<16)
	}
	decorrelatePortable(out[n:], residuals[n:], m)
}

func commonLength(a, b []uint32) int {
	n := vectorPart(a)
	if n > 0 {
		if common := commonLengthAVX2(n, &a[0], &b[0]); common < n {
			return common
		}
	}
	return n + commonLengthPortable(a[n:], b[n:])
}

func pickChannels(out []uint32, row []byte, alphaAsGreen bool) {
	n := vectorPart(out)
	// A byte of a pick is the index of a channel, or makes 0 if it is 0xc0.
	pick, set := uint32(0x03_00_01_02), uint32(0)
	if alphaAsGreen {
		pick, set = 0xc0_c0_03_c0, opaqueBlack
	}
	if n > 0 {
		const next = 0x04040404
		pickChannelsAVX2(n, &out[0], &row[0], &[4]uint32{pick, pick + next, pick + 2*next, pick + 3*next}, set)
	}
	pickChannelsPortable(out[n:], row[4*n:], alphaAsGreen)
}

// Each of these does the work of its portable twin on n pixels, a multiple of 8.
// In the three after the first, a, b and c are the left, top and top left pixels.

//go:noescape
func subtractMeanAVX2(n int, residuals, pix, a, b, c, d *uint32)

//go:noescape
func subtractNearerAVX2(n int, residuals, pix, a, b, c *uint32)

//go:noescape
func subtractGradientAVX2(n int, residuals, pix, a, b, c *uint32)

//go:noescape
func subtractHalfGradientAVX2(n int, residuals, pix, a, b, c *uint32)

//go:noescape
func addCostsAVX2(n int, sums, residuals *uint32, small, large *[16]uint8)

//go:noescape
func decorrelateAVX2(n int, out, residuals *uint32, ofGreen, ofRed uint32)

//go:noescape
func commonLengthAVX2(n int, a, b *uint32) int

//go:noescape
func pickChannelsAVX2(n int, out *uint32, row *byte, picks *[4]uint32, set uint32)
