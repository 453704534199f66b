package astcwrite

import (
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
)

// A grid is a size of the grid of weights.
type grid struct {
	columns, rows int
	// full says that each texel has a weight of its own.
	full bool
	taps []astc.Tap
	// points lists, for each weight, the texels that it has a share in.
	points [][]share
	// order lists the points so that most share no texel with the one before,
	// which lets a CPU work on several at once.
	order []int
	// modes are those worth trying for each shape, the coarsest weights first.
	modes [shapes][]mode
}

type share struct {
	texel uint8
	part  float32
}

// A mode is one that a block of some shape can have.
type mode struct {
	// The mean squared errors that rounding gives a texel's place, and a value.
	weightNoise, colorNoise float32
	astc.Mode
	grid *grid
	// colors is the range that the mode leaves for the values.
	colors astc.Range
}

// isMeasured reports whether the error of rounding the mode's weights is measured,
// rather than taken from weightNoise; see measuredSteps.
func (m *mode) isMeasured() bool { return m.grid.full && int(m.Range) < len(measuredSteps) }

// A shape is all that decides how many bits a block has for weights and values
// together: its structure, and its number of pairs of values.
type shape uint8

var structures = [...]struct {
	subsets, planes int
	mixed           bool // whether the formats differ
}{{1, 2, false}, {1, 1, false}, {2, 1, false}, {2, 1, true}, {3, 1, false}, {3, 1, true}}

const (
	pairCounts = astc.MaxValues/2 + 1
	shapes     = len(structures) * pairCounts
)

func shapeOf(subsets, planes int, mixed bool, pairs int) shape {
	structure := max(2*subsets-2, 2-planes)
	if mixed {
		structure++
	}
	return shape(structure*pairCounts + pairs)
}

// newGrid returns a grid with those of the modes that are of its size.
func newGrid(side, columns, rows int, modes []astc.Mode) *grid {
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
	for parity := range 4 {
		for point := range g.points {
			if point%columns%2 == parity%2 && point/columns%2 == parity/2 {
				g.order = append(g.order, point)
			}
		}
	}
	// Mixing several weights averages away some of their noise.
	noiseLeft := float32(squares) / float32(16*16*len(g.taps))
	for _, m := range modes {
		if m.Columns == columns && m.Rows == rows {
			g.addMode(m, noiseLeft)
		}
	}
	return g
}

// addMode adds a mode for each shape that it suits. They must come in order of range.
func (g *grid) addMode(m astc.Mode, noiseLeft float32) {
	for _, s := range structures {
		for pairs := s.subsets; pairs < pairCounts && s.planes == m.Planes; pairs++ {
			colors, fits := m.ColorRange(s.subsets, 2*pairs, s.mixed)
			if !fits {
				break
			}
			// A mode is outdone by one with finer weights and values as fine. On
			// a full grid, though, a few levels may suit the texels just so.
			list := &g.modes[shapeOf(s.subsets, s.planes, s.mixed, pairs)]
			*list = slices.DeleteFunc(*list, func(coarser mode) bool {
				return coarser.colors == colors && !coarser.isMeasured()
			})
			*list = append(*list, mode{noise(1, m.Range) * noiseLeft, noise(255, colors), m, g, colors})
		}
	}
}

// noise returns the mean squared error to expect from rounding to a range that
// covers span.
func noise(span float32, r astc.Range) float32 {
	step := span / float32(r.Levels()-1)
	return step * step * (noiseShare / 12)
}
