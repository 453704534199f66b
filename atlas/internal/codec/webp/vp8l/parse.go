package vp8l

// A step is the last literal, cache slot or copy on the cheapest known way to a pixel.
type step uint32

const (
	literalStep step = 0
	cacheStep   step = 1
	// Any other step is a copy: its distance code, above its length less one.
	lengthBits = 12
)

func copyStep(code uint32, length int) step { return step(code<<lengthBits | uint32(length-1)) }

func (s step) distanceCode() uint32 { return uint32(s >> lengthBits) }

func (s step) length() int {
	if s <= cacheStep {
		return 1
	}
	return int(s%longestCopy) + 1
}

// A passage is pixels to parse, in reading order.
type passage struct {
	pix   []uint32
	width int
	// history is how many of pix are already stored, and only there to be copied.
	history int
	// residuals says that pix are the errors of predictors, and not colours.
	residuals bool
	cacheBits uint
}

// A parser chooses how to store each pixel. It looks for the shortest path
// through the pixels, where a step's length is its price in bits. To take
// constant time for each pixel, it follows only three copies at once: from the
// left, from above, and from the best place that the matcher found.
type parser struct {
	passage
	matcher
	depth int // how many of the matcher's places to try
	codes distanceCodes
	cache [1 << mostCacheBits]uint32

	prices       *prices
	lengthPrices [longestCopy + 1]int32

	// steps[i-history] ends at pixel i, and costs[i%256] is the price of all
	// that comes before pixel i.
	steps []step
	costs [256]int32
}

// An openCopy is a copy that has matched so far.
type openCopy struct {
	distance int
	code     uint32
	price    int32 // of the distance
	start    int
	base     int32 // the cost up to start, plus price
}

const (
	// A copy that wins for this many pixels is followed to its end with no more weighing.
	sureLength = 16
	// pixelPrice is about what it saves to cover one more pixel with a short copy.
	pixelPrice = 5 * priceBit
)

// parse fills steps.
func (p *parser) parse(in passage, prices *prices, depth int) {
	p.prepare(in, prices, depth)
	pix, width, steps := p.pix, p.width, p.steps
	copies := [...]openCopy{p.openCopy(1, p.history, 0), p.openCopy(width, p.history, 0), p.openCopy(1, p.history, 0)}
	fromLeft, fromAbove, found := &copies[0], &copies[1], &copies[2]
	var cost int32
	foundEnd, settled := 0, p.history // no copy may be made to start before settled
	for i := p.history; i < len(pix); i++ {
		argb := pix[i]
		p.costs[uint8(i)] = cost
		best, price := literalStep, prices.of(literalToken(argb))
		slot := cacheSlot(argb, p.cacheBits)
		cached := int32(prices[cacheBase+slot])
		if p.cache[slot] != argb {
			cached = price
		}
		if cached < price {
			best = cacheStep
		}
		p.cache[slot] = argb
		cost += min(price, cached)

		likeLeft, likeAbove := i > 0 && argb == pix[i-1], i >= width && argb == pix[i-width]
		if i+hashReach <= len(pix) && (!likeLeft || argb != pix[i+1]) {
			place := p.insert(pix, i)
			if i >= foundEnd && place >= 0 {
				foundEnd = p.find(found, i, place, settled)
			}
		}
		if i < foundEnd {
			best, cost = p.offer(found, i, best, cost)
		}
		if likeLeft {
			best, cost = p.offer(fromLeft, i, best, cost)
		}
		if likeAbove {
			best, cost = p.offer(fromAbove, i, best, cost)
		}
		steps[i-p.history] = best
		if best%longestCopy >= sureLength {
			i, cost = p.follow(copies[:], i, foundEnd)
			settled, likeLeft, likeAbove = i+1, false, false
		}
		if !likeLeft {
			fromLeft.start, fromLeft.base = i+1, cost+fromLeft.price
		}
		if !likeAbove {
			fromAbove.start, fromAbove.base = i+1, cost+fromAbove.price
		}
	}
}

