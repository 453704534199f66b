package linefit

// Shared is the OwnChannel of a layout in which all the channels share their places.
const Shared = -1

// A Layout is a way to cover a block with lines: one for each subset of its
// texels, or one for a single channel and one for the rest.
type Layout struct {
	// Lines holds the layout's lines in Count lanes, from First on.
	Lines        *Lines
	First, Count int
	// Partition is the format's number for the division into subsets.
	Partition int
	// OwnChannel is the channel that the second line covers, or Shared.
	OwnChannel int
}

// Subsets returns how many pairs of ends the layout stores.
func (y *Layout) Subsets() int {
	if y.OwnChannel != Shared {
		return 1
	}
	return y.Count
}

// Sum adds up the layout's lanes of a vector.
func (y *Layout) Sum(v *Vector) (sum float32) {
	for _, lane := range v[y.First:][:y.Count] {
		sum += lane
	}
	return sum
}

// CopyTo adds the layout's lines to others, which must have room, and returns it
// as it lies there. Call [Lines.Weigh] after the last.
func (y *Layout) CopyTo(lines *Lines) Layout {
	copied := *y
	copied.Lines, copied.First = lines, lines.count
	for from := y.First; from < y.First+y.Count; from++ {
		lane := lines.Add(y.Lines.Members(from), y.Lines.channels(from))
		for c := range 4 {
			lines.Ends[0][c][lane], lines.Ends[1][c][lane] = y.Lines.Ends[0][c][from], y.Lines.Ends[1][c][from]
		}
	}
	return copied
}

// lane returns the line that covers a channel of a subset.
func (y *Layout) lane(subset, channel int) int {
	if channel == y.OwnChannel {
		subset = 1
	}
	return (y.First + subset) & (Lanes - 1)
}

// A Pair is the two ends of a subset, before they are rounded for storing.
type Pair struct {
	// Ends are by end and channel, and Inertia by channel.
	Ends    [2][4]float32
	Inertia [4]Inertia
	// Pinned marks an end whose alpha is 0 or 255, and must be stored exactly.
	Pinned [2]bool

	yield [4]float32
}

// pinWithin is how near an end's alpha must be to that of clear or opaque texels
// to be made equal to it.
var PinWithin float32 = 24

// Pair fills p with the ends that [Lines.Solve] found for a subset.
func (y *Layout) Pair(subset int, p *Pair) {
	l := y.Lines
	for c := range 4 {
		lane, inertia := y.lane(subset, c), &l.inertia[c/Alpha]
		p.Ends[0][c], p.Ends[1][c] = l.Ends[0][c][lane], l.Ends[1][c][lane]
		p.Inertia[c] = Inertia{inertia[0][lane], inertia[1][lane], inertia[2][lane]}
		p.yield[c] = inertia[1][lane] / (inertia[2][lane] + tiny)
	}
	p.yield[Alpha] = 0
	members := l.Members(y.lane(subset, Alpha))
	if members&^l.block.Opaque == 0 {
		p.Ends[0][Alpha], p.Ends[1][Alpha], p.Pinned = 255, 255, [2]bool{true, true}
		return
	}
	if members&^l.block.Clear == 0 {
		p.Ends[0][Alpha], p.Ends[1][Alpha], p.Pinned = 0, 0, [2]bool{true, true}
		return
	}
	low, high := 0, 1
	if p.Ends[0][Alpha] > p.Ends[1][Alpha] {
		low, high = 1, 0
	}
	p.Pinned = [2]bool{}
	if members&l.block.Clear != 0 && p.Ends[low][Alpha] < PinWithin {
		p.Ends[low][Alpha], p.Pinned[low] = 0, true
	}
	if members&l.block.Opaque != 0 && p.Ends[high][Alpha] > 255-PinWithin {
		p.Ends[high][Alpha], p.Pinned[high] = 255, true
	}
}

// SetEnds gives a subset the ends that were stored for it.
func (y *Layout) SetEnds(subset int, ends *[2][4]uint8) {
	l := y.Lines
	for c := range 4 {
		lane := y.lane(subset, c)
		covered := uint8(l.covers[c][lane])
		l.Ends[0][c][lane], l.Ends[1][c][lane] = float32(ends[0][c]&covered), float32(ends[1][c]&covered)
	}
}

// Second returns the best value for a channel of the second end, now that the
// first has been moved by miss.
func (p *Pair) Second(channel int, miss float32) float32 {
	return p.Ends[1][channel] - Mul(miss, p.yield[channel])
}

// Descends reports whether a line's first end is the brighter.
func (l *Lines) Descends(lane int) bool {
	from, to := &l.Ends[0], &l.Ends[1]
	return from[0][lane]+from[1][lane]+from[2][lane] > to[0][lane]+to[1][lane]+to[2][lane]
}

// Reverse swaps the ends of a line. Its texels must be projected again.
func (l *Lines) Reverse(lane int) {
	for c := range 4 {
		l.Ends[0][c][lane], l.Ends[1][c][lane] = l.Ends[1][c][lane], l.Ends[0][c][lane]
	}
	for k := range l.inertia {
		l.inertia[k][0][lane], l.inertia[k][2][lane] = l.inertia[k][2][lane], l.inertia[k][0][lane]
	}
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

// Planes returns how many places the layout stores for each texel.
func (y *Layout) Planes() int { return y.Count / y.Subsets() }
