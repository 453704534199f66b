package astcwrite

import (
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// tables are made when the first block of their size is encoded, and then shared.
type tables struct {
	side int
	// grids has the grid with a weight for every texel first.
	grids []*grid
	// twos and threes are the distinct partitions into so many subsets.
	twos, threes partitionSet
	bumps        bumps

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

var Fewest4 = 4

func newTables(side int) *tables {
	t := &tables{side: side, twos: newPartitionSet(side, 2), threes: newPartitionSet(side, 3), bumps: newBumps(side)}
	few := fewestPoints
	if side == 4 {
		few = Fewest4
	}
	for columns := side; columns >= few; columns-- {
		for rows := side; rows >= few; rows-- {
			t.grids = append(t.grids, newGrid(side, columns, rows))
		}
	}
	for code := range astc.ModeCodes {
		m, legal := astc.ParseMode(code, side)
		for _, g := range t.grids {
			if legal && m.Columns == g.columns && m.Rows == g.rows {
				g.modes[m.Planes-1] = append(g.modes[m.Planes-1], newMode(m, g))
			}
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

// A grid is a size of the grid of weights.
type grid struct {
	columns, rows int
	// full says that each texel has a weight of its own.
	full bool
	taps []astc.Tap
	// points lists, for each weight, the texels that it has a share in.
	points [][]share
	// calm is how much of the weights' rounding noise is left after mixing.
	calm float32
	// modes are those with one plane, and with two.
	modes [2][]*mode
}

type share struct {
	texel uint8
	part  float32
}

func newGrid(side, columns, rows int) *grid {
	g := &grid{columns: columns, rows: rows, full: columns == side && rows == side, taps: astc.Taps(side, columns, rows)}
	g.points = make([][]share, columns*rows)
	squares := 0
	for texel, tap := range g.taps {
		for corner, sixteenths := range tap.Shares {
			if point := tap.Points[corner]; sixteenths > 0 {
				g.points[point] = append(g.points[point], share{uint8(texel), float32(sixteenths) / 16})
				squares += int(sixteenths) * int(sixteenths)
			}
		}
	}
	g.calm = float32(squares) / float32(16*16*len(g.taps))
	return g
}

// A mode is a grid, its planes and the range of its weights.
type mode struct {
	astc.Mode
	grid *grid
	// weightNoise is the mean squared error of a texel's place, from rounding.
	weightNoise float32
	// colorNoise is the mean squared error of a rounded value, or never. It is
	// by the kind of header and the number of pairs of values.
	colorNoise [headers][astc.MaxValues/2 + 1]float32
}

// A header is the number of subsets, and whether their formats differ. Each
// leaves another number of bits.
const headers = 6

func header(subsets int, mixed bool) int {
	if mixed {
		return 2*subsets - 1
	}
	return 2*subsets - 2
}

func newMode(m astc.Mode, g *grid) *mode {
	noise := func(span float32, r astc.Range) float32 {
		step := span / float32(r.Levels()-1)
		return step * step / 12
	}
	made := &mode{Mode: m, grid: g, weightNoise: noise(1, m.Range) * g.calm}
	for h := range headers {
		for pairs := range made.colorNoise[h] {
			made.colorNoise[h][pairs] = never
			if r, fits := m.ColorRange(h/2+1, 2*pairs, h%2 == 1); fits {
				made.colorNoise[h][pairs] = noise(255, r)
			}
		}
	}
	return made
}
