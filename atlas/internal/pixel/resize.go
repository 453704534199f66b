package pixel

import (
	"image"
	"sort"
)

// The weights of one output pixel along an axis add up to 1<<weightBits.
const weightBits = 14

// A span is the run of source pixels that make one output pixel.
type span struct {
	first   int
	weights []uint64
}

func (s span) end() int { return s.first + len(s.weights) }

// Resize returns the canvas smoothly resized, and works only where its part shows.
// Colours are weighted by alpha, which keeps hidden colour out of the edges,
// unless they are data.
//
// It works in integers. Libraries use floats, which CPUs with fused
// multiply-add round differently, so that two machines would build two atlases.
func (s Sparse) Resize(size image.Point, data bool) Sparse {
	stored := s.Part.Rect
	left, columns := reaching(spans(s.Size.X, size.X), stored.Min.X, stored.Max.X)
	top, rows := reaching(spans(s.Size.Y, size.Y), stored.Min.Y, stored.Max.Y)
	if stored.Empty() || len(columns) == 0 || len(rows) == 0 {
		return Sparse{&image.NRGBA{}, size}
	}
	read := image.Rect(columns[0].first, rows[0].first, columns[len(columns)-1].end(), rows[len(rows)-1].end())
	part := resizeBy(s.Window(read), columns, rows, data)
	part.Rect = part.Rect.Add(image.Pt(left, top))
	return Sparse{part, size}
}

// reaching returns the spans that read any source pixel in [from, to), and the index of the first.
func reaching(all []span, from, to int) (int, []span) {
	first := sort.Search(len(all), func(i int) bool { return all[i].end() > from })
	end := sort.Search(len(all), func(i int) bool { return all[i].first >= to })
	return first, all[first:max(first, end)]
}

// resizeBy returns a pixel for each column and row. m holds all that they read.
func resizeBy(m *image.NRGBA, columns, rows []span, data bool) *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, len(columns), len(rows)))
	// Each source column's sums for one output row, as two pairs of 32-bit channels.
	sums := make([][2]uint64, m.Rect.Dx())
	for y, down := range rows {
		clear(sums)
		for i, weight := range down.weights {
			addRow(sums, Row(m, down.first+i), weight, data)
		}
		row := Row(out, y)
		for x, across := range columns {
			*(*[4]byte)(row[4*x:]) = blend(sums[across.first-m.Rect.Min.X:], across.weights, data)
		}
	}
	return out
}

func addRow(sums [][2]uint64, row []byte, weight uint64, data bool) {
	for x := range sums {
		p := (*[4]byte)(row[4*x:])
		alpha, factor := uint64(1), weight*uint64(p[3])
		if data {
			alpha, factor = uint64(p[3]), weight
		}
		sums[x][0] += factor * (uint64(p[0]) | uint64(p[1])<<32)
		sums[x][1] += factor * (uint64(p[2]) | alpha<<32)
	}
}

func blend(sums [][2]uint64, weights []uint64, data bool) [4]byte {
	const whole = 1 << (2 * weightBits)
	var r, g, b, a uint64
	for i, weight := range weights {
		rg, ba := sums[i][0], sums[i][1]
		r += weight * uint64(uint32(rg))
		g += weight * (rg >> 32)
		b += weight * uint64(uint32(ba))
		a += weight * (ba >> 32)
	}
	total := a
	if data {
		total = whole
	}
	if total == 0 {
		return [4]byte{}
	}
	return [4]byte{byte((r + total/2) / total), byte((g + total/2) / total), byte((b + total/2) / total), byte((a + whole/2) / whole)}
}

// spans weights by the Hermite curve. It has no negative lobes, which would
// ring round each edge.
func spans(from, to int) []span {
	const one = 1 << 15
	// Positions count halves of 1/to of a source pixel, which makes every centre whole.
	reach := 2 * int64(max(from, to))
	all := make([]span, to)
	weights := make([]uint64, 0, 2*max(from, to)+to)
	for i := range all {
		centre := int64(2*i+1) * int64(from)
		first := int(max(0, (centre-reach+int64(to))/int64(2*to)))
		start, sum := len(weights), uint64(0)
		for at := int64(2*first+1) * int64(to); at < min(centre+reach, 2*int64(from)*int64(to)); at += 2 * int64(to) {
			t := uint64(max(at-centre, centre-at) * one / reach)
			weight := (one - t) * (one - t) * (one + 2*t) >> 20
			weights, sum = append(weights, weight), sum+weight
		}
		all[i] = span{first, weights[start:]}
		// Rounding the running total makes the weights add up exactly.
		var running, given uint64
		for j, weight := range all[i].weights {
			running += weight
			upTo := (running<<weightBits + sum/2) / sum
			all[i].weights[j], given = upTo-given, upTo
		}
	}
	return all
}
