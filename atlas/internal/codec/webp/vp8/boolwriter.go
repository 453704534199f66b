package vp8

import (
	"encoding/binary"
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
	// written. Its width is from 128 to 255.
	low   uint64
	width uint32
	count uint
}

func newBoolWriter(capacity int) *boolWriter {
	return &boolWriter{bytes: make([]byte, 0, capacity), width: 255}
}

// A decision is a bit, and its probability in 256ths.
type decision struct{ share, bit uint8 }

// decide takes odds, which are the probability of a 0.
func decide(odds, bit uint8) decision { return decision{(odds ^ -bit) + bit, bit} }

func (w *boolWriter) putAll(decisions ...decision) {
	low, width, count := w.low, w.width, w.count
	for _, d := range decisions {
		// A 0 keeps the bottom of the interval, and a 1 the top. Each decision
		// waits for the width that the last one left, so that is found in few steps.
		share, one := uint32(d.share), -uint32(d.bit)
		kept := width*share + (256 - share + one) // in 256ths
		length := uint(bits.Len32(kept))
		low += uint64((width - kept>>8) & one)
		width = kept & 0xff00 << 8 >> (length % 32) // doubled until it is at least 128
		low, count = low<<((16-length)%64), count+16-length
		if count >= 48 {
			w.low, w.count = low, count
			w.flush()
			low, count = w.low, w.count
		}
	}
	w.low, w.width, w.count = low, width, count
}

func (w *boolWriter) put(odds uint8, bit uint32) { w.putAll(decide(odds, uint8(bit))) }

// flush writes the whole bytes that are ready.
func (w *boolWriter) flush() {
	if w.low>>(w.count+8) != 0 {
		w.carry()
	}
	ready := len(w.bytes) + int(w.count/8)
	w.bytes, w.count = binary.BigEndian.AppendUint64(w.bytes, w.low<<(56-w.count))[:ready], w.count%8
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

// appendTo lists the branches, in a tree whose nodes have the given odds.
func (p path) appendTo(list []decision, odds []uint8) []decision {
	for _, b := range p {
		list = append(list, decide(odds[b.node], b.bit))
	}
	return list
}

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
