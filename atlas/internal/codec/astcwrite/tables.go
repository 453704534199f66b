package astcwrite

import (
	"cmp"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// tables are made when the first block of their size is encoded, and then shared.
type tables struct {
	side int
	// grids has the grid with a weight for every texel first.
	grids []*grid
	// twoWays and threeWays are the distinct partitions into so many subsets.
	twoWays, threeWays *linefit.PartitionSet
	bumps              bumps

	colorScales  [astc.Ranges]*linefit.Scale
	weightScales [astc.WeightRanges]*linefit.Scale
}

var sharedTables = map[int]func() *tables{
	4: sync.OnceValue(func() *tables { return newTables(4) }),
	6: sync.OnceValue(func() *tables { return newTables(6) }),
}

// fewestPoints is the least that a side of a grid has. Coarser grids would save
// bits that the ends could not use.
const fewestPoints = 3

func newTables(side int) *tables {
	t := &tables{side: side, twoWays: partitions(side, 2), threeWays: partitions(side, 3), bumps: newBumps(side)}
	var modes []astc.Mode
	for code := range astc.ModeCodes {
		if m, legal := astc.ParseMode(code, side); legal {
			modes = append(modes, m)
		}
	}
	slices.SortStableFunc(modes, func(a, b astc.Mode) int { return cmp.Compare(a.Range, b.Range) })
	for columns := side; columns >= fewestPoints; columns-- {
		for rows := side; rows >= fewestPoints; rows-- {
			t.grids = append(t.grids, newGrid(side, columns, rows, modes))
		}
	}
	for r := astc.LeastColorRange; r < astc.Ranges; r++ {
		t.colorScales[r] = newScale(r.Colors()[:r.Levels()])
	}
	for r := range astc.WeightRanges {
		t.weightScales[r] = newScale(r.Weights()[:r.Levels()])
	}
	return t
}

func newScale(values []uint8) *linefit.Scale {
	levels := make([]linefit.Level, len(values))
	for stored, value := range values {
		levels[stored] = linefit.Level{Stored: uint8(stored), Value: value}
	}
	return linefit.NewScale(levels)
}

// partitions returns those into so many subsets, without any that leaves one
// empty or repeats another.
func partitions(side, subsets int) *linefit.PartitionSet {
	var distinct []*linefit.Partition
	seen := map[[3]uint64]bool{}
	for seed := range astc.Seeds {
		subsetOf := astc.Partition(side, subsets, seed)
		p := linefit.NewPartition(seed, subsets, subsetOf[:side*side])
		var shape [3]uint64
		slices.Sort(shape[:copy(shape[:], p.Subsets)])
		if shape[0] != 0 && !seen[shape] {
			seen[shape], distinct = true, append(distinct, p)
		}
	}
	return linefit.NewPartitionSet(distinct)
}
