package vp8l

import "slices"

// seed starts the groups as sampled tiles whose tokens cost about the same.
func (g *grouper) seed(s *stream, groups int) {
	clear(g.groupOf)
	g.histograms = resize(g.histograms, 1)
	g.count(s, g.sample)
	g.price(s, g.sample)
	tokens := make([]int, len(g.groupOf))
	for _, sp := range g.sample {
		tokens[sp.tile] += int(sp.to - sp.from)
	}
	anyMixed := g.markMixed(s)
	const tileBits = 20
	var ranked [2][]int64 // the tiles that are not mixed, and those that are
	for tile, n := range tokens {
		if n > 0 {
			kind := &ranked[bit(g.mixed[tile])]
			*kind = append(*kind, int64(g.costs[tile].of(0)*16/n)<<tileBits|int64(tile))
		}
	}
	g.firstMixed = groups
	if anyMixed {
		share := (groups*len(ranked[0]) + groups/2) / max(len(ranked[0])+len(ranked[1]), 1)
		g.firstMixed = min(max(share, 1), groups-1)
	}
	for kind, own := range [2][2]int{{0, g.firstMixed}, {g.firstMixed, groups}} {
		slices.Sort(ranked[kind])
		for rank, entry := range ranked[kind] {
			g.groupOf[entry%(1<<tileBits)] = uint8(own[0] + rank*(own[1]-own[0])/len(ranked[kind]))
		}
	}
	g.histograms = resize(g.histograms, groups)
	g.count(s, g.sample)
}

// markMixed fills g.mixed, and reports whether any tile is. The usual alpha is
// the commonest in the first histogram.
func (g *grouper) markMixed(s *stream) (anyMixed bool) {
	alphas := g.histograms[0][alphaBase:distanceBase]
	usual := uint16(alphaBase + slices.Index(alphas, slices.Max(alphas)))
	g.mixed = resize(g.mixed, len(g.groupOf))
	clear(g.mixed)
	for _, sp := range s.spans {
		others := 0
		for _, t := range s.of(sp) {
			others |= bit(t[3] != usual) & bit(t[3] < blank)
		}
		if others != 0 {
			g.mixed[sp.tile], anyMixed = true, true
		}
	}
	return anyMixed
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
