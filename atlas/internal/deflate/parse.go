package deflate

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

const (
	// After a match of longEnough bytes, nothing that starts inside it is tried.
	longEnough = 24
	// A match of worthExtending bytes is also tried from further back, which
	// makes up for that: it may start inside such a long one.
	worthExtending = 6
)

// A path is a way to reach some byte: its price in the high half, so that the
// least is the cheapest, and its last token in the low half.
type path uint64

func newPath(price int, last token) path { return path(price)<<32 | path(last) }

// price returns the path without its token, ready to have another added.
func (p path) price() path { return p &^ math.MaxUint32 }

// A parser turns data into tokens.
type parser struct {
	data            []byte
	rowBytes, depth int
	places          places
	// repeat is the distance of the latest long match, other than a run.
	repeat int

	// The stretch that is being parsed begins at start, and paths has the
	// cheapest way yet to each of its bytes.
	start  int
	prices *prices
	paths  [stretchBytes + 1]path
}

func (p *parser) reset(data []byte, rowBytes, depth int) {
	p.data, p.rowBytes, p.depth, p.repeat = data, rowBytes, depth, 1
	p.places.reset()
}

// parse appends the cheapest tokens that it finds for data[start:end].
func (p *parser) parse(tokens []token, start, end int, price *prices) []token {
	p.start, p.prices = start, price
	paths := p.paths[:end-start+1]
	for i := range paths {
		paths[i] = math.MaxUint64
	}
	paths[0] = 0
	for at := start; at < end; at++ {
		i := at - start
		paths[i+1] = min(paths[i+1], paths[i].price()+price.literal[p.data[at]])
		if at+hashedBytes > len(p.data) {
			continue
		}
		if longest := p.tryMatches(at, min(end-at, longestMatch)); longest >= longEnough {
			p.places.enterRange(p.data, at+1, at+longest)
			at += longest - 1
		}
	}
	first := len(tokens)
	for i := end - start; i > 0; i -= token(paths[i]).length() {
		tokens = append(tokens, token(paths[i]))
	}
	slices.Reverse(tokens[first:])
	return tokens
}

// tryMatches offers the matches that start at a place, of at most so many
// bytes, and returns the longest. The near and cheap ones are tried first, and
// a later one must be longer.
func (p *parser) tryMatches(at, most int) (longest int) {
	data, next := p.data, p.data[at:at+most]
	like3, like4, like8 := p.places.enter(binary.LittleEndian.Uint64(data[at:]), at)
	longest = shortestMatch - 1
	reach := uint(min(at, window))
	try := func(from int) {
		if uint(at-from-1) < reach && longest < most && data[from+longest] == next[longest] {
			longest = p.offer(at, from, longest, most)
		}
	}
	if at-like3 > window {
		return 0
	}
	try(at - 1)
	try(like3)
	try(at - p.rowBytes)
	try(at - p.repeat)
	for tries := p.depth; tries > 0 && at-like4 < window && longest < most; tries-- {
		try(like4)
		like4 = p.places.before(like4)
	}
	try(like8)
	return longest
}

// offer adds a match to the paths if it is longer than the longest so far, and
// returns the length of the longer of the two.
func (p *parser) offer(at, from, longest, most int) int {
	length := matchLength(p.data[at:at+most], p.data[from:])
	if length <= longest {
		return longest
	}
	i, distance := at-p.start, at-from
	symbol, _ := distanceSymbol(distance)
	step := p.prices.distance[symbol] + path(distance)
	base, ahead, lengths := p.paths[i].price()+step, p.paths[i:][:length+1], p.prices.length[:length+1]
	for n := longest + 1; n < len(ahead); n++ {
		ahead[n] = min(ahead[n], base+lengths[n])
	}
	if length < worthExtending {
		return length
	}
	back := 0
	for room := min(from, i, longestMatch-length); back < room && p.data[from-back-1] == p.data[at-back-1]; {
		back++
	}
	if origin := p.paths[i-back]; origin != math.MaxUint64 {
		ahead[length] = min(ahead[length], origin.price()+step+p.prices.length[back+length])
	}
	if length >= longEnough && distance > 1 {
		p.repeat = distance
	}
	return length
}

// matchLength returns how much of a starts b, which is no shorter.
func matchLength(a, b []byte) (n int) {
	for ; n+8 <= len(a); n += 8 {
		if differ := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); differ != 0 {
			return n + bits.TrailingZeros64(differ)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
