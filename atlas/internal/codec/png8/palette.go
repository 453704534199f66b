package png8

import (
	"cmp"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
)

const (
	paletteSize = 256
	// Hidden colour gets entries until, on average, its worst channel is off by
	// no more than tolerableFringe, but never more than mostHidden of them.
	tolerableFringe = 28
	mostHidden      = 48
)

// A palette is a page's colours, and the means to find the nearest.
type palette struct {
	colors pngwrite.Palette
	// exact says that every pixel but the hidden ones has an entry of its own.
	exact         bool
	premultiplied bool
	finders       [kinds]*finder
}

// choosePalette returns the palette for a surveyed page.
func choosePalette(found survey, page *codec.Page, rounds int) *palette {
	samples, fixed, premultiplied := found.samples, []color{0}, page.Premultiplied
	if found.exact != nil {
		samples, fixed = slices.DeleteFunc(samples, func(s sample) bool { return !s.hidden }), found.exact
	}
	if len(fixed) == paletteSize && fixed[0] == 0 && len(samples) > 0 && !page.HasData() {
		// The only entry for clear pixels takes their bled colour. Left black, it
		// would put a dark fringe around white glyphs with every level of alpha.
		fixed = fixed[1:]
	}
	var centers []center
	for _, c := range fixed {
		k, _ := classify(c, true, premultiplied)
		centers = append(centers, center{point: c, kind: k, fixed: true})
	}
	for _, c := range clusterSamples(samples, paletteSize-len(centers)) {
		centers = append(centers, center{point: c.center, kind: c.samples[0].kind})
	}
	refine(centers, samples, rounds)

	p := &palette{exact: found.exact != nil, premultiplied: premultiplied}
	for _, c := range centers {
		if c.kind == translucent && !premultiplied {
			c.point = straight(c.point)
		}
		p.colors = append(p.colors, c.point)
	}
	slices.Sort(p.colors)
	p.colors = slices.Compact(p.colors)
	p.index()
	return p
}

// clusterSamples returns at most so many clusters. It reorders the samples.
func clusterSamples(samples []sample, most int) []cluster {
	if most == 0 {
		return nil
	}
	var byKind [kinds][]sample
	for _, s := range samples {
		byKind[s.kind] = append(byKind[s.kind], s)
	}
	var clusters []cluster
	for k, samples := range byKind {
		if len(samples) == 0 {
			continue
		}
		clusters = append(clusters, newCluster(samples))
		for split := kind(k) == invisible; split && len(clusters) < min(most, mostHidden) && !fringeIsTolerable(clusters); {
			clusters, split = splitBest(clusters)
		}
	}
	for split := true; split && len(clusters) < most; {
		clusters, split = splitBest(clusters)
	}
	return clusters
}

func fringeIsTolerable(clusters []cluster) bool {
	var excess int64
	for _, c := range clusters {
		center := channels(c.center)
		for _, s := range c.samples {
			var worst int64
			for i, v := range channels(s.point) {
				worst = max(worst, v-center[i], center[i]-v)
			}
			if s.hidden {
				excess += s.weight * (worst - tolerableFringe)
			}
		}
	}
	return excess <= 0
}

// index makes the finders. A kind that the survey missed may take any entry.
func (p *palette) index() {
	where := func(allowed func(c color) bool) *finder {
		return newFinder(len(p.colors), func(i int) (color, bool) { return p.colors[i], allowed(p.colors[i]) })
	}
	p.finders[literal] = where(func(color) bool { return true })
	p.finders[invisible] = cmp.Or(where(func(c color) bool { return alpha(c) == 0 }), p.finders[literal])
	p.finders[translucent] = newFinder(len(p.colors), func(i int) (color, bool) { return p.shown(p.colors[i]), true })
	p.finders[opaque] = cmp.Or(where(func(c color) bool { return alpha(c) == 255 }), p.finders[translucent])
}

// shown returns what a colour of the page adds to the screen.
func (p *palette) shown(c color) color {
	if p.premultiplied {
		return c
	}
	return codec.OnScreen(c)
}

// match returns the entry for a pixel, and the squared error that shows.
func (p *palette) match(c color, data bool) (index uint8, squares int32) {
	k, point := classify(c, data || p.exact, p.premultiplied)
	index, squares = p.finders[k].nearest(point)
	switch {
	case k == invisible && !data:
		squares = 0
	case k == translucent && alpha(p.colors[index]) == 0 && !p.premultiplied:
		// A pixel too faint to keep still lends its colour to the filter.
		index, _ = p.finders[invisible].nearest(c &^ (255 << 24))
	}
	return index, squares
}
