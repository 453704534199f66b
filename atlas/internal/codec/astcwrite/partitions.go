package astcwrite

import (
	"math/bits"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A partitionSet is the partitions into some number of subsets, without those
// that leave one empty or repeat another.
type partitionSet struct {
	subsets int
	all     []*linefit.Partition
	masks   [][3]uint64
}

func newPartitionSet(side, subsets int) partitionSet {
	set, seen := partitionSet{subsets: subsets}, map[[3]uint64]bool{}
	for seed := range astc.Seeds {
		subsetOf := astc.Partition(side, subsets, seed)
		p := linefit.NewPartition(seed, subsets, subsetOf[:side*side])
		var shape [3]uint64
		copy(shape[:], p.Subsets)
		slices.Sort(shape[:subsets])
		if shape[0] != 0 && !seen[shape] {
			seen[shape], set.all = true, append(set.all, p)
			set.masks = append(set.masks, shape)
		}
	}
	return set
}

func dist(a, b *[4]float32) float32 {
	x, y, z, w := a[0]-b[0], a[1]-b[1], a[2]-b[2], a[3]-b[3]
	return x*x + y*y + z*z + w*w
}

var Soft, Lloyd = 0, 1

func (s *partitionSet) findAlike(points [][4]float32, alike *linefit.Shortlist[*linefit.Partition]) {
	var centers [3][4]float32
	var near [36]float32
	for i := range points {
		near[i] = dist(&points[i], &centers[0])
	}
	for k := range s.subsets {
		far := 0
		for i := range points {
			if near[i] > near[far] {
				far = i
			}
		}
		centers[k] = points[far]
		for i := range points {
			if d := dist(&points[i], &centers[k]); k == 0 || d < near[i] {
				near[i] = d
			}
		}
	}
	var masks [3]uint64
	var cost [36][3]float32
	for it := 0; ; it++ {
		masks = [3]uint64{}
		var sums [3][4]float32
		for i := range points {
			best := 0
			for k := range s.subsets {
				cost[i][k] = dist(&points[i], &centers[k])
				if cost[i][k] < cost[i][best] {
					best = k
				}
			}
			masks[best] |= 1 << i
			for c := range 4 {
				sums[best][c] += points[i][c]
			}
		}
		if it == Lloyd {
			break
		}
		for k := range s.subsets {
			for c := range 4 {
				centers[k][c] = sums[k][c] / float32(max(bits.OnesCount64(masks[k]), 1))
			}
		}
	}
	n := len(points)
	for i := range s.masks {
		m := &s.masks[i]
		if Soft > 0 {
			var t [3][3]float32
			for a := range s.subsets {
				for r := m[a]; r != 0; r &= r - 1 {
					for k := range 3 {
						t[a][k] += cost[bits.TrailingZeros64(r)][k]
					}
				}
			}
			if s.subsets == 2 {
				alike.Offer(s.all[i], min(t[0][0]+t[1][1], t[0][1]+t[1][0]))
			} else {
				alike.Offer(s.all[i], min(t[0][0]+min(t[1][1]+t[2][2], t[1][2]+t[2][1]), t[0][1]+min(t[1][0]+t[2][2], t[1][2]+t[2][0]), t[0][2]+min(t[1][0]+t[2][1], t[1][1]+t[2][0])))
			}
			continue
		}
		if s.subsets == 2 {
			d := bits.OnesCount64(m[0] ^ masks[0])
			alike.Offer(s.all[i], float32(min(d, n-d)))
			continue
		}
		var t [3][3]int
		for a := range 3 {
			for k := range 3 {
				t[a][k] = bits.OnesCount64(m[a] &^ masks[k])
			}
		}
		alike.Offer(s.all[i], float32(min(t[0][0]+min(t[1][1]+t[2][2], t[1][2]+t[2][1]), t[0][1]+min(t[1][0]+t[2][2], t[1][2]+t[2][0]), t[0][2]+min(t[1][0]+t[2][1], t[1][1]+t[2][0]))))
	}
}
