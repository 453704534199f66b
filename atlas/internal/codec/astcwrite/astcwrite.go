// Package astcwrite encodes blocks of ASTC.
//
// A block has 128 bits to share between the ends of its lines and the weights
// that place texels on them, in thousands of ways. So the encoder fits lines to a
// few layouts as if bits were free (search.go, partitions.go), and estimates
// apart what each economy would cost: a simpler format for the ends
// (formats.go), a coarser grid of weights (roughness.go), and fewer levels for
// either (estimate.go). Only the most promising sums are worked out in full
// (refine.go), with real ends (ends.go) and real weights (weights.go).
package astcwrite

import (
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// never is the error of what cannot be stored. A few can be added without overflow.
const never = math.MaxFloat32 / 16

// A budget says how far to search. Most of a page's error is in a few of its
// blocks, so the work goes to those.
type budget struct {
	// Two and three subsets are tried only while the error of a texel is over these.
	twoAbove, threeAbove float32
	// So many partitions are ranked, and then so many of those into two and
	// three subsets are fitted.
	ranked, twos, threes int
	// So many candidates are refined, each for so many rounds.
	finalists, rounds int
}

var Budgets = [...]budget{
	codec.Fast: {twoAbove: 20, threeAbove: 300, ranked: 8, twos: 2, threes: 1, finalists: 1, rounds: 1},
	codec.Good: {twoAbove: 2, threeAbove: 20, ranked: 24, twos: 4, threes: 2, finalists: 4, rounds: 2},
	codec.Best: {twoAbove: 0.25, threeAbove: 2, ranked: 128, twos: 12, threes: 6, finalists: 12, rounds: 3},
}

// An Encoder encodes one block after another.
type Encoder struct {
	budget
	*tables

	survey     linefit.Survey
	splitter   linefit.Splitter
	alike      linefit.Shortlist[*linefit.Partition]
	partitions linefit.Shortlist[*linefit.Partition]
	candidates linefit.Shortlist[candidate]

	finals    linefit.Lines
	finalist  [linefit.Lanes]finalist
	plane     plane
	best      astc.Block
	bestError float32
}

// New returns an encoder of blocks whose side is 4 or 6.
func New(side int, effort codec.Effort) *Encoder {
	return &Encoder{budget: Budgets[effort], tables: sharedTables[side]()}
}

// Encode returns the best block that it finds for the texels.
func (e *Encoder) Encode(block *linefit.Block) [16]byte {
	e.search(block)
	e.bestError = math.MaxFloat32
	for rest := e.candidates.Items; len(rest) > 0; {
		rest = rest[e.refine(block, rest):]
	}
	return e.best.Pack()
}
