package linefit

import "math/bits"

// Lanes is how many lines are fitted at once.
const Lanes = 8

// A Vector has a number for each lane.
type Vector [Lanes]float32

// Lines are up to eight lines through the texels of one block. Each covers some
// of the texels, and some of their channels.
//
// A fit improves by turns: [Lines.Project] finds where the texels fall on the
// lines, [Lines.Round] moves them to the places that can be stored, and
// [Lines.Solve] finds the best ends for those places.
type Lines struct {
	// Ends are by end and channel. They are 0 in a channel that is not covered.
	Ends [2][4]Vector
	// Off is the error that no choice of places can mend: that of the texels'
	// distance from the line. Error includes that of the rounding too.
	Off, Error Vector
	// Stakes is the sum of the members' stakes, as [Lines.Fit] left them.
	Stakes Vector
	// Texels say how each of the block's texels lies on each line.
	Texels [MaxTexels]OnLine

	// inertia has the fields of an [Inertia], for colour and then for alpha.
	inertia [2][3]Vector
	// The sums of the weights of colour and of alpha, and of each channel's
	// weighted values.
	weightSums [2]Vector
	valueSums  [4]Vector
	covers     [4][Lanes]uint32 // by channel: all ones, or 0
	members    Members

	block *Block
	count int
}

// OnLine is how a texel lies on each line. Stored at the place p, it adds
// Stake × (p-Ideal)² to the line's error. So its Stake is 0 unless it is a member.
type OnLine struct {
	// Ideal and Place are 0 at the first end and 1 at the second.
	Ideal, Stake, Place Vector

	weights [2]Vector // for colour and alpha
}

// Members has a set of texels for each lane: the first 32, and then the rest.
type Members [2][Lanes]uint32

// Set gives a lane the texels that have a bit in set.
func (m *Members) Set(lane int, set uint64) { m[0][lane], m[1][lane] = uint32(set), uint32(set>>32) }

func (m *Members) get(lane int) uint64 { return uint64(m[0][lane]) | uint64(m[1][lane])<<32 }

// Reset removes the lines, and sets the block for those to come.
func (l *Lines) Reset(block *Block) {
	l.block, l.count, l.members, l.covers = block, 0, Members{}, [4][Lanes]uint32{}
	l.Ends = [2][4]Vector{}
}

// Room returns how many more lines can be added.
func (l *Lines) Room() int { return Lanes - l.count }

// Add adds a line for some texels and channels, and returns its lane.
func (l *Lines) Add(members uint64, channels Channels) (lane int) {
	lane = l.count
	l.count++
	l.members.Set(lane, members)
	for c := range l.covers {
		l.covers[c][lane] = -uint32(channels >> c & 1)
	}
	return lane
}

// Members returns the texels that a line covers.
func (l *Lines) Members(lane int) uint64 { return l.members.get(lane) }

// channels returns the channels that a line covers.
func (l *Lines) channels(lane int) Channels {
	return Channels(l.covers[0][lane]&1 | l.covers[1][lane]&2 | l.covers[2][lane]&4 | l.covers[Alpha][lane]&8)
}

// Fit finds each line from nothing, as if its places and ends could be stored
// exactly. It leaves the texels projected, and the ends at the outermost.
func (l *Lines) Fit() {
	l.Weigh()
	l.run(aimVector, (*Lines).aim)
	l.Project()
	l.run(stretchVector, (*Lines).stretch)
	l.Round(&finest)
	l.Solve()
	l.Project()
	l.run(stretchVector, (*Lines).stretch)
}

var finest = Splat(64)

// Splat returns a vector with v in every lane.
func Splat(v float32) Vector { return Vector{v, v, v, v, v, v, v, v} }

// Noise returns the error to expect from moving each channel of a line's ends at
// random, with a mean square of 1. Alpha counts only for texels that are neither
// clear nor opaque, since an end is pinned for those.
func (l *Lines) Noise(lane int) float32 {
	colors := float32(l.covers[0][lane]&1 + l.covers[1][lane]&1 + l.covers[2][lane]&1)
	noise := Mul(colors, l.inertia[0][0][lane]+l.inertia[0][2][lane])
	if l.covers[Alpha][lane] == 0 {
		return noise
	}
	members := l.Members(lane)
	free := bits.OnesCount64(members &^ (l.block.Clear | l.block.Opaque))
	const usualAlphaNoise = 1.5 // for a texel
	return noise + Mul(float32(free), usualAlphaNoise)
}
