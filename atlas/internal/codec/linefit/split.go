package linefit

import (
	"math"
	"math/bits"
)

// A Splitter estimates how well lines would fit each way of splitting a block
// into subsets, far more cheaply than by fitting them.
//
// It sees the texels as points whose distances are roughly their errors: each
// colour is drawn towards the block's mean as its weight falls, so that all the
// clear texels are one point.
type Splitter struct {
	// points are those of the block's texels, around their mean.
	points  [MaxTexels][4]float32
	moments [MaxTexels]moments
	texels  int
	// sums[0] stays empty, and total is of all the texels.
	sums    [3]momentSums
	total   momentSums
	members Members

	sieve  sieve
	sifted []*Partition
	best   Shortlist[*Partition]
}

// moments are what is summed to find the covariance of some points: 1, the four
// coordinates, their squares, and the products xy, xz, xw, yz, yw and zw. The last
// is unused.
type moments [16]float32

type momentSums [len(moments{})]Vector

const (
	// alphaScale is about the square root of a usual AlphaWeight.
	alphaScale = 1.5
	// A partition that looks this many times worse than the best is not worth fitting.
	hopeless = 3
)

// Reset sets the block.
func (s *Splitter) Reset(block *Block) {
	var weight, r, g, b, a float32
	for i := range block.Texels {
		t := &block.Texels[i]
		weight, a = weight+t.ColorWeight, a+t.Value[Alpha]
		r, g, b = r+Mul(t.Value[0], t.ColorWeight), g+Mul(t.Value[1], t.ColorWeight), b+Mul(t.Value[2], t.ColorWeight)
	}
	s.texels, weight = len(block.Texels), max(weight, tiny)
	r, g, b, a = r/weight, g/weight, b/weight, a/float32(s.texels)
	for i := range block.Texels {
		t := &block.Texels[i]
		pull := sqrt(t.ColorWeight)
		x, y, z, w := (t.Value[0]-r)*pull, (t.Value[1]-g)*pull, (t.Value[2]-b)*pull, (t.Value[Alpha]-a)*alphaScale
		p, m := &s.points[i], &s.moments[i]
		p[0], p[1], p[2], p[3] = x, y, z, w
		m[0], m[1], m[2], m[3], m[4] = 1, x, y, z, w
		m[5], m[6], m[7], m[8] = x*x, y*y, z*z, w*w
		m[9], m[10], m[11], m[12], m[13], m[14] = x*y, x*z, x*w, y*z, y*w, z*w
	}
	for lane := range Lanes {
		s.members.Set(lane, block.All())
	}
	s.sum(&s.total, &s.members)
	sum := func(k int) float32 { return s.total[k][0] }
	covariance := [4][4]float32{
		{sum(5), sum(9), sum(10), sum(11)},
		{sum(9), sum(6), sum(12), sum(13)},
		{sum(10), sum(12), sum(7), sum(14)},
		{sum(11), sum(13), sum(14), sum(8)},
	}
	axes := mainAxes(&covariance)
	s.sieve.reset(s.points[:s.texels], &axes, sum(5)+sum(6)+sum(7)+sum(8))
}

// Best returns the n partitions of a set that look best, in order, until the next
// call. It ranks eight for each unit of care. Rounding is the share of a subset's
// spread along its line that is lost when the places are rounded.
func (s *Splitter) Best(set *PartitionSet, n, care int, rounding float32) []*Partition {
	s.sifted = s.sieve.sift(set, care, rounding, s.sifted[:0])
	s.best.Reset(n, hopeless)
	s.rank(s.sifted, rounding)
	return s.best.Items
}

// rank offers partitions to s.best, each with an estimate of its error.
func (s *Splitter) rank(partitions []*Partition, rounding float32) {
	for len(partitions) > 0 {
		group := partitions[:min(len(partitions), Lanes)]
		partitions = partitions[len(group):]
		// Each sum is of one more subset, so a subset is the difference of two.
		var errors Vector
		var soFar [Lanes]uint64
		last := len(group[0].Subsets) - 1
		for subset := range last {
			for lane, p := range group {
				soFar[lane] |= p.Subsets[subset]
				s.members.Set(lane, soFar[lane])
			}
			s.sum(&s.sums[subset+1], &s.members)
			addScatter(&errors, &s.sums[subset+1], &s.sums[subset], 1-rounding)
		}
		addScatter(&errors, &s.total, &s.sums[last], 1-rounding)
		for lane, p := range group {
			s.best.Offer(p, errors[lane])
		}
	}
}

// sum adds up the moments of each lane's members.
func (s *Splitter) sum(sums *momentSums, members *Members) {
	if useVectors {
		sumVector(sums, s.moments[:s.texels], members)
		return
	}
	for lane := range Lanes {
		var sum moments
		for rest := members.get(lane); rest != 0; rest &= rest - 1 {
			for k, moment := range &s.moments[bits.TrailingZeros64(rest)] {
				sum[k] += moment
			}
		}
		for k := range sum {
			sums[k][lane] = sum[k]
		}
	}
}

// addScatter adds to errors how far some points scatter, less the given share of
// the part that is along their main axis. The points are those summed in outer
// but not in inner.
func addScatter(errors *Vector, outer, inner *momentSums, share float32) {
	if useVectors {
		addScatterVector(errors, outer, inner, share)
		return
	}
	for lane := range Lanes {
		sum := func(k int) float32 { return outer[k][lane] - inner[k][lane] }
		perPoint := 1 / max(sum(0), 1)
		covariance := func(k, i, j int) float32 { return sum(k) - Mul(sum(1+i)*perPoint, sum(1+j)) }
		var trace, diagonal, others float32
		for i := range 4 {
			c := covariance(5+i, i, i)
			trace, diagonal = trace+c, diagonal+Mul(c, c)
		}
		for k, pair := range [...][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}} {
			c := covariance(9+k, pair[0], pair[1])
			others += Mul(c, c)
		}
		// The eigenvalues sum to the trace, and their squares to the sum of the
		// squares of the matrix. If only two count, that gives the greater.
		squares := diagonal + others + others
		greatest := (trace + sqrt(max(squares+squares-Mul(trace, trace), 0))) * 0.5
		errors[lane] += trace - Mul(greatest, share)
	}
}

// sqrt is exact to the last bit on every CPU.
func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
