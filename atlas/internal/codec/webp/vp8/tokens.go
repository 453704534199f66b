package vp8

import "encoding/binary"

// A block's levels are stored as a token each, up to the last that is not 0,
// and then an end token. A token's odds depend on the kind of block, on the
// band of frequencies, and on a context: the size of the level before it, or
// for the first, how many of the blocks above and to the left have any levels.
type blockKind uint8

const (
	lumaAC blockKind = iota // a block whose DC is in its macroblock's lumaDC
	lumaDC                  // the transform of sixteen blocks' DCs
	chroma
	lumaFull
	kindCount

	bandCount    = 8
	contextCount = 3
)

// first is the position of the first level that is stored.
func (k blockKind) first() int { return int(bit(k == lumaAC)) }

// bands[i] is the band of the level at position i.
var bands = [16]uint8{0, 1, 2, 3, 6, 4, 5, 6, 6, 6, 6, 6, 6, 6, 6, 7}

// The tokens are the end, the sizes 0 to 4, and six ranges of larger sizes.
const (
	endToken   = 0
	firstRange = 6
	tokenCount = 12
	mostLevel  = 2047
)

var tokenPaths = pathsOf("0", "10", "110", "11100", "111010", "111011",
	"111100", "111101", "1111100", "1111101", "1111110", "1111111")

// ranges has each range's least size, and the odds of the bits that are added to it.
var ranges = [...]struct {
	least int
	odds  []uint8
}{
	{5, []uint8{159}},
	{7, []uint8{165, 145}},
	{11, []uint8{173, 148, 140}},
	{19, []uint8{176, 155, 140, 135}},
	{35, []uint8{180, 157, 141, 134, 130}},
	{67, []uint8{254, 254, 243, 230, 196, 177, 153, 140, 133, 130, 129}},
}

// sizes tells how a level of each size is stored.
var sizes = func() (sizes [mostLevel + 1]struct {
	token, context uint8
	rate           int16 // of what follows the token
}) {
	for size := range sizes {
		s := &sizes[size]
		s.token, s.context, s.rate = uint8(size+1), uint8(min(size, 2)), int16(min(size, 1)*rateBit)
		for i, r := range ranges {
			if size >= r.least && size < r.least+1<<len(r.odds) {
				s.token = uint8(firstRange + i)
				for n, odds := range r.odds {
					s.rate += int16(bitRates[(size-r.least)>>(len(r.odds)-1-n)&1][odds])
				}
			}
		}
	}
	return sizes
}()

func sizeOf(level int16) uint16 { return uint16(max(level, -level)) % (mostLevel + 1) }

// tokenPath is the path of a token in a place. The end cannot follow a 0, so
// there the first branch is left out.
func tokenPath(kind blockKind, band, context, token int) path {
	if context == 0 && band != kind.first() {
		return tokenPaths[token][1:]
	}
	return tokenPaths[token]
}

type (
	tokenOdds   [kindCount][bandCount][contextCount][tokenCount - 1]uint8
	tokenCounts [kindCount][bandCount][contextCount][tokenCount]uint32
	// tokenRates go by position, and after the last the end is free. The other
	// sizes are rounded up to powers of two, which spares checking indexes.
	tokenRates [kindCount][17][4][16]uint16
)

// eachPlace calls visit for every set of odds, in the format's order.
func eachPlace(visit func(kind blockKind, band, context int)) {
	for kind := range kindCount {
		for band := range bandCount {
			for context := range contextCount {
				visit(kind, band, context)
			}
		}
	}
}

func (c *tokenCounts) add(kind blockKind, context uint8, l *levels) {
	counts, i := &c[kind], kind.first()
	for ; i < l.count; i++ {
		s := sizes[sizeOf(l.values[i])]
		counts[bands[i]][context][s.token]++
		context = s.context
	}
	if i < 16 {
		counts[bands[i]][context][endToken]++
	}
}

