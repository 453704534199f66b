package vp8

import "slices"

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

// tokenOf returns the token of a level's size.
func tokenOf(size int) int {
	for i, r := range slices.Backward(ranges[:]) {
		if size >= r.least {
			return firstRange + i
		}
	}
	return size + 1
}

// appendExtraBits lists the bits that follow a size's token, if that is of a range.
func appendExtraBits(list []decision, size int) []decision {
	if token := tokenOf(size); token >= firstRange {
		r := &ranges[token-firstRange]
		for i, odds := range r.odds {
			list = append(list, decide(odds, uint8((size-r.least)>>(len(r.odds)-1-i)&1)))
		}
	}
	return list
}

// tokenPath is the path of a token in a place. The end cannot follow a 0, so
// there the first branch is left out.
func tokenPath(kind blockKind, band, context, token int) path {
	if context == 0 && band != kind.first() {
		return tokenPaths[token][1:]
	}
	return tokenPaths[token]
}

type (
	tokenOdds [kindCount][bandCount][contextCount][tokenCount - 1]uint8
	// tokenCounts go by place, and then by token.
	tokenCounts [1 << placeBits][tokenCount]uint32
)

// placeOf numbers the sets of odds.
func placeOf(kind blockKind, band, context int) symbol {
	return symbol((int(kind)*bandCount+band)*contextCount + context)
}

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

// bestOdds returns the default odds, but for those that the counts pay to restate.
func (c *tokenCounts) bestOdds() *tokenOdds {
	best := defaultTokenOdds
	eachPlace(func(kind blockKind, band, context int) {
		var taken [tokenCount - 1][2]int64
		for token, n := range c[placeOf(kind, band, context)] {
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

// tokenRates are what levels cost at some odds.
type tokenRates struct {
	// bySymbol includes a level's extra bits and its sign.
	bySymbol [symbolCount]uint16
	// endAfter is the rate of ending a kind of block after each level that it
	// stores, if the size of that is 1, and if it is more.
	endAfter [kindCount][2][16]uint16
}

// tailRates are the rates of what follows the token of each slot.
var tailRates = func() (rates [endSlot + 1]uint16) {
	for size := 1; size <= largeSize; size++ {
		rates[size] = rateBit
		for _, d := range appendExtraBits(nil, size) {
			rates[size] += uint16(bitRates[0][d.share])
		}
	}
	return rates
}()

func (r *tokenRates) set(odds *tokenOdds) {
	eachPlace(func(kind blockKind, band, context int) {
		var rates [tokenCount]uint16
		for token := range rates {
			rates[token] = uint16(tokenPath(kind, band, context, token).rate(odds[kind][band][context][:]))
		}
		for slot, tail := range tailRates {
			r.bySymbol[symbol(slot)<<placeBits|placeOf(kind, band, context)] = rates[slotTokens[slot]] + tail
		}
	})
	for kind := range kindCount {
		for n, next := range bands[kind.first()+1:] {
			for i := range 2 {
				r.endAfter[kind][i][n] = r.bySymbol[endSymbol|placeOf(kind, int(next), 1+i)]
			}
		}
	}
}
