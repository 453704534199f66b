package deflate

import (
	"encoding/binary"
	"math/bits"
)

const (
	hashBits = 15
	// hashedBytes must follow a place for it to be entered.
	hashedBytes = 8
)

// places finds where the bytes at some place may have stood before.
type places struct {
	// These have the latest place at which 3, 4 and 8 bytes had each hash.
	last3, last4, last8 [1 << hashBits]int32
	// earlier leads from a place to the one before it with its hash of 4 bytes.
	earlier [window]int32
}

func (t *places) reset() {
	const outOfReach = -window - 1
	for i := range t.last3 {
		t.last3[i], t.last4[i], t.last8[i] = outOfReach, outOfReach, outOfReach
	}
}

// enter adds the place at which the eight bytes stand, and returns those that it displaces.
func (t *places) enter(eight uint64, at int) (like3, like4, like8 int) {
	const mixer, shift = 0x9e3779b97f4a7c15, 64 - hashBits
	of3, of4, of8 := &t.last3[eight<<40*mixer>>shift], &t.last4[eight<<32*mixer>>shift], &t.last8[eight*mixer>>shift]
	like3, like4, like8 = int(*of3), int(*of4), int(*of8)
	t.earlier[at&(window-1)] = *of4
	*of3, *of4, *of8 = int32(at), int32(at), int32(at)
	return like3, like4, like8
}

// enterRange adds the places from start up to end, but for those deep in a run
// of one byte, which would only crowd the tables.
func (t *places) enterRange(data []byte, start, end int) {
	for at := start; at < min(end, len(data)-hashedBytes); at++ {
		eight := binary.LittleEndian.Uint64(data[at:])
		if eight == bits.RotateLeft64(eight, 8) {
			at += 4
			continue
		}
		t.enter(eight, at)
	}
}

func (t *places) before(place int) int { return int(t.earlier[place&(window-1)]) }
