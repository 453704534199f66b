// Package bc7write encodes blocks of BC7.
//
// For each block it fits lines to a few layouts (search.go), estimates what each
// mode would make of them, and works out only the most promising in full
// (refine.go), with their ends rounded as the mode stores them (ends.go).
package bc7write

import (
	"math"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A budget says how far to search. Most of a page's error is in a few of its
// blocks, so the work goes to those.
type budget struct {
	// Two and three subsets are tried only while a block's error is over these.
	twoAbove, threeAbove float32
	// care is for [linefit.Splitter.Best]. So many partitions into two and three
	// subsets are then fitted.
	care, twos, threes int
	// So many candidates are refined, each for so many rounds, or for a short
	// one unless the block's error is over roundsAbove.
	finalists, rounds int
	roundsAbove       float32
}

var budgets = [...]budget{
	codec.Fast: {twoAbove: 300, threeAbove: 5000, care: 1, twos: 2, threes: 1, finalists: 1, rounds: 1, roundsAbove: 2000},
	codec.Good: {twoAbove: 48, threeAbove: 400, care: 2, twos: 4, threes: 2, finalists: 3, rounds: 2, roundsAbove: 400},
	codec.Best: {twoAbove: 4, threeAbove: 32, care: 8, twos: 12, threes: 6, finalists: 12, rounds: 3},
}

// An Encoder encodes one block after another.
type Encoder struct {
	budget
	tables *tables

	survey     linefit.Survey
	splitter   linefit.Splitter
	candidates linefit.Shortlist[candidate]

	finals    linefit.Lines
	best      bc7.Block
	bestError float32
}

// New returns an encoder.
func New(effort codec.Effort) *Encoder {
	return &Encoder{budget: budgets[effort], tables: sharedTables()}
}

// Encode returns the best block that it finds for 4×4 texels.
func (e *Encoder) Encode(block *linefit.Block) [16]byte {
	e.search(block)
	e.bestError = math.MaxFloat32
	for rest := e.candidates.Items; len(rest) > 0; {
		rest = rest[e.refine(block, rest):]
	}
	fixAnchors(&e.best)
	return e.best.Pack()
}

// Solid returns a block of exactly one colour. Mode 5 has 8 bits for alpha. Its
// colours have 7, but the index a third of the way along reaches the rest.
func Solid(color [4]uint8) [16]byte {
	b := bc7.Block{Mode: 5}
	for c, value := range color[:3] {
		pair := sharedTables().solids[value]
		b.Ends[0][0][c], b.Ends[0][1][c] = pair[0], pair[1]
	}
	b.Ends[0][0][3], b.Ends[0][1][3] = color[3], color[3]
	for i := range bc7.Texels {
		b.Indexes[0][i] = 1
	}
	return b.Pack()
}
