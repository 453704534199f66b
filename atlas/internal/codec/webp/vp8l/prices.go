package vp8l

import (
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

// priceBit is one bit as a price.
const priceBit = 4

// prices tells what each symbol is expected to cost.
type prices [symbolCount]uint8

// learn sets the prices to those of prefix codes made for h. If h makes no use
// of the cache, neither will a parse at these prices.
func (p *prices) learn(h *histogram) {
	for _, a := range alphabets(mostCacheBits) {
		var total uint32
		for _, n := range h[a.from:a.to] {
			total += n
		}
		// A symbol that was not seen counts as half of one that was seen once.
		all, unseen := entropy.Log2(2*total+1), max(entropy.Log2(2*total+1), 8*entropy.Bit)
		for i, n := range h[a.from:a.to] {
			cost := unseen
			if n == total && n > 0 {
				cost = 0
			} else if n > 0 {
				cost = max(all-entropy.Log2(2*n), entropy.Bit)
			}
			p[a.from+i] = uint8((min(cost, entropy.LongestCode*entropy.Bit)*priceBit + entropy.Bit/2) / entropy.Bit)
		}
	}
	if slices.Max(h[cacheBase:redBase]) == 0 {
		for slot := cacheBase; slot < redBase; slot++ {
			p[slot] = 4 * entropy.LongestCode * priceBit // no cheaper than any literal
		}
	}
}

func (p *prices) of(t token) int32 {
	return int32(p[t[0]]) + int32(p[t[1]]) + int32(p[t[2]]) + int32(p[t[3]])
}

// guess sets the prices for a passage that has not been parsed, from a sample
// of the pixels that do not repeat their left neighbour. It prices the cache
// out where that would only blur the statistics of literals, as in grain.
func (p *prices) guess(in passage) {
	var cached, uncached histogram
	var cache [1 << mostCacheBits]uint32
	pix := in.pix[in.history:]
	const sampleRun = 4096
	stride := sampleRun * min(1+len(pix)>>16, 7)
	for from := 0; from < len(pix); from += stride {
		run := pix[from:min(from+sampleRun, len(pix))]
		for i, argb := range run {
			if i > 0 && argb == run[i-1] {
				continue
			}
			literal, slot := []token{literalToken(argb)}, cacheSlot(argb, in.cacheBits)
			uncached.add(literal)
			if cache[slot] == argb {
				cached[cacheBase+slot]++
			} else {
				cached.add(literal)
			}
			cache[slot] = argb
		}
	}
	// Groups will make more of literals than one histogram does. And each has to
	// describe the cache's slots, which tells on a short passage.
	const describingSlots = 40000 * entropy.Bit
	cost, sampled := cached.cost(), int64(stride/sampleRun)
	if in.cacheBits > 0 && cost+cost/50+min(describingSlots/sampled, cost/20) < uncached.cost() {
		p.learn(&cached)
	} else {
		p.learn(&uncached)
	}
	// Green shares its code with copies, so is never free, even if the sample was flat.
	for i := greenBase; i < lengthBase; i++ {
		p[i] = max(p[i], priceBit)
	}
	for i := lengthBase; i < cacheBase; i++ {
		p[i] = 6 * priceBit
	}
	for i := distanceBase; i < blank; i++ {
		p[i] = 5 * priceBit
	}
	// The first two codes are the pixels above and to the left.
	p[distanceBase], p[distanceBase+1] = 2*priceBit, 2*priceBit
}