func (p *parser) prepare(in passage, prices *prices, depth int) {
	if in.width != p.width {
		p.codes = newDistanceCodes(in.width)
	}
	p.passage, p.prices, p.depth = in, prices, depth
	if p.residuals {
		p.depth = (depth + 1) / 2 // most of their matches are chance, and short
	}
	p.steps = resize(p.steps, len(p.pix)-p.history)
	p.clearChains(len(p.pix), p.residuals || p.cacheBits == 0)
	for length := 1; length <= min(longestCopy, len(p.steps)); length++ {
		p.lengthPrices[length] = p.numberPrice(lengthBase, uint32(length))
	}
	// What earlier strips leave in the decoder's cache is unknown, so each
	// slot starts with a colour that does not belong in it.
	clear(p.cache[:])
	p.cache[0] = 1 << 31
	p.pass(1, p.history)
}

// pass puts pixels that need no parsing in the cache and the matcher.
func (p *parser) pass(from, to int) {
	pix := p.pix
	for i := from; i < to; i++ {
		argb := pix[i]
		if argb == pix[i-1] {
			if i+4 < to && argb == pix[i+4] {
				i += matchLength(pix, i, to, 1) - 1 // it looks like a long run
			}
			continue
		}
		p.cache[cacheSlot(argb, p.cacheBits)] = argb
		if i+hashReach <= len(pix) {
			p.insert(pix, i)
		}
	}
}

func (p *parser) openCopy(distance, start int, cost int32) openCopy {
	code := p.codes.of(distance)
	price := p.numberPrice(distanceBase, code)
	return openCopy{distance, code, price, start, cost + price}
}

func (p *parser) numberPrice(base uint16, n uint32) int32 {
	symbol, extraBits := splitNumber(n)
	return int32(p.prices[base+symbol]) + int32(extraBits)*priceBit
}

// offer returns the cheaper way to pixel i: the given one, or the copy.
func (p *parser) offer(c *openCopy, i int, best step, cost int32) (step, int32) {
	length := min(i+1-c.start, longestCopy)
	total := c.base + p.lengthPrices[length]
	if total < cost {
		best = copyStep(c.code, length)
	}
	return best, min(total, cost)
}

// find sets c to the match at pixel i that saves most, from c's own last
// distance or the chain from place on, and returns where the match ends.
func (p *parser) find(c *openCopy, i, place, settled int) (end int) {
	pix := p.pix
	limit := min(len(pix), i+longestCopy-len(p.costs))
	distance, length := c.distance, matchLength(pix, i, limit, c.distance)
	saving := int32(length)*pixelPrice - c.price
	for tries := p.depth; tries > 0 && place >= 0 && i-place <= farthestCopy && i+length < limit; tries-- {
		// A near place may win though it is a little shorter.
		if n := max(length-2, 1); pix[place+n] == pix[i+n] {
			n = matchLength(pix, i, limit, i-place)
			s := int32(n)*pixelPrice - p.numberPrice(distanceBase, p.codes.of(i-place))
			if n > 1 && (s > saving || length < 2) {
				distance, length, saving = i-place, n, s
			}
		}
		place = int(p.earlier[place]) - 1
	}
	if length < 2 {
		return i
	}
	// The match may have begun under the one before it.
	start := i
	for first := max(settled, distance, i+1-len(p.costs)); start > first && pix[start-1] == pix[start-1-distance]; {
		start--
	}
	*c = p.openCopy(distance, start, p.costs[uint8(start)])
	return i + length
}

// follow takes the best of the copies that cover pixel i as far as it goes,
// and returns its last pixel and the cost up to there.
func (p *parser) follow(copies []openCopy, i, foundEnd int) (last int, cost int32) {
	if i >= foundEnd {
		copies = copies[:len(copies)-1]
	}
	var best *openCopy
	var end int
	for n := range copies {
		c := &copies[n]
		if c.distance > i {
			continue
		}
		c.start = max(c.start, i+1-longestCopy)
		reach := i + matchLength(p.pix, i, min(len(p.pix), c.start+longestCopy), c.distance)
		// Where copies are this long, a pixel is worth about half a bit.
		if reach > i && (best == nil || int32(reach-end)*priceBit/2 > c.base-best.base) {
			best, end = c, reach
		}
	}
	if best.distance > 1 {
		p.pass(i+1, end)
	}
	p.steps[end-1-p.history] = copyStep(best.code, end-best.start)
	return end - 1, best.base + p.lengthPrices[end-best.start]
}
