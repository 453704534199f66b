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

// Planes returns how many places the layout stores for each texel.
func (y *Layout) Planes() int { return 1 + y.Count - y.Subsets() }

// PlaneOf returns the plane of the layout's nth line: 1 if that is for a channel
// of its own, and otherwise 0.
func (y *Layout) PlaneOf(n int) int { return n * (y.Planes() - 1) }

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

// SetEnds gives a subset the ends that were stored for it.
func (y *Layout) SetEnds(subset int, ends *[2][4]uint8) {
	l := y.Lines
	for c := range 4 {
		lane := y.lane(subset, c)
		covered := uint8(l.covers[c][lane])
		l.Ends[0][c][lane], l.Ends[1][c][lane] = float32(ends[0][c]&covered), float32(ends[1][c]&covered)
	}
}

// descends reports whether a line's first end is the brighter.
func (l *Lines) descends(lane int) bool {
	from, to := &l.Ends[0], &l.Ends[1]
	return from[0][lane]+from[1][lane]+from[2][lane] > to[0][lane]+to[1][lane]+to[2][lane]
}

// Brighten makes each line run from its darker end, and reports whether any had
// to be reversed. The texels of those must be projected again.
func (y *Layout) Brighten() (reversed bool) {
	l := y.Lines
	for lane := y.First; lane < y.First+y.Count; lane++ {
		if !l.descends(lane) {
			continue
		}
		for c := range 4 {
			l.Ends[0][c][lane], l.Ends[1][c][lane] = l.Ends[1][c][lane], l.Ends[0][c][lane]
		}
		for k := range l.inertia {
			l.inertia[k][0][lane], l.inertia[k][2][lane] = l.inertia[k][2][lane], l.inertia[k][0][lane]
		}
		reversed = true
	}
	return reversed
}
