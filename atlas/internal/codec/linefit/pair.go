package linefit

// A Pair is the two ends of a subset, before they are rounded for storing.
type Pair struct {
	// Ends are by end and channel, and Inertia by channel.
	Ends    [2][4]float32
	Inertia [4]Inertia
	// Pinned marks an end whose alpha is 0 or 255, and must be stored exactly.
	Pinned [2]bool
}

// Inertia says how a line's error grows as its ends move from those that
// [Lines.Solve] found, while the texels keep their places. Moving a channel of
// the ends by a and b adds First×a² + 2×Both×a×b + Second×b².
type Inertia struct{ First, Both, Second float32 }

// Cost returns what moving the ends by a and b adds to the error.
func (in Inertia) Cost(a, b float32) float32 {
	return Mul(a, Mul(in.First, a)+Mul(2*in.Both, b)) + Mul(in.Second*b, b)
}

// Pair fills p with the ends that [Lines.Solve] found for a subset.
func (y *Layout) Pair(subset int, p *Pair) {
	l := y.Lines
	for c := range 4 {
		lane, from, to := y.lane(subset, c), &l.inertia[c/Alpha], &p.Inertia[c]
		p.Ends[0][c], p.Ends[1][c] = l.Ends[0][c][lane], l.Ends[1][c][lane]
		to.First, to.Both, to.Second = from[0][lane], from[1][lane], from[2][lane]
	}
	p.pin(l.Members(y.lane(subset, Alpha)), l.block)
}

// pinWithin is how near an end's alpha must be to that of clear or opaque texels
// to be made equal to it.
const pinWithin = 24

// pin moves the alpha of the ends so that members can be exactly clear or opaque.
func (p *Pair) pin(members uint64, block *Block) {
	low, high := 0, 1
	if p.Ends[0][Alpha] > p.Ends[1][Alpha] {
		low, high = 1, 0
	}
	p.Pinned = [2]bool{}
	set := func(end int, alpha float32) { p.Ends[end][Alpha], p.Pinned[end] = alpha, true }
	switch {
	case members&^block.Opaque == 0:
		set(low, 255)
		set(high, 255)
	case members&^block.Clear == 0:
		set(low, 0)
		set(high, 0)
	default:
		if members&block.Clear != 0 && p.Ends[low][Alpha] < pinWithin {
			set(low, 0)
		}
		if members&block.Opaque != 0 && p.Ends[high][Alpha] > 255-pinWithin {
			set(high, 255)
		}
	}
}

// Second returns the best value for a channel of the second end, now that the
// first has been moved by miss. Alpha stays, as it may be pinned.
func (p *Pair) Second(channel int, miss float32) float32 {
	if channel == Alpha {
		return p.Ends[1][Alpha]
	}
	in := &p.Inertia[channel]
	return p.Ends[1][channel] - Mul(miss, in.Both/(in.Second+tiny))
}

// IsOpaque reports whether both ends are.
func (p *Pair) IsOpaque() bool { return p.Ends[0][Alpha] >= 255 && p.Ends[1][Alpha] >= 255 }

// Reverse swaps the ends.
func (p *Pair) Reverse() {
	p.Ends[0], p.Ends[1], p.Pinned[0], p.Pinned[1] = p.Ends[1], p.Ends[0], p.Pinned[1], p.Pinned[0]
	for c := range p.Inertia {
		in := &p.Inertia[c]
		in.First, in.Second = in.Second, in.First
	}
}
