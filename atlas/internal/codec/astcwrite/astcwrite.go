// Package astcwrite encodes blocks of ASTC.
//
// A block has 128 bits to share between the ends of its lines and the weights
// that place texels on them, in thousands of ways. So the encoder fits lines to a
// few layouts as if bits were free (search.go), and estimates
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
	// A block whose error on one line is at most easyUpTo is stored so. Two and
	// three subsets are tried only while its error is over the other two.
	easyUpTo, twoAbove, threeAbove float32
	// care is for [linefit.Splitter.Best]. So many partitions into two and three
	// subsets are then fitted, and so many of each batch of layouts estimated.
	care, twos, threes, estimated int
	// So many candidates are refined, each for so many rounds at most.
	finalists, rounds int
}

var budgets = [...]budget{
	codec.Fast: {easyUpTo: 150, twoAbove: 600, threeAbove: 6000, care: 1, twos: 2, threes: 1, estimated: 1, finalists: 1, rounds: 1},
	codec.Good: {easyUpTo: 80, twoAbove: 200, threeAbove: 800, care: 2, twos: 4, threes: 2, estimated: 1, finalists: 2, rounds: 2},
	codec.Best: {easyUpTo: 2, twoAbove: 8, threeAbove: 64, care: 8, twos: 8, threes: 4, estimated: 3, finalists: 8, rounds: 3},
}

// errorScales multiply a budget's errors, by the side of a block. 6×6 has more
// texels, and with under half the bits for each, about four times the error in each.
var errorScales = map[int]float32{4: 1, 6: 4 * 36 / 16}

// An Encoder encodes one block after another.
type Encoder struct {
	budget
	*tables
	errorScale float32

	// For searching.
	survey     linefit.Survey
	splitter   linefit.Splitter
	layouts    linefit.Shortlist[*linefit.Layout]
	plane      linefit.Plane
	found      [pairCounts]choice
	candidates linefit.Shortlist[candidate]

	// For refining.
	finals    linefit.Lines
	entrants  [linefit.Lanes]finalist
	steps     linefit.Vector
	best      astc.Block
	bestError float32
}

// New returns an encoder of blocks whose side is 4 or 6.
func New(side int, effort codec.Effort) *Encoder {
	return &Encoder{budget: budgets[effort], tables: sharedTables[side](), errorScale: errorScales[side], steps: linefit.Splat(1)}
}

// Encode returns the best block that it finds for the texels.
func (e *Encoder) Encode(block *linefit.Block) [16]byte {
	rounds := e.rounds
	if e.search(block) {
		e.candidates.Items, rounds = e.candidates.Items[:1], 1
	}
	e.bestError = math.MaxFloat32
	for rest := e.candidates.Items; len(rest) > 0; {
		rest = rest[e.refine(block, rest, rounds):]
	}
	return e.best.Pack()
}
