package bundle

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
)

// joiner is between the users in a shared bundle's name.
const joiner = "+"

// A Bundle is a scene, or what several share.
type Bundle struct {
	Name string
	// Scene is -1 for a shared bundle.
	Scene   int
	Depends []string
	// Images is ascending. A scene's may be empty.
	Images []int
	// Unlisted is the share, by size, of all that a scene loads which neither it
	// nor a scene that it depends on lists.
	Unlisted float64
}

// A Load describes an image to [Plan.Bundles].
type Load struct {
	Size int64
	// Kind is the same for images that may be in one bundle. It must follow
	// from the image's users.
	Kind int
}

// A group is the images of one audience, or of several that were merged.
type group struct {
	audiences []*audience
	images    []int
	size      int64
	kind      int
}

// Bundles returns the shared bundles and then the scenes, each after its
// dependencies. Shared bundles smaller than mergeBelow are merged.
func (p *Plan) Bundles(loads []Load, mergeBelow int64) []Bundle {
	own, shared := p.group(loads)
	var bundles []Bundle
	depends, taken := make([][]string, len(p.scenes)), map[string]bool{}
	loaded := make([]int64, len(p.scenes))
	for _, g := range p.merge(shared, mergeBelow) {
		all := p.combined(g.audiences)
		name := p.sharedName(all.users, g)
		for taken[name] {
			name += joiner
		}
		taken[name] = true
		for _, s := range all.users {
			depends[s] = append(depends[s], name)
		}
		all.addTo(loaded, g.size)
		slices.Sort(g.images)
		bundles = append(bundles, Bundle{Name: name, Scene: -1, Images: g.images})
	}
	for _, g := range own {
		if g.images != nil {
			g.audiences[0].addTo(loaded, g.size)
		}
	}
	listed := p.listedSizes(loads)
	for _, s := range p.order {
		all := slices.Concat(depends[s], p.scenes[s].Depends)
		slices.Sort(all)
		unlisted := float64(loaded[s]-listed[s]) / float64(max(loaded[s], 1))
		bundles = append(bundles, Bundle{p.scenes[s].Name, s, slices.Compact(all), own[s].images, unlisted})
	}
	return bundles
}

// addTo adds size to the total of each scene that loads a's images.
func (a *audience) addTo(totals []int64, size int64) {
	for s := range a.loaders.BitLen() {
		totals[s] += size * int64(a.loaders.Bit(s))
	}
}

func (p *Plan) listedSizes(loads []Load) []int64 {
	sizes := map[*audience]int64{}
	for i, a := range p.listed {
		if a != nil {
			sizes[a] += loads[i].Size
		}
	}
	totals := make([]int64, len(p.scenes))
	for a, size := range sizes {
		a.addTo(totals, size)
	}
	return totals
}

// group returns each scene's own images, and the shared ones in order of their users.
func (p *Plan) group(loads []Load) (own []group, shared []*group) {
	own = make([]group, len(p.scenes))
	groups := map[*audience]*group{}
	for i, a := range p.placed {
		if a == nil {
			continue
		}
		g := groups[a]
		if g == nil {
			g = &own[a.users[0]]
			if len(a.users) > 1 {
				g = new(group)
				shared = append(shared, g)
			}
			groups[a], g.audiences, g.kind = g, []*audience{a}, loads[i].Kind
		}
		g.images, g.size = append(g.images, i), g.size+loads[i].Size
	}
	slices.SortFunc(shared, func(a, b *group) int { return slices.Compare(a.audiences[0].users, b.audiences[0].users) })
	return own, shared
}

// merge adds each small group to the small one before it that most of its users
// already load. A merge thus always saves some scene a bundle, and what it
// makes stays below twice the threshold.
func (p *Plan) merge(groups []*group, below int64) (merged []*group) {
	type slot struct{ scene, kind int }
	open, votes := map[slot]*group{}, map[*group]int{}
	for _, g := range groups {
		if g.size >= below {
			merged = append(merged, g)
			continue
		}
		users, into := g.audiences[0].users, g
		clear(votes)
		for _, s := range users {
			if other := open[slot{s, g.kind}]; other != nil && other.size < below {
				votes[other]++
				if votes[other] > votes[into] {
					into = other
				}
			}
		}
		if into == g {
			merged = append(merged, g)
		} else {
			into.audiences, into.images, into.size = append(into.audiences, g.audiences...), append(into.images, g.images...), into.size+g.size
		}
		for _, s := range users {
			open[slot{s, g.kind}] = into
		}
	}
	return merged
}

// sharedName is "cave+forest", or "cave+forest+7-1f3a9c0e" where the users are
// too many to spell. It stays the same while they do.
func (p *Plan) sharedName(users []int, g *group) string {
	const mostSpelled = 4
	names := func(scenes []int) (list []string) {
		for _, s := range scenes {
			list = append(list, p.scenes[s].Name)
		}
		return list
	}
	if len(users) > 1 && len(users) <= mostSpelled {
		return strings.Join(names(users), joiner)
	}
	first := names(g.audiences[0].users)
	sum := crc32.ChecksumIEEE([]byte(strings.Join(first, joiner)))
	return fmt.Sprintf("%s+%s+%d-%08x", first[0], first[1], max(len(users)-2, 0), sum)
}
