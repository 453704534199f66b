package vp8

import (
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

// evenOdds is the probability of a bit that is not predicted.
const evenOdds = 128

// A boolWriter is the format's arithmetic coder. The bytes are the digits of a
// number in an interval, which each bit narrows in proportion to its odds.
type boolWriter struct {
	bytes []byte
	// The interval starts at low, of which the top count bits are ready to be
	// written, and is span+1 wide.
	low   uint64
	span  uint32
	count uint
	// list has room for a block: each level is a token, 11 more bits and a sign.
	list [16*(7+11+1) + 1]decision
}

func newBoolWriter(capacity int) *boolWriter {
	return &boolWriter{bytes: make([]byte, 0, capacity), span: 254}
}

// A decision is a bit that is 0 with a probability of odds in 256.
type decision struct{ odds, bit uint8 }

// rescaled[span] is that span doubled until it is at least 127, and how often.
var rescaled = func() (table [256]struct{ span, shift uint8 }) {
	for span := range 255 {
		shift := bits.LeadingZeros8(uint8(span + 1))
		table[span].span, table[span].shift = uint8((span+1)<<shift-1), uint8(shift)
	}
	return table
}()

func (w *boolWriter) putAll(decisions ...decision) {
	low, span, count := w.low, w.span, w.count
	for _, d := range decisions {
		split, one := span*uint32(d.odds)>>8, -uint32(d.bit)
		low += uint64((split + 1) & one)
		// A 0 keeps the span up to split, and a 1 keeps span-split-1 after it.
		next := &rescaled[uint8((split^one)+(span&one))]
		span, low, count = uint32(next.span), low<<(next.shift%8), count+uint(next.shift)
		if count >= 40 {
			w.low, w.count = low, count
			w.flush()
			low, count = w.low, w.count
		}
	}
	w.low, w.span, w.count = low, span, count
}

func (w *boolWriter) put(odds uint8, bit uint32) { w.putAll(decision{odds, uint8(bit)}) }

// flush writes the whole bytes that are ready.
func (w *boolWriter) flush() {
	if w.low>>(w.count+8) != 0 {
		w.carry()
	}
	for ; w.count >= 8; w.count -= 8 {
		w.bytes = append(w.bytes, byte(w.low>>w.count))
	}
	w.low &= 1<<(w.count+8) - 1
}

func (w *boolWriter) carry() {
	for i := len(w.bytes) - 1; ; i-- {
		w.bytes[i]++
		if w.bytes[i] != 0 {
			return
		}
	}
}

func (w *boolWriter) putFlag(odds uint8, set bool) { w.put(odds, bit(set)) }

// putNumber writes n plain bits, the highest first.
func (w *boolWriter) putNumber(value, n int) {
	for i := n - 1; i >= 0; i-- {
		w.put(evenOdds, uint32(value>>i&1))
	}
}

// putOptional writes a signed number of n bits, or only a flag if it is 0.
func (w *boolWriter) putOptional(value, n int) {
	w.putFlag(evenOdds, value != 0)
	if value != 0 {
		w.putNumber(max(value, -value), n)
		w.putFlag(evenOdds, value < 0)
	}
}

// putPath writes the branches to a leaf of a tree, whose nodes have the given odds.
func (w *boolWriter) putPath(odds []uint8, p path) {
	for i, b := range p {
		w.list[i] = decision{odds[b.node], b.bit}
	}
	w.putAll(w.list[:len(p)]...)
}

// finish pads the number far enough for a decoder that reads ahead.
func (w *boolWriter) finish() []byte {
	w.putNumber(0, 24)
	w.flush()
	return w.bytes
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// A path leads from the root of a tree of choices to one of its leaves.
type path []branch

type branch struct{ node, bit uint8 }

// pathsOf takes the leaves of a tree as strings of bits, in their order from
// left to right. It numbers nodes as the format does, in the order first met.
func pathsOf(leaves ...string) []path {
	paths, nodes := make([]path, len(leaves)), map[string]uint8{}
	for i, leaf := range leaves {
		for depth := range leaf {
			if _, met := nodes[leaf[:depth]]; !met {
				nodes[leaf[:depth]] = uint8(len(nodes))
			}
			paths[i] = append(paths[i], branch{nodes[leaf[:depth]], leaf[depth] - '0'})
		}
	}
	return paths
}

// rateBit is one bit as a rate, which is the cost of storing something.
const rateBit = 256

// bitRates[bit][odds] is the rate of a bit.
var bitRates = func() (rates [2][256]int32) {
	for odds := uint32(1); odds < 256; odds++ {
		rates[0][odds] = int32((8*entropy.Bit - entropy.Log2(odds)) * rateBit / entropy.Bit)
		rates[1][256-odds] = rates[0][odds]
	}
	return rates
}()

func (p path) rate(odds []uint8) (rate int32) {
	for _, b := range p {
		rate += bitRates[b.bit][odds[b.node]]
	}
	return rate
}

// oddsOf returns the probability that suits so many zeros and ones.
func oddsOf(counts [2]int64) uint8 {
	total := max(counts[0]+counts[1], 1)
	return uint8(min(max((256*counts[0]+total/2)/total, 1), 255))
}
