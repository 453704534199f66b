package vp8l

import "github.com/atlaspack/atlaspack/atlas/internal/entropy"

// A stream is the tokens of a strip or picture, ready to count and write.
type stream struct {
	tokens []token
	// plain holds, for each copy, the bits that follow its two symbols.
	plain     []plainBits
	plainSize int // in bits
	// spans divide the tokens by the tile in which they start.
	spans []span
}

type plainBits struct {
	length, distance         uint32
	lengthSize, distanceSize uint8
}

type span struct{ tile, from, to int32 }

func (s *stream) of(sp span) []token { return s.tokens[sp.from:sp.to] }

// collect sets s to the path that the parser found.
func (s *stream) collect(p *parser) {
	pix, width := p.pix[p.history:], p.width
	steps := p.steps[:len(pix)]
	// Walk the path back, and move each step from its last pixel to its first.
	count := 0
	for end := len(steps); end > 0; count++ {
		last := steps[end-1]
		end -= last.length()
		steps[end] = last
	}
	s.tokens, s.plain, s.plainSize, s.spans = resize(s.tokens, count), s.plain[:0], 0, s.spans[:0]
	across, n := tiles(width, groupTileBits), 0
	for i, y := 0, 0; i < len(steps); {
		for i >= (y+1)*width {
			y++
		}
		column := (i - y*width) >> groupTileBits
		from := n
		for end := y*width + min((column+1)<<groupTileBits, width); i < end; n++ {
			step := steps[i]
			switch step {
			case literalStep:
				s.tokens[n] = literalToken(pix[i])
			case cacheStep:
				s.tokens[n] = token{cacheBase + uint16(cacheSlot(pix[i], p.cacheBits)), blank + 1, blank + 2, blank + 3}
			default:
				s.tokens[n] = s.copyToken(uint32(step.length()), step.distanceCode())
			}
			i += step.length()
		}
		s.spans = append(s.spans, span{int32(y>>groupTileBits*across + column), int32(from), int32(n)})
	}
}

func (s *stream) copyToken(length, code uint32) token {
	lengthSymbol, lengthSize := splitNumber(length)
	distanceSymbol, distanceSize := splitNumber(code)
	s.plain = append(s.plain, plainBits{(length - 1) & (1<<lengthSize - 1), (code - 1) & (1<<distanceSize - 1), uint8(lengthSize), uint8(distanceSize)})
	s.plainSize += int(lengthSize + distanceSize)
	return token{lengthBase + lengthSymbol, distanceBase + distanceSymbol, blank + 2, blank + 3}
}

// putStream writes the tokens, each in the codes of its tile.
func (b *bitString) putStream(s *stream, codesOf func(tile int32) *codebook) {
	plain := s.plain
	for _, sp := range s.spans {
		book := codesOf(sp.tile)
		for _, t := range s.of(sp) {
			if t.isCopy() {
				b.PutCodeword(book[t[0]])
				b.Put(plain[0].length, uint(plain[0].lengthSize))
				b.PutCodeword(book[t[1]])
				b.Put(plain[0].distance, uint(plain[0].distanceSize))
				plain = plain[1:]
				continue
			}
			b.Put(pair(book[t[0]], book[t[1]]))
			b.Put(pair(book[t[2]], book[t[3]]))
		}
	}
}

func pair(first, second entropy.Codeword) (value uint32, n uint) {
	return uint32(first.Bits) | uint32(second.Bits)<<(first.Length&31), uint(first.Length + second.Length)
}

// tiles is how many tiles of 1<<tileBits pixels cover a side.
func tiles(side int, tileBits uint) int { return (side + 1<<tileBits - 1) >> tileBits }

// resize returns a slice of length n and any contents, in s's memory if that is enough.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/8) // the next strip may be a little larger
	}
	return s[:n]
}
