package png8

import (
	"runtime"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
)

// A mean adds up weighted points.
type mean struct {
	sums   [4]int64
	weight int64
}

func (m *mean) add(s sample) {
	m.sums[0] += s.weight * int64(s.point&255)
	m.sums[1] += s.weight * int64(s.point>>8&255)
	m.sums[2] += s.weight * int64(s.point>>16&255)
	m.sums[3] += s.weight * int64(s.point>>24)
	m.weight += s.weight
}

func (m *mean) merge(other mean) {
	for i, sum := range other.sums {
		m.sums[i] += sum
	}
	m.weight += other.weight
}

// point returns the mean, rounded. Something must have been added.
func (m *mean) point() (c color) {
	for i, sum := range m.sums {
		c |= color((2*sum+m.weight)/(2*m.weight)) << (8 * i)
	}
	return c
}

// A cluster is samples of one kind that will share an entry of the palette.
type cluster struct {
	samples []sample
	center  color
	// The cluster is best halved before samples[cut], which lowers the sum of
	// weighted squared errors by gain.
	cut  int
	gain int64
}

// newCluster finds the samples' centre and their best halves, for which it reorders them.
func newCluster(samples []sample) cluster {
	var all mean
	for _, s := range samples {
		all.add(s)
	}
	c := cluster{samples: samples, center: all.point()}
	ends := widestAxis(samples, c.center)
	// Each round moves the two ends to the means of the samples nearer to each.
	const rounds = 3
	for range rounds {
		var first mean
		c.cut, first = partition(samples, ends)
		if c.cut == 0 || c.cut == len(samples) {
			c.gain = 0
			break
		}
		second := mean{weight: all.weight - first.weight}
		for i := range second.sums {
			second.sums[i] = all.sums[i] - first.sums[i]
		}
		ends = [2]color{first.point(), second.point()}
		c.gain = first.weight*int64(codec.SquaredError(ends[0], c.center)) + second.weight*int64(codec.SquaredError(ends[1], c.center))
	}
	return c
}

// widestAxis returns two points between which the samples are cut at the
// centre, along the channel in which they spread most.
func widestAxis(samples []sample, center color) [2]color {
	var spread, lean [4]int64
	middle := channels(center)
	for _, s := range samples {
		for i, v := range channels(s.point) {
			d := v - middle[i]
			spread[i], lean[i] = spread[i]+s.weight*d*d, lean[i]+s.weight*d
		}
	}
	axis := slices.Index(spread[:], slices.Max(spread[:]))
	one := color(1) << (8 * axis)
	if lean[axis] < 0 || middle[axis] == 255 {
		return [2]color{center - one, center}
	}
	return [2]color{center, center + one}
}

// partition moves the samples that are nearer the first end to the front, and
// returns their number and mean.
func partition(samples []sample, ends [2]color) (n int, first mean) {
	a, b := channels(ends[0]), channels(ends[1])
	var toward [4]int64
	var limit int64
	for i := range toward {
		toward[i], limit = 2*(b[i]-a[i]), limit+b[i]*b[i]-a[i]*a[i]
	}
	for i, s := range samples {
		p := s.point
		if int64(p&255)*toward[0]+int64(p>>8&255)*toward[1]+int64(p>>16&255)*toward[2]+int64(p>>24)*toward[3] < limit {
			samples[i], samples[n] = samples[n], s
			first.add(s)
			n++
		}
	}
	return n, first
}

// splitBest halves the cluster that gains most by it, and reports whether any did.
func splitBest(clusters []cluster) ([]cluster, bool) {
	best := -1
	for i, c := range clusters {
		if c.gain > 0 && (best < 0 || c.gain > clusters[best].gain) {
			best = i
		}
	}
	if best < 0 {
		return clusters, false
	}
	c := clusters[best]
	clusters[best] = newCluster(c.samples[:c.cut])
	return append(clusters, newCluster(c.samples[c.cut:])), true
}

// A center is an entry of the palette while that is being chosen.
type center struct {
	point color
	kind  kind
	// A fixed centre is never moved.
	fixed bool
}

// refine moves each centre to the mean of the samples that are nearest to it,
// again and again until that gains little.
func refine(centers []center, samples []sample, rounds int) {
	var lastError int64
	for range rounds {
		var finders [kinds]*finder
		for k := range kinds {
			finders[k] = newFinder(len(centers), func(i int) (color, bool) {
				c := centers[i]
				return c.point, c.kind == k || k == translucent && (c.kind == opaque || c.point == 0)
			})
		}
		means, total := gather(&finders, samples)
		for i := range centers {
			if c := &centers[i]; !c.fixed && means[i].weight > 0 {
				c.point = means[i].point()
				if c.kind == opaque {
					c.point |= 255 << 24
				}
			}
		}
		if lastError > 0 && lastError-total < total>>11 || total == 0 {
			return
		}
		lastError = total
	}
}

// gather returns the mean of the samples that are nearest to each centre, and
// the sum of their errors. Sums of integers are the same however cores share them.
func gather(finders *[kinds]*finder, samples []sample) (means [paletteSize]mean, total int64) {
	const leastShare = 2048
	var running sync.WaitGroup
	var mu sync.Mutex
	for share := range slices.Chunk(samples, max(len(samples)/runtime.GOMAXPROCS(0)+1, leastShare)) {
		running.Go(func() {
			var own [paletteSize]mean
			var squares int64
			for _, s := range share {
				i, distance := finders[s.kind].nearest(s.point)
				own[i].add(s)
				squares += s.weight * int64(distance)
			}
			mu.Lock()
			defer mu.Unlock()
			total += squares
			for i := range means {
				means[i].merge(own[i])
			}
		})
	}
	running.Wait()
	return means, total
}
