package vp8

// A frame can have four sets of quantisers, called segments.
const (
	flatSegment    = iota // for fills and gradients, where one level off is a band
	evenSegment           // for most art
	busySegment           // for busy colour, where halving chroma already loses so much that fine steps are wasted
	busiestSegment        // and for the busiest
	segmentCount
)

// coarseness is each segment's step, in 16ths of the step that the quality names.
var coarseness = [segmentCount]int{10, 16, 20, 27}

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
		filterLevel: min(step*3/8, 63),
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
	switch {
	case art.lumaError+art.chromaError < 8:
		segment = flatSegment
	case art.chromaError < 75:
		segment = evenSegment
	case art.chromaError < 500:
		segment = busySegment
	default:
		segment = busiestSegment
	}
	deal := t[segment].trades
	if art.outline {
		deal = deal.times(1, 2)
	} else if art.lumaError < 100 {
		deal = deal.times(3, 4) // smooth art hides no error
	}
	// Weights rank the pixels of a macroblock against each other. Smoke and
	// glass are art too, and are often drawn in layers, so a macroblock as a
	// whole is slighted only when it is very faint.
	const faint = fullWeight * 3 / 8
	judged := max(art.weight, faint)
	for seen := coarseness[segment]; segment < busiestSegment && art.weight*coarseness[segment+1] <= judged*seen; {
		segment++
	}
	return segment, deal.times(judged*judged, fullWeight*fullWeight)
}

func (t trades) times(numerator, denominator int) trades {
	scale := func(t trade) trade { return max(t*trade(numerator)/trade(denominator), 1) }
	return trades{scale(t.lumaTrade), scale(t.chromaTrade)}
}
