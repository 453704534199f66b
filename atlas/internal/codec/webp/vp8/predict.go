package vp8

import (
	"encoding/binary"
	"math/bits"
)

// A mode is a way to guess samples from those decoded above and to the left.
// The first four also guess the whole of a macroblock's luma or chroma.
type mode uint8

const (
	flat       mode = iota // the mean of the neighbours
	trueMotion             // left + above - corner
	vertical
	horizontal
	downRight
	verticalRight
	downLeft
	verticalLeft
	horizontalDown
	horizontalUp

	wholeModeCount = 4
	blockModeCount = 10
)

// The trees of modes, and their odds (sections 11.2 and 11.3).
var (
	blockModePaths = pathsOf("0", "10", "110", "11100", "111010", "111011", "11110", "111110", "1111110", "1111111")
	lumaModePaths  = byMode(pathsOf("0", "100", "101", "110", "111")[1:])
	// byBlocksPath says that each block of luma has a mode of its own.
	byBlocksPath    = path{{0, 0}}
	chromaModePaths = byMode(pathsOf("0", "10", "110", "111"))
	lumaModeOdds    = []uint8{145, 156, 163, 128}
	chromaModeOdds  = []uint8{142, 114, 183}
)

func byMode(leaves []path) [wholeModeCount]path {
	return [...]path{flat: leaves[0], vertical: leaves[1], horizontal: leaves[2], trueMotion: leaves[3]}
}

// blockModeRates[above][left] are the rates of a block's modes.
var blockModeRates = func() (rates [blockModeCount][blockModeCount][blockModeCount]int32) {
	for above := range rates {
		for left := range rates {
			for m, p := range blockModePaths {
				rates[above][left][m] = p.rate(blockModeOdds[above][left][:])
			}
		}
	}
	return rates
}()

// An edge is a block's neighbours in one line: up its left side, round the
// corner, and along the top for eight samples. Each end is repeated.
type edge [16]uint8

const (
	edgeCorner = 5
	edgeTop    = 6
	// between+i stands for the mean of samples i and i+1 of an edge, and plain
	// i for sample i smoothed with both of its neighbours.
	between = 16
)

// slopes says where on the edge each sample of the modes from vertical on comes from.
var slopes = func() [blockModeCount - vertical]block {
	const b = between
	return [...]block{
		{6, 7, 8, 9, 6, 7, 8, 9, 6, 7, 8, 9, 6, 7, 8, 9},
		{4, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1},
		{5, 6, 7, 8, 4, 5, 6, 7, 3, 4, 5, 6, 2, 3, 4, 5},
		{b + 5, b + 6, b + 7, b + 8, 5, 6, 7, 8, 4, b + 5, b + 6, b + 7, 3, 5, 6, 7},
		{7, 8, 9, 10, 8, 9, 10, 11, 9, 10, 11, 12, 10, 11, 12, 13},
		{b + 6, b + 7, b + 8, b + 9, 7, 8, 9, 10, b + 7, b + 8, b + 9, 11, 8, 9, 10, 12},
		{b + 4, 5, 6, 7, b + 3, 4, b + 4, 5, b + 2, 3, b + 3, 4, b + 1, 2, b + 2, 3},
		{b + 3, 3, b + 2, 2, b + 2, 2, b + 1, 1, b + 1, 1, b, b, b, b, b, b},
	}
}()

// neighbours are four samples above a block and four to its left, the first
// in the lowest byte, and the one at the corner.
type neighbours struct{ above, left, corner uint32 }

// guessBlock makes a block's guess in every mode.
func guessBlock(guesses *[blockModeCount]block, n neighbours, aboveRight uint32) {
	guesses[flat].fill(uint8((sumBytes(n.above) + sumBytes(n.left) + 4) >> 3))
	guessTrueMotion(&guesses[trueMotion], n.above, n.left, n.corner)
	upLeft := uint64(bits.ReverseBytes32(n.left))
	low := upLeft&0xff | upLeft<<8 | uint64(n.corner)<<(8*edgeCorner) | uint64(n.above)<<(8*edgeTop)
	high := uint64(n.above>>16) | uint64(aboveRight)<<16 | uint64(aboveRight>>24)<<48
	guessSlopes((*[len(slopes)]block)(guesses[vertical:]), low, high)
}

// guessSlopesPortable takes an edge as its low and high eight bytes.
func guessSlopesPortable(guesses *[len(slopes)]block, low, high uint64) {
	var e edge
	binary.LittleEndian.PutUint64(e[:], low)
	binary.LittleEndian.PutUint64(e[8:], high)
	var smoothed [2 * between]uint8
	smoothed[between] = e[0]
	for i := 1; i < 14; i++ {
		smoothed[i] = uint8((uint(e[i-1]) + 2*uint(e[i]) + uint(e[i+1]) + 2) >> 2)
		smoothed[between+i] = uint8((uint(e[i]) + uint(e[i+1]) + 1) >> 1)
	}
	for m := range slopes {
		for i, from := range &slopes[m] {
			guesses[m][i] = smoothed[from%(2*between)]
		}
	}
}

func guessTrueMotionPortable(guess *block, above, left, corner uint32) {
	for i := range guess {
		guess[i] = clampByte(int32(above>>(i%4*8)&0xff + left>>(i/4*8)&0xff - corner))
	}
}

// guessWhole makes one block's share of each guess at a whole macroblock,
// whose neighbours have the given mean.
func guessWhole(guesses *[wholeModeCount]block, n neighbours, mean uint8) {
	guesses[flat].fill(mean)
	guessTrueMotion(&guesses[trueMotion], n.above, n.left, n.corner)
	for y := range 4 {
		binary.LittleEndian.PutUint32(guesses[vertical][4*y:], n.above)
		binary.LittleEndian.PutUint32(guesses[horizontal][4*y:], n.left>>(8*y)&0xff*0x01010101)
	}
}

func (b *block) fill(sample uint8) {
	binary.LittleEndian.PutUint64(b[:], uint64(sample)*0x0101010101010101)
	binary.LittleEndian.PutUint64(b[8:], uint64(sample)*0x0101010101010101)
}

func sumBytes(four uint32) uint32 {
	pairs := four&0x00ff00ff + four>>8&0x00ff00ff
	return pairs&0xffff + pairs>>16
}
