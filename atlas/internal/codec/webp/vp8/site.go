package vp8

// A site is one macroblock of the art, and what is known around it.
type site struct {
	x, y int // in macroblocks, from the corner of the strip
	// atTop says that nothing is above it. Blind says that something is, but in
	// another strip: it must then use only the modes that do not look there.
	atTop, blind bool
	borders
	segment *segment
	trades
	outline bool // see character
	// typical is the weight of the luma that matters, and worth is the sum of its blocks'.
	typical int
	worth   int32
	gain    int // see holdOf

	samples [dcBlock]block
	weights [firstChroma + 4]weighted // Cb and Cr share theirs
}

func (s *site) weightsOf(b int) *weighted { return &s.weights[min(b, firstChroma+b%4)] }

// weighted is the weights of a block's samples.
type weighted struct {
	each block
	// worth is what a squared error of 1 in a coefficient adds to the
	// distortion. It is 0 if the block is hidden.
	worth int32
	// uneven says that some samples matter much less than is typical.
	uneven bool
}

// guessPlane makes the guesses for the site's square of a plane, which is side blocks wide.
func (s *site) guessPlane(guesses [][wholeModeCount]block, p *plane, side int) {
	above, left, mean := s.sidesOf(p, side)
	corner := uint32(p.samples[p.offset(4*side*s.x-1, 4*side*s.y-1)])
	for y := range side {
		for x := range side {
			guessWhole(&guesses[y*side+x], neighbours{above[x], left[y], corner}, mean)
		}
	}
}

// sidesOf returns the samples around that square, four to a block, and the
// mean of those that are in the picture.
func (s *site) sidesOf(p *plane, side int) (above, left [4]uint32, mean uint8) {
	at := p.offset(4*side*s.x, 4*side*s.y)
	var sum, count uint32
	for i := range side {
		above[i], left[i] = p.four(at-p.stride+4*i), p.column(at-1+4*i*p.stride)
		if !s.atTop {
			sum, count = sum+sumBytes(above[i]), count+4
		}
		if s.x > 0 {
			sum, count = sum+sumBytes(left[i]), count+4
		}
	}
	if count == 0 {
		return above, left, 128
	}
	return above, left, uint8((sum + count/2) / count)
}