// bestOdds returns the default odds, but for those that the counts pay to restate.
func (c *tokenCounts) bestOdds() *tokenOdds {
	best := defaultTokenOdds
	eachPlace(func(kind blockKind, band, context int) {
		var taken [tokenCount - 1][2]int64
		for token, n := range c[kind][band][context] {
			for _, b := range tokenPath(kind, band, context, token) {
				taken[b.node][b.bit] += int64(n)
			}
		}
		odds := &best[kind][band][context]
		for node, n := range taken {
			rate := func(odds uint8) int64 { return n[0]*int64(bitRates[0][odds]) + n[1]*int64(bitRates[1][odds]) }
			keep := keepOdds[kind][band][context][node]
			restating := int64(8*rateBit + bitRates[1][keep] - bitRates[0][keep])
			if fitted := oddsOf(n); rate(fitted)+restating < rate(odds[node]) {
				odds[node] = fitted
			}
		}
	})
	return &best
}

func (r *tokenRates) set(odds *tokenOdds) {
	eachPlace(func(kind blockKind, band, context int) {
		var rates [16]uint16
		for token := range tokenCount {
			rates[token] = uint16(tokenPath(kind, band, context, token).rate(odds[kind][band][context][:]))
		}
		for position, b := range bands {
			if int(b) == band {
				r[kind][position][context] = rates
			}
		}
	})
}

// levels are a block's quantised coefficients, from low frequencies to high.
type levels struct {
	values [16]int16
	count  int // up to the last that is not 0
}

// appendLevels keeps a block until the page's odds are known, in a byte for
// each level but the largest.
func appendLevels(data []byte, kind blockKind, l *levels) []byte {
	data = append(data, byte(l.count))
	for _, level := range l.values[kind.first():l.count] {
		if int16(int8(level)) == level && level != wideLevel {
			data = append(data, byte(level))
		} else {
			data = binary.LittleEndian.AppendUint16(append(data, wideLevel&0xff), uint16(level))
		}
	}
	return data
}

const wideLevel = -128 // says that the level is in the next two bytes

// putEmptyBlock writes a block that has no levels.
func (w *boolWriter) putEmptyBlock(odds *tokenOdds, kind blockKind, context uint8) {
	w.put(odds[kind][kind.first()][context][0], 0)
}

// putBlock writes the block at the start of data, which appendLevels made, and returns the rest.
func (w *boolWriter) putBlock(all *tokenOdds, kind blockKind, context uint8, data []byte) []byte {
	// Listing the bits first keeps branches out of the coder's loop.
	list := &w.list
	count, i, n := int(data[0]), kind.first(), 0
	data = data[1:]
	skipped := 0 // the first branch, after a 0
	for ; i < count; i++ {
		level := int16(int8(data[0]))
		data = data[1:]
		if level == wideLevel {
			level, data = int16(binary.LittleEndian.Uint16(data)), data[2:]
		}
		size, odds := sizeOf(level), &all[kind][bands[i]][context]
		s := &sizes[size]
		if size <= 1 {
			// These are most levels, and their paths differ only in length.
			list[n] = decision{odds[0], 1}
			n += 1 - skipped
			list[n], list[n+1] = decision{odds[1], uint8(size)}, decision{odds[2], 0}
			n += 1 + int(size)
		} else {
			for _, b := range tokenPaths[s.token][skipped:] {
				list[n] = decision{odds[b.node], b.bit}
				n++
			}
			if s.token >= firstRange {
				r := &ranges[s.token-firstRange]
				for place, odds := range r.odds {
					list[n] = decision{odds, uint8((int(size) - r.least) >> (len(r.odds) - 1 - place) & 1)}
					n++
				}
			}
		}
		list[n] = decision{evenOdds, uint8(uint16(level) >> 15)}
		context, skipped = s.context, int(bit(size == 0))
		n += 1 - skipped
	}
	if i < 16 {
		list[n] = decision{all[kind][bands[i]][context][0], 0}
		n++
	}
	w.putAll(list[:n]...)
	return data
}
