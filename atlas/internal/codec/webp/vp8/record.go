package vp8

import "encoding/binary"

// Tokens cannot be written until the whole page's odds are known, so each row
// keeps a record of them. That is a flat list of symbols: a loop over blocks of
// unforeseeable lengths would spend most of its time on mispredicted branches.

// A symbol is a slot above a place (see placeOf), which is all that decides the
// bits of a token. In a record it is two bytes, with the level's sign on top.
type symbol uint16

// The slots up to largeSize are the sizes of levels. In a record, a symbol of
// largeSize or seamSlot is followed by two more bytes.
const (
	// largeSize stands for the last range of sizes. The level follows.
	largeSize = 67
	endSlot   = largeSize + 1
	// seamSlot says that the next symbol's context lacks the block above it,
	// which is in another strip. The number of that lane of the row follows.
	seamSlot = endSlot + 1

	placeBits   = 7
	symbolCount = (seamSlot + 1) << placeBits
	signBit     = 1 << 15

	endSymbol, seamSymbol symbol = endSlot << placeBits, seamSlot << placeBits
)

func (s symbol) slot() symbol  { return s >> placeBits % 128 }
func (s symbol) place() symbol { return s % (1 << placeBits) }

// slotTokens gives the token of each slot but seamSlot.
var slotTokens = func() (tokens [128]uint8) {
	for size := range largeSize + 1 {
		tokens[size] = uint8(tokenOf(size))
	}
	tokens[endSlot] = endToken
	return tokens
}()

// A recorder makes the record of one macroblock after another.
type recorder struct {
	// A block adds at most a seam, sixteen levels and an end.
	symbols [blockCount * 18]symbol
	values  [blockCount * 18]int16
	length  int
}

func (r *recorder) addSeam(lane int) {
	r.symbols[r.length], r.values[r.length] = seamSymbol, int16(lane)
	r.length++
}

// addBlock adds levels that q made in the given context.
func (r *recorder) addBlock(l *levels, q *quantizer, context uint8) {
	at := r.length
	*(*[16]symbol)(r.symbols[at:]), *(*[16]int16)(r.values[at:]) = l.symbols, l.values
	lastContext := min(l.symbols[(l.count+15)%16].slot(), 2)
	if l.count == 0 {
		lastContext = symbol(context)
	}
	at += l.count
	r.symbols[at], r.values[at] = endSymbol|(q.places[l.count%16]+lastContext), 0
	r.length = at + int(bit(l.count < 16-q.kind.first())) // a full block needs no end
}

// flush moves what was added to the end of a record, and counts its tokens.
func (r *recorder) flush(record []byte, counts *tokenCounts) []byte {
	values := r.values[:r.length]
	for i, s := range r.symbols[:r.length] {
		record = binary.LittleEndian.AppendUint16(record, uint16(s)|uint16(values[i])&signBit)
		if s.slot() == largeSize || s == seamSymbol {
			record = binary.LittleEndian.AppendUint16(record, uint16(values[i]))
		}
		counts[s.place()][slotTokens[s.slot()]] += bit(s != seamSymbol)
	}
	r.length = 0
	return record
}

// A spelling is the bits of a symbol, ending with a plus sign if it is a level.
// Of a large size it has only the token.
type spelling struct {
	bits   [15]decision
	length uint16
}

// spellings are those of every symbol, at some odds.
type spellings [symbolCount]spelling

func newSpellings(odds *tokenOdds) *spellings {
	all := new(spellings)
	for slot := range endSlot + 1 {
		var tail []decision
		if slot > 0 && slot < largeSize {
			tail = append(appendExtraBits(nil, slot), decide(evenOdds, 0))
		}
		eachPlace(func(kind blockKind, band, context int) {
			s := &all[symbol(slot)<<placeBits|placeOf(kind, band, context)]
			bits := tokenPath(kind, band, context, int(slotTokens[slot])).appendTo(s.bits[:0], odds[kind][band][context][:])
			s.length = uint16(len(bits) + copy(s.bits[len(bits):], tail))
		})
	}
	return all
}

// putRecord writes a row's tokens, given the border above each of its macroblocks.
func (w *boolWriter) putRecord(record []byte, all *spellings, above []border) {
	const room = 32 // for the bits of one symbol
	var list [512]decision
	n := 0
	for len(record) >= 2 {
		word := symbol(binary.LittleEndian.Uint16(record))
		record = record[2:]
		if word == seamSymbol {
			lane := int(binary.LittleEndian.Uint16(record))
			word = symbol(binary.LittleEndian.Uint16(record[2:])) + symbol(above[lane/laneCount].coded[lane%laneCount])
			record = record[4:]
		}
		s := &all[word&^signBit]
		*(*[len(s.bits)]decision)(list[n:]) = s.bits
		n += int(s.length)
		if word.slot() == largeSize {
			level := int(int16(binary.LittleEndian.Uint16(record)))
			n, record = len(append(appendExtraBits(list[:n], max(level, -level)), decide(evenOdds, 0))), record[2:]
		}
		list[n-1].bit |= uint8(word / signBit)
		if n > len(list)-room {
			w.putAll(list[:n]...)
			n = 0
		}
	}
	w.putAll(list[:n]...)
}
