package linefit

import (
	"math"
	"math/bits"
)

// ASTC has hundreds of partitions, too many to rank. A sieve picks a few by a
// still cheaper form of the same estimate. It flattens the block's points onto
// their two main axes, which leaves four numbers to sum for each subset, and
// looks those sums up for three texels at a time.

// A PartitionSet is partitions that have equally many subsets, laid out for sifting.
type PartitionSet struct {
	// all repeats some partitions, to fill its last group of eight.
	all []*Partition
	// subsets has an entry for each subset of each group.
	subsets []subsetGroup
}

// A subsetGroup is one subset of each of eight partitions.
type subsetGroup struct {
	// members are the first 18 texels, and then the rest.
	members [2][Lanes]uint32
	// perPoint is momentScale over the number of members.
	perPoint Vector
}

// NewPartitionSet returns the set of at most 1024 partitions.
func NewPartitionSet(partitions []*Partition) *PartitionSet {
	set := &PartitionSet{all: append(partitions, partitions[:-len(partitions)&(Lanes-1)]...)}
	for first := 0; first < len(set.all); first += Lanes {
		for subset := range partitions[0].Subsets {
			var group subsetGroup
			for lane, p := range set.all[first:][:Lanes] {
				members := p.Subsets[subset]
				group.members[0][lane], group.members[1][lane] = uint32(members&(1<<18-1)), uint32(members>>18)
				group.perPoint[lane] = momentScale / float32(bits.OnesCount64(members))
			}
			set.subsets = append(set.subsets, group)
		}
	}
	return set
}

// A sieve holds the sums for one block.
//
// A point (x, y) is two words of two 16-bit integers each: x above y, and x²-y²
// above 2xy. Adding words adds both halves.
type sieve struct {
	// triples has, for each three texels and each word, the sum of each choice of them.
	triples [MaxTexels / 3][2][8]int32
	total   [2]int32
	halves  int // how many runs of 18 texels there are
}

const (
	// Points are scaled so that their squared lengths add up to squaresSum
	// times squareUnit, and the second word counts in squareUnits. Then no
	// sum overflows its 16 bits.
	squaresSum, squareUnit = 32000, 2048
	// momentScale brings a product of two sums, each read as the upper half of a
	// word, to the units of the second word's.
	momentScale = 1.0 / (squareUnit << 16)

	groupMask = 127 // the bits of a gain that are given over to its group's number
)

// reset takes the points, with the two axes to flatten them onto.
func (s *sieve) reset(points [][4]float32, axes *[2][4]float32, spread float32) {
	scale := sqrt(squaresSum * squareUnit / max(spread, tiny))
	var words [MaxTexels][2]int32
	s.total, s.halves = [2]int32{}, (len(points)+17)/18
	for i := range points {
		x, y := int32(dot(&points[i], &axes[0])*scale), int32(dot(&points[i], &axes[1])*scale)
		words[i] = [2]int32{x<<16 + y, (x*x-y*y+squareUnit/2)>>11<<16 + (2*x*y+squareUnit/2)>>11}
		s.total[0], s.total[1] = s.total[0]+words[i][0], s.total[1]+words[i][1]
	}
	for t := range 6 * s.halves {
		for w := range 2 {
			a, b, c, sums := words[3*t][w], words[3*t+1][w], words[3*t+2][w], &s.triples[t][w]
			sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7] = a, b, a+b, c, a+c, b+c, a+b+c
		}
	}
}

// sift appends to found a partition for each lane of each of so many equal parts
// of the set: the one that looks best there.
func (s *sieve) sift(set *PartitionSet, parts int, rounding float32, found []*Partition) []*Partition {
	groups, subsets := len(set.all)/Lanes, len(set.all[0].Subsets)
	parts = min(parts, groups)
	for part := range parts {
		first, end := groups*part/parts, groups*(part+1)/parts
		var best [Lanes]uint32
		s.findBest(&best, set.subsets[first*subsets:end*subsets], subsets, (1-rounding)/(1+rounding))
		for lane, gain := range best {
			found = append(found, set.all[(first+int(gain&groupMask))*Lanes+lane])
		}
	}
	return found
}

// findBest sets each lane of best to the bits of its greatest gain, with the
// number of that gain's group in place of the lowest.
func (s *sieve) findBest(best *[Lanes]uint32, groups []subsetGroup, subsets int, share float32) {
	if useVectors {
		findBestVector(s, best, groups, subsets, share)
		return
	}
	for number := uint32(0); len(groups) > 0; number, groups = number+1, groups[subsets:] {
		for lane := range Lanes {
			rest, gain := s.total, float32(0)
			for i := range subsets - 1 {
				var first, second int32
				for half := range s.halves {
					members := groups[i].members[half][lane]
					for t := range s.triples[6*half:][:6] {
						sums := &s.triples[6*half+t]
						first, second, members = first+sums[0][members&7], second+sums[1][members&7], members>>3
					}
				}
				rest[0], rest[1] = rest[0]-first, rest[1]-second
				gain += subsetGain(first, second, groups[i].perPoint[lane], share)
			}
			gain += subsetGain(rest[0], rest[1], groups[subsets-1].perPoint[lane], share)
			best[lane] = max(best[lane], math.Float32bits(gain)&^groupMask|number)
		}
	}
}

// subsetGain says how much of the block's scatter a line through a subset
// explains: that of the subset's mean, and how much more its points spread along
// their main axis than across it.
func subsetGain(first, second int32, perPoint, share float32) float32 {
	x, y := float32(first), float32(first<<16)
	xx, yy, xy := Mul(x*perPoint, x), Mul(y*perPoint, y), Mul(x*perPoint, y)
	difference, product := float32(second)-(xx-yy), float32(second<<16)-(xy+xy)
	return xx + yy + Mul(sqrt(Mul(difference, difference)+Mul(product, product)), share)
}

func dot(a, b *[4]float32) float32 {
	return (Mul(a[0], b[0]) + Mul(a[1], b[1])) + (Mul(a[2], b[2]) + Mul(a[3], b[3]))
}

// mainAxes returns roughly the two unit vectors along which points with this
// covariance spread most. They are at right angles, unless the second is zero.
func mainAxes(covariance *[4][4]float32) (axes [2][4]float32) {
	for n := range axes {
		// Power iteration, from the widest channel.
		widest := 0
		for c := range 4 {
			if covariance[c][c] > covariance[widest][widest] {
				widest = c
			}
		}
		guess, axis := &covariance[widest], &axes[n]
		for c := range 4 {
			axis[c] = dot(&covariance[c], guess)
		}
		perLength := 1 / max(sqrt(dot(axis, axis)), tiny)
		for c := range 4 {
			axis[c] *= perLength
		}
		if n == 1 {
			break
		}
		// Take the axis out of the covariance, from both sides.
		var along [4]float32
		for c := range 4 {
			along[c] = dot(&covariance[c], axis)
		}
		half := Mul(dot(&along, axis), 0.5)
		for c := range 4 {
			along[c] -= Mul(half, axis[c])
		}
		for i := range 4 {
			for j := range 4 {
				covariance[i][j] -= Mul(along[i], axis[j]) + Mul(axis[i], along[j])
			}
		}
	}
	return axes
}
