package deflate

import "encoding/binary"

const (
	mostPixels = longestMatch / pixelBytes
	// Candidates are compared this far, and only the best is followed further.
	comparedBytes = 16 * pixelBytes
	// Padding is how far a [PixelCompressor] reads past the end of its rows.
	Padding = pixelBytes*mostPixels + comparedBytes

	// A match must save leastGain, since it hides the places inside it. The
	// pixels after its first are taken to cost as much as its second, but no
	// more than dearestPixel, for which each could be a match of its own.
	leastGain, dearestPixel = 24, 200

	tableBits = 14
	mixer     = 0x9e3779b97f4a7c15
)

// A matcher turns rows of pixels into steps. It looks only for whole pixels,
// which leaves a quarter of the places to try, and takes a match only if that
// is cheaper than spelling it out.
type matcher struct {
	prices pixelPrices
	// These have the low bits of the latest place at which one, two and four
	// pixels had each hash.
	ones, twos, fours [1 << tableBits]uint16
}

func (m *matcher) reset() {
	clear(m.ones[:])
	clear(m.twos[:])
	clear(m.fours[:])
}

func load32(data []byte, at int) uint32 { return binary.LittleEndian.Uint32(data[at : at+4 : at+4]) }
func load64(data []byte, at int) uint64 { return binary.LittleEndian.Uint64(data[at : at+8 : at+8]) }

func hash(pixels uint64) uint64 { return pixels * mixer >> (64 - tableBits) }

// replace enters a place in a table's slot, and returns the distance to the one
// that was there. It is always one that a match may have, if not the true one.
func replace(slot *uint16, at int) int {
	before := *slot
	*slot = uint16(at)
	return int((uint16(at)-before-1)%window) + 1
}

// rowPortable stores in steps those for the pixels of data[at:end], and returns
// how many. Above is one more distance to try.
func (m *matcher) rowPortable(steps []step, data []byte, at, end, above int, singles bool) (n int) {
	for previous := longestMatch; at < end; n++ {
		two := load64(data, at)
		pixel := uint32(two)
		like1, like2, like4 := m.enter(data, at)
		s, price := step(pixel), m.prices.ofPixel(pixel)
		if singles && load32(data, at-like1) == pixel {
			if single := m.prices.length[1] + m.prices.ofDistance(like1); single < price {
				s, price = newMatch(pixelBytes, like1), single
			}
		}
		length := pixelBytes
		if load64(data, at-like2) == two {
			distance := -max(rank(data, at, like2), rank(data, at, like4), rank(data, at, above)) & 0xffff
			pixels := min(matchLength(data[at:][:pixelBytes*mostPixels], data[at-distance:]), end-at) / pixelBytes
			spelled := price + int32(pixels-1)*min(m.prices.ofPixel(uint32(two>>32)), dearestPixel)
			if m.prices.length[pixels]+m.prices.ofDistance(distance)+leastGain < spelled {
				length = pixelBytes * pixels
				for _, inside := range [...]int{min(pixelBytes, length-pixelBytes), max(length-2*pixelBytes, 0), length - pixelBytes} {
					m.enter(data, at+inside)
				}
				// The match may as well cover the step before it.
				if from := at - distance; previous <= comparedBytes && from >= comparedBytes && length+previous <= longestMatch &&
					string(data[at-previous:at]) == string(data[from-previous:from]) {
					n, at, length = n-1, at-previous, length+previous
				}
				s = newMatch(length, distance)
			}
		}
		steps[n], previous = s, length
		at += length
	}
	return n
}

// enter adds a place to the tables, and returns the distances to those it displaces.
func (m *matcher) enter(data []byte, at int) (like1, like2, like4 int) {
	two := load64(data, at)
	return replace(&m.ones[hash(uint64(uint32(two)))], at), replace(&m.twos[hash(two)], at),
		replace(&m.fours[hash(two*mixer+load64(data, at+8))], at)
}

// rank is greater for a longer match, and then for a nearer one.
func rank(data []byte, at, distance int) int {
	return matchLength(data[at:at+comparedBytes], data[at-distance:])/pixelBytes<<16 - distance
}
