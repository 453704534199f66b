package deflate

import "github.com/atlaspack/atlaspack/atlas/internal/entropy"

// A step is a pixel, a match or a single byte, in one form, so that counting
// and writing steps takes no branch that the CPU could guess wrongly.
//
// Each of its four low bytes is looked up in a table for its kind and lane. The
// next three fields are its kind, and the count and value of its extra bits.
type step uint64

// The kinds of step, and what their lanes hold.
const (
	pixelStep = iota // four literals
	matchStep        // the length less shortestMatch, and the distance's symbol
	byteStep         // one literal
	stepKinds = 4    // one spare, so that a mask proves an index to be in range

	kindShift, extraCountShift, extraShift = 32, 40, 48
)

func newMatch(length, distance int) step {
	symbol, extraBits := distanceSymbol(distance)
	extra := (distance - 1) & (1<<(extraBits&31) - 1)
	return step(length-shortestMatch) | step(symbol)<<8 | matchStep<<kindShift | step(extraBits)<<extraCountShift | step(extra)<<extraShift
}

func newByte(b byte) step { return step(b) | byteStep<<kindShift }

func (s step) kind() int { return int(s >> kindShift % stepKinds) }

// lanes has a number for each kind of step, lane and byte in that lane.
type lanes [stepKinds][4][256]uint32

// countSteps returns how often the steps use each symbol.
func countSteps(steps []step, seen *lanes) (h histogram) {
	clear(seen[:byteStep+1])
	for _, s := range steps {
		lane := &seen[s.kind()]
		lane[0][byte(s)]++
		lane[1][byte(s>>8)]++
		lane[2][byte(s>>16)]++
		lane[3][byte(s>>24)]++
	}
	pixels := &seen[pixelStep]
	for b := range 256 {
		h[b] = pixels[0][b] + pixels[1][b] + pixels[2][b] + pixels[3][b] + seen[byteStep][0][b]
		if n := seen[matchStep][0][b]; n > 0 {
			symbol, _ := lengthSymbol(b + shortestMatch)
			h[symbol] += n
		}
	}
	copy(h[mainSymbols:], seen[matchStep][1][:])
	return h
}

// writeSteps writes a block of the steps, which counts counts. Codes is scratch
// memory that serves nothing else.
func writeSteps(w *entropy.Writer, steps []step, counts *histogram, codes *lanes) {
	main, distances := startBlock(w, counts, entropy.LongestPhrase/4)
	phrase := func(c entropy.Codeword) uint32 { return uint32(c.Bits)<<8 | uint32(c.Length) }
	for b := range 256 {
		codes[byteStep][0][b] = phrase(main[b])
		symbol, extraBits := lengthSymbol(b + shortestMatch)
		codes[matchStep][0][b] = phrase(main[symbol]) + uint32(b&(1<<extraBits-1))<<(8+main[symbol].Length) + uint32(extraBits)
	}
	for lane := range codes[pixelStep] {
		codes[pixelStep][lane] = codes[byteStep][0]
	}
	for symbol, c := range distances {
		codes[matchStep][1][symbol] = phrase(c)
	}
	var phrases [512]entropy.Phrase
	for len(steps) > 0 {
		n := min(len(steps), len(phrases))
		spell(phrases[:n], steps[:n], codes)
		w.PutPhrases(phrases[:n])
		steps = steps[n:]
	}
	w.PutCodeword(main[endOfBlock])
}

// spellPortable joins the codewords of each step, from the last to the first.
func spellPortable(phrases []entropy.Phrase, steps []step, codes *lanes) {
	phrases = phrases[:len(steps)]
	for i, s := range steps {
		lane := &codes[s.kind()]
		a, b, c, d := uint64(lane[0][byte(s)]), uint64(lane[1][byte(s>>8)]), uint64(lane[2][byte(s>>16)]), uint64(lane[3][byte(s>>24)])
		bits := uint64(s>>extraShift)<<(d&63) | d>>8
		bits = bits<<(c&63) | c>>8
		bits = bits<<(b&63) | b>>8
		bits = bits<<(a&63) | a>>8
		phrases[i] = entropy.Phrase(bits<<8 | uint64(byte(a+b+c+d+uint64(s>>extraCountShift))))
	}
}
