package vp8

// segmentCount is how many sets of quantisers a frame can have. Ours are for
// art of even colour; for busier colour, where halving chroma already loses so
// much that fine steps are wasted; for the busiest; and for faint art, since at
// half the alpha, twice the error looks the same.
const segmentCount = 4

// coarseness is each segment's step, in 16ths of the step that the quality names.
var coarseness = [segmentCount]int{16, 20, 28, 48}

// busyFrom is the mean squared error of the best whole guess at chroma, from
// which on a macroblock is in the second segment, and in the third.
var busyFrom = [...]int64{75, 500}

// smoothBelow is that error of luma under which bits count half. Nothing hides
// an error in smooth art, and mending it takes few.
const smoothBelow = 100

// chromaDCShift makes chroma's DC finer, since an error in it tints 64 pixels.
const chromaDCShift = -4

// trades are those for luma and for chroma, whose errors colour four pixels.
type trades struct{ lumaTrade, chromaTrade trade }

// A segment is how some of the macroblocks are quantised.
type segment struct {
	index, filterLevel int
	quantizers         [kindCount]quantizer
	trades
}

// A tuning is all that follows from the quality.
type tuning [segmentCount]segment

// indexFor follows libwebp's scale of quality, on which the size of a file is
// taken to go with the cube of the quantiser's distance from the coarsest.
func indexFor(quality int) int {
	// The share of the largest size, in 300ths, rises faster above 75.
	share := max(2*quality, 6*quality-300)
	fineness := 0
	for 300*fineness*fineness*fineness < share*mostIndex*mostIndex*mostIndex {
		fineness++
	}
	return mostIndex - fineness
}

func newTuning(quality int) *tuning {
	t := new(tuning)
	step := int(acSteps[indexFor(quality)])
	index := 0
	for i := range t {
		for index < mostIndex && 16*int(acSteps[index])+8 < step*coarseness[i] {
			index++
		}
		t[i] = newSegment(index)
	}
	return t
}

// newSegment derives the steps as a decoder does (section 9.6).
func newSegment(index int) segment {
	step := int(acSteps[index])
	luma := trade(16 * step * step / 36) // a bit is worth a squared error of a 36th of the step's square
	return segment{
		trades:      trades{luma, luma * 3 / 10},
		index:       index,
		filterLevel: min(step/4, 63),
		quantizers: [...]quantizer{
			lumaAC:   newQuantizer(lumaAC, 0, acSteps[index]),
			lumaDC:   newQuantizer(lumaDC, 2*dcSteps[index], int16(max(step*155/100, 8))),
			chroma:   newQuantizer(chroma, min(dcSteps[max(index+chromaDCShift, 0)], 132), acSteps[index]),
			lumaFull: newQuantizer(lumaFull, dcSteps[index], acSteps[index]),
		},
	}
}

// A character is what of a macroblock's art decides how finely to code it.
type character struct {
	// These are the mean squared errors of the best whole guesses.
	lumaError, chromaError int64
	weight                 int // that is typical
	// outline says that a fifth or more is hidden. The eye goes to a sprite's
	// edge, so some of the bits that hidden pixels save are spent there.
	outline bool
}

// classify returns a macroblock's segment and trades.
func (t *tuning) classify(art character) (segment uint8, _ trades) {
	if art.outline {
		art.chromaError /= 4
	}
	for int(segment) < len(busyFrom) && art.chromaError >= busyFrom[segment] {
		segment++
	}
	// Weights are already in the distortion, so faintness does not change the trades.
	deal, seen := t[segment].trades, coarseness[segment]
	if art.outline || art.lumaError < smoothBelow {
		deal = trades{deal.lumaTrade / 2, deal.chromaTrade / 2}
	}
	for segment+1 < segmentCount && art.weight*coarseness[segment+1] <= fullWeight*seen*9/8 {
		segment++
	}
	return segment, deal
}
