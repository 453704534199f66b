package entropy

import (
	"math/bits"
	"slices"
)

// The most bits in a codeword, and in one of the code that describes a code's lengths.
const (
	LongestCode       = 15
	LongestLengthCode = 7
)

// fewSymbols are as many as need no memory from the heap.
const fewSymbols = 288

// A Codeword is a symbol's bits, in the order of writing.
type Codeword struct{ Bits, Length uint16 }

// SetLengths gives code the lengths of a Huffman code for counts, none above
// limit, and returns the symbols that occur.
func SetLengths(code []Codeword, counts []uint32, limit int) (used []int) {
	const symbolBits = 12
	clear(code)
	ranked := make([]int64, 0, fewSymbols)
	for symbol, n := range counts {
		if n > 0 {
			ranked = append(ranked, int64(n)<<symbolBits|int64(symbol))
		}
	}
	slices.Sort(ranked)
	used = make([]int, len(ranked))
	for i, entry := range ranked {
		used[i] = int(entry % (1 << symbolBits))
	}
	// Raising the rarest counts flattens the tree, until it is shallow enough.
	weights := slices.Grow(make([]uint32, 0, 2*fewSymbols), 2*len(used))[:len(used)]
	nodes := slices.Grow(make([]int, 0, 2*fewSymbols), 2*len(used))
	for least := uint32(1); len(used) > 0; least *= 2 {
		for i, symbol := range used {
			weights[i] = max(counts[symbol], least)
		}
		if depths := leafDepths(weights, nodes); depths[0] <= limit {
			for i, symbol := range used {
				code[symbol].Length = uint16(max(depths[i], 1))
			}
			break
		}
	}
	return used
}

// leafDepths builds Huffman's tree over weights in rising order. The nodes
// that it makes rise too, so the lightest is at the head of one of two queues.
// Nodes is scratch memory for twice as many as there are weights.
func leafDepths(weights []uint32, nodes []int) []int {
	leaves := len(weights)
	parents := nodes[:2*leaves-1]
	nextLeaf, nextNode := 0, leaves
	for len(weights) < len(parents) {
		var sum uint32
		for range 2 {
			next := &nextNode
			if nextLeaf < leaves && (nextNode == len(weights) || weights[nextLeaf] <= weights[nextNode]) {
				next = &nextLeaf
			}
			sum += weights[*next]
			parents[*next] = len(weights)
			*next++
		}
		weights = append(weights, sum)
	}
	// From the root down, each node's depth takes the place of its parent.
	depths := parents
	depths[len(depths)-1] = 0
	for i := len(parents) - 2; i >= 0; i-- {
		depths[i] = depths[parents[i]] + 1
	}
	return depths[:leaves]
}

// AssignBits numbers the codewords by length and then by symbol, as a decoder
// will. A code with one symbol in use takes no bits.
func AssignBits(code []Codeword, used int) {
	if used == 1 {
		clear(code)
		return
	}
	var count, next [LongestCode + 1]uint16
	for _, c := range code {
		count[c.Length]++
	}
	for length := 2; length <= LongestCode; length++ {
		next[length] = (next[length-1] + count[length-1]) << 1
	}
	for i, c := range code {
		if c.Length > 0 {
			code[i].Bits = bits.Reverse16(next[c.Length]) >> (16 - c.Length)
			next[c.Length]++
		}
	}
}

// A LengthRun is a code length, or a repeat and its count in plain bits.
type LengthRun struct{ Symbol, Extra, ExtraBits uint8 }

// The repeats, which follow the lengths 0 to 15 in their alphabet.
const (
	RepeatLast = 16 + iota
	FewZeros
	ManyZeros
)

// LengthRuns describes a code by its lengths. last is what RepeatLast repeats
// at first. After that it is the latest length, which may be 0 only if zeroIsLast.
func LengthRuns(code []Codeword, last uint16, zeroIsLast bool) []LengthRun {
	runs := make([]LengthRun, 0, min(len(code), fewSymbols))
	for len(code) > 0 {
		length, n := code[0].Length, 1
		for n < min(len(code), 138) && code[n].Length == length {
			n++
		}
		run := LengthRun{Symbol: uint8(length)}
		switch {
		case length == 0 && n >= 11:
			run = LengthRun{ManyZeros, uint8(n - 11), 7}
		case length == 0 && n >= 3:
			run = LengthRun{FewZeros, uint8(n - 3), 3}
		case length == last && n >= 3:
			n = min(n, 6)
			run = LengthRun{RepeatLast, uint8(n - 3), 2}
		default:
			n = 1
		}
		if length > 0 || zeroIsLast {
			last = length
		}
		runs, code = append(runs, run), code[n:]
	}
	return runs
}
