package vp8l

import (
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/entropy"
)

// mostGroups is how many sets of prefix codes a strip may have.
const mostGroups = 16

// A grouper sorts a strip's tiles into groups with like statistics, each of
// which gets prefix codes of its own: flat tiles, noisy ones, edges with
// changing alpha. It is k-means, where a tile's distance from a group is what
// its tokens would cost there.
type grouper struct {
	groupOf    []uint8 // by tile
	histograms []histogram

	// A code for one symbol takes no bits, and a second symbol makes that a bit
	// for each literal. So the tiles that are mixed, having any but the usual
	// alpha, are kept to the groups from firstMixed on.
	mixed      []bool // by tile
	firstMixed int

	sample []span
	prices [symbolCount]groupCosts
	costs  []groupCosts // by tile
}

// groupCosts holds a 16-bit cost for each group, so that one addition serves
// four groups. The dearest tile takes a quarter of that range.
type groupCosts [mostGroups / 4]uint64

func (c *groupCosts) of(group int) int { return int(uint16(c[group/4] >> (group % 4 * 16))) }

// group fills groupOf and histograms, with up to so many groups. Each round
// improves them.
func (g *grouper) group(s *stream, tileCount, groups int, level effort) {
	// The early, rough rounds see only some of the tiles.
	sampleEvery := 3
	leastTokens := 4096 // that can pay for a group's codes
	if level.careful {
		sampleEvery, leastTokens = 1, leastTokens/2
	}
	g.groupOf, g.costs = resize(g.groupOf, tileCount), resize(g.costs, tileCount)
	g.sample = g.sample[:0]
	for _, sp := range s.spans {
		if int(sp.tile)%sampleEvery == 0 {
			g.sample = append(g.sample, sp)
		}
	}
	g.seed(s, min(1+len(s.tokens)/leastTokens, groups))
	for range level.rounds - 1 {
		g.price(s, g.sample)
		g.assign(sampleEvery)
		g.count(s, g.sample)
	}
	g.price(s, s.spans)
	g.assign(1)
	g.count(s, s.spans)
	g.mergeAlike()
}

// count sets the histograms from the spans.
func (g *grouper) count(s *stream, spans []span) {
	clear(g.histograms)
	for _, sp := range spans {
		g.histograms[g.groupOf[sp.tile]].add(s.of(sp))
	}
}

// price sets what the spans' tiles would cost in each group.
func (g *grouper) price(s *stream, spans []span) {
	clear(g.prices[:])
	for group := range g.histograms {
		var p prices
		p.learn(&g.histograms[group])
		for symbol, price := range p {
			g.prices[symbol][group/4] |= uint64(price) << (group % 4 * 16)
		}
	}
	clear(g.costs)
	for _, sp := range spans {
		sum := &g.costs[sp.tile]
		s0, s1, s2, s3 := sum[0], sum[1], sum[2], sum[3]
		for _, t := range s.of(sp) {
			a, b, c, d := &g.prices[t[0]], &g.prices[t[1]], &g.prices[t[2]], &g.prices[t[3]]
			s0 += a[0] + b[0] + c[0] + d[0]
			s1 += a[1] + b[1] + c[1] + d[1]
			s2 += a[2] + b[2] + c[2] + d[2]
			s3 += a[3] + b[3] + c[3] + d[3]
		}
		*sum = groupCosts{s0, s1, s2, s3}
	}
}

// assign moves one tile in every so many to its cheapest group. The map of groups is
// stored too, so a tile leaves its neighbour's group only for a gain.
func (g *grouper) assign(every int) {
	const changePrice = 8 * priceBit
	previous := 0
	for tile := 0; tile < len(g.groupOf); tile += every {
		costs, first := &g.costs[tile], g.firstMixed*bit(g.mixed[tile])
		best, least := previous, costs.of(previous)-changePrice
		if previous < first {
			least = math.MaxInt
		}
		for group := first; group < len(g.histograms) && least > 0; group++ {
			if cost := costs.of(group); cost < least {
				best, least = group, cost
			}
		}
		g.groupOf[tile], previous = uint8(best), best
	}
}

// mergeAlike joins groups while that saves more in prefix codes than it loses.
func (g *grouper) mergeAlike() {
	const leastGroupCost = 500 * entropy.Bit
	var alone [mostGroups]int64
	var gains [mostGroups][mostGroups]int64
	weigh := func(a, b int) {
		both := g.histograms[a]
		both.merge(&g.histograms[b])
		gains[max(a, b)][min(a, b)] = alone[a] + alone[b] + leastGroupCost - both.cost()
	}
	var live []int
	for a := range g.histograms {
		alone[a] = g.histograms[a].cost()
		for _, b := range live {
			weigh(a, b)
		}
		live = append(live, a)
	}
	var into [mostGroups]int
	for a := range into {
		into[a] = a
	}
	for {
		gone, kept, most := 0, 0, int64(0)
		for i, a := range live {
			for _, b := range live[:i] {
				if gains[a][b] > most {
					gone, kept, most = a, b, gains[a][b]
				}
			}
		}
		if most == 0 {
			break
		}
		g.histograms[kept].merge(&g.histograms[gone])
		alone[kept], into[gone] = g.histograms[kept].cost(), kept
		live = slices.DeleteFunc(live, func(a int) bool { return a == gone })
		for _, a := range live {
			if a != kept {
				weigh(a, kept)
			}
		}
	}
	var renumbered [mostGroups]uint8
	for a := range g.histograms {
		renumbered[a] = renumbered[into[a]] // a group only ever joins an earlier one
		if i := slices.Index(live, a); i >= 0 {
			renumbered[a], g.histograms[i] = uint8(i), g.histograms[a]
		}
	}
	g.histograms = g.histograms[:len(live)]
	for tile, group := range g.groupOf {
		g.groupOf[tile] = renumbered[group]
	}
}
