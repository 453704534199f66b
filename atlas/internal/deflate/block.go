package deflate

import "github.com/atlaspack/atlaspack/atlas/internal/entropy"

// lengthOrder is the order in which a block lists the code of its code lengths.
var lengthOrder = [...]uint8{
	entropy.RepeatLast, entropy.FewZeros, entropy.ManyZeros, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
}

// writeBlock writes the tokens, which counts counts, with codes of their own.
func writeBlock(w *entropy.Writer, tokens []token, counts *histogram) {
	main, distances := startBlock(w, counts, entropy.LongestCode)
	for _, t := range tokens {
		if t.length() == 1 {
			w.PutCodeword(main[byte(t)])
			continue
		}
		symbol, extraBits := lengthSymbol(t.length())
		putWithExtra(w, main[symbol], t.length()-shortestMatch, extraBits)
		symbol, extraBits = distanceSymbol(t.distance())
		putWithExtra(w, distances[symbol], t.distance()-1, extraBits)
	}
	w.PutCodeword(main[endOfBlock])
}

// startBlock writes the header of a block with these counts, and returns its
// two codes, in which no codeword is longer than longest.
func startBlock(w *entropy.Writer, counts *histogram, longest int) (main, distances []entropy.Codeword) {
	const notLastWithOwnCodes = 0b100
	codes := make([]entropy.Codeword, len(counts))
	main, distances = codes[:mainSymbols], codes[mainSymbols:]
	counts[endOfBlock] = 1
	makeCode(main, counts[:mainSymbols], longest)
	makeCode(distances, counts[mainSymbols:], longest)
	w.Put(notLastWithOwnCodes, 3)
	w.Put(mainSymbols-257, 5)
	w.Put(distanceSymbols-1, 5)
	writeLengths(w, codes)
	return main, distances
}

// finish returns what w holds, brought to a whole byte by an empty stored block.
func finish(w *entropy.Writer) []byte {
	w.Put(0, 3)
	return append(w.Padded(), 0, 0, 0xff, 0xff)
}

// putWithExtra writes a codeword, and then so many of the low bits of n.
func putWithExtra(w *entropy.Writer, c entropy.Codeword, n int, extraBits uint) {
	w.Put(uint32(c.Bits)|uint32(n)&(1<<extraBits-1)<<c.Length, uint(c.Length)+extraBits)
}

// makeCode gives the code at least two symbols, as some decoders need.
func makeCode(code []entropy.Codeword, counts []uint32, longest int) {
	used := entropy.SetLengths(code, counts, longest)
	for spare := 0; len(used) < 2; spare++ {
		counts[spare] = max(counts[spare], 1)
		used = entropy.SetLengths(code, counts, longest)
	}
	entropy.AssignBits(code, len(used))
}

// writeLengths describes codes by their lengths, which have a code of their own.
func writeLengths(w *entropy.Writer, codes []entropy.Codeword) {
	runs := entropy.LengthRuns(codes, 0, true)
	var (
		counts [len(lengthOrder)]uint32
		code   [len(lengthOrder)]entropy.Codeword
	)
	for _, run := range runs {
		counts[run.Symbol]++
	}
	makeCode(code[:], counts[:], entropy.LongestLengthCode)
	w.Put(uint32(len(lengthOrder)-4), 4)
	for _, symbol := range lengthOrder {
		w.Put(uint32(code[symbol].Length), 3)
	}
	for _, run := range runs {
		putWithExtra(w, code[run.Symbol], int(run.Extra), uint(run.ExtraBits))
	}
}
