package vp8l

// A matcher finds earlier places where the pixels at a position occurred. It
// chains the positions whose next few pixels have the same hash.
type matcher struct {
	newest  [1 << hashBits]int32 // by hash: a position plus 1, or 0
	earlier []int32              // by position: the one before it in its chain, likewise
	// thirdPixel masks the third pixel into the hash, or out of it.
	thirdPixel uint32
}

const (
	hashBits = 17
	// hashReach is how many pixels from a position on a hash may read.
	hashReach = 3
)

// clearChains readies the matcher for so many pixels. Two colours in a row
// are rare enough to be worth a copy, but it takes three where there are few
// values, as with residuals, indexes and alpha.
func (m *matcher) clearChains(pixels int, fewValues bool) {
	clear(m.newest[:])
	m.earlier = resize(m.earlier, pixels)
	m.thirdPixel = 0
	if fewValues {
		m.thirdPixel = ^uint32(0)
	}
}

// insert adds position i to its chain, and returns the one before it there, or -1.
func (m *matcher) insert(pix []uint32, i int) int {
	next := pix[i : i+hashReach]
	hash := ((uint64(next[0])|uint64(next[1])<<32)*0x9e3779b97f4a7c15 + uint64(next[2]&m.thirdPixel)*0xc2b2ae3d27d4eb4f) >> (64 - hashBits)
	before := m.newest[hash]
	m.earlier[i], m.newest[hash] = before, int32(i+1)
	return int(before) - 1
}

// matchLength counts the pixels from i up to end that equal those at a distance before.
func matchLength(pix []uint32, i, end, distance int) int {
	return commonLength(pix[i:end], pix[i-distance:])
}

// commonLengthPortable counts the pixels with which both start. There are as many of b as of a, or more.
func commonLengthPortable(a, b []uint32) int {
	b = b[:len(a)]
	for n, argb := range a {
		if argb != b[n] {
			return n
		}
	}
	return len(a)
}
