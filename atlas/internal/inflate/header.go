package inflate

import (
	"bytes"
	"slices"
)

// fixedLengths describe the main code of a block that has none of its own, and
// then its distances.
var fixedLengths = slices.Concat(same(144, 8), same(112, 9), same(24, 7), same(8, 8), same(32, 5))

func same(n int, length byte) []byte { return bytes.Repeat([]byte{length}, n) }

// readHeader starts a block.
func (r *Reader) readHeader() error {
	const stored, fixedCodes, ownCodes = 0, 1, 2
	r.load()
	r.lastBlock = r.take(1) == 1
	switch r.take(2) {
	case stored:
		r.take(r.count % 8)
		r.storedLeft = r.take(16)
		if r.take(16) != r.storedLeft^0xffff {
			return ErrCorrupt
		}
		r.place, r.at, r.bits, r.count = inStored, r.used(), 0, 0
		return nil
	case fixedCodes:
		return r.useCodes(fixedLengths, mostSymbols)
	case ownCodes:
		return r.readCodes()
	}
	return ErrCorrupt
}

// useCodes starts a block with codes of these lengths, of which the first so
// many are the main alphabet's.
func (r *Reader) useCodes(lengths []byte, mainSymbols int) error {
	if !r.main.set(lengths[:mainSymbols], mainMeanings[:], mainBits) || !r.distances.set(lengths[mainSymbols:], distanceMeanings[:], distanceBits) {
		return ErrCorrupt
	}
	r.place = inCoded
	return nil
}

// readCodes reads the lengths of a block's codes, which have a code of their own.
func (r *Reader) readCodes() error {
	const repeatLast, fewZeros, manyZeros = 16, 17, 18
	order := [...]byte{repeatLast, fewZeros, manyZeros, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	mainSymbols, distanceSymbols, listed := 257+r.take(5), 1+r.take(5), 4+r.take(4)
	var ofLengths [len(order)]byte
	for _, symbol := range order[:listed] {
		r.load()
		ofLengths[symbol] = byte(r.take(3))
	}
	// The literals' meanings are just their numbers.
	if mainSymbols > 286 || distanceSymbols > 30 || !r.distances.set(ofLengths[:], mainMeanings[:], lengthBits) {
		return ErrCorrupt
	}
	lengths := make([]byte, 0, 2*mostSymbols)
	for len(lengths) < mainSymbols+distanceSymbols && r.used() <= r.size {
		r.load()
		e := r.distances.lookUp(r.bits, lengthBits)
		r.take(e.bits())
		switch symbol := e.base(); {
		case e&isInvalid != 0, symbol == repeatLast && len(lengths) == 0:
			return ErrCorrupt
		case symbol < repeatLast:
			lengths = append(lengths, byte(symbol))
		case symbol == repeatLast:
			for range 3 + r.take(2) {
				lengths = append(lengths, lengths[len(lengths)-1])
			}
		case symbol == fewZeros:
			lengths = lengths[:len(lengths)+3+r.take(3)]
		default:
			lengths = lengths[:len(lengths)+11+r.take(7)]
		}
	}
	if len(lengths) != mainSymbols+distanceSymbols {
		return ErrCorrupt
	}
	return r.useCodes(lengths, mainSymbols)
}
