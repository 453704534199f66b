package pngwrite

import (
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/pngfilter"
)

// chooseFilter returns the filter under which a sample of the rows compresses
// best. It goes on to the plan's next sample while another comes within an eighth.
func (enc *Encoder) chooseFilter(rows *image.NRGBA, p *plan) (best pngfilter.Filter) {
	bits := make([]int, len(p.filters))
	for _, pixels := range p.samples {
		s := newSample(rows.Rect.Size(), pixels)
		for i, f := range p.filters {
			bits[i] = enc.estimate(rows, s, f, p.singles)
		}
		best = p.filters[slices.Index(bits, slices.Min(bits))]
		slices.Sort(bits)
		if s.isWhole() || bits[1]-bits[0] >= bits[0]/8 {
			break
		}
	}
	return best
}

// A sample is evenly spaced bands of a strip. They are of whole rows, since
// frames that lie side by side repeat each other far apart, and better under
// one filter than under another.
type sample struct {
	bands, height int
	// leadIn is the rows at the top of each band that are not counted. They
	// lack the rows above, where unfiltered pixels find most of their matches.
	leadIn int
}

// newSample returns a sample of about so many pixels, for a strip of the given size.
func newSample(size image.Point, pixels int) sample {
	const bandPixels = 4096
	rows, height := max(pixels/size.X, 2), max(bandPixels/size.X, 2)
	if rows >= size.Y {
		return sample{bands: 1, height: size.Y}
	}
	return sample{rows / height, height, height / 2}
}

func (s sample) isWhole() bool { return s.leadIn == 0 }

// estimate returns about how many bits a sample of the rows takes under a filter.
func (enc *Encoder) estimate(rows *image.NRGBA, s sample, f pngfilter.Filter, singles bool) int {
	enc.emptyFor(rows)
	for i := range s.bands {
		enc.appendRows(rows, (rows.Rect.Dy()-s.height)*(2*i+1)/(2*s.bands), s.height, f)
	}
	bits := enc.byPixel.Estimate(enc.filtered, filteredBytes(rows), singles, func(row int) bool { return row%s.height >= s.leadIn })
	if f == pngfilter.None && !s.isWhole() {
		bits -= bits / 32 // for the matches that lie further up than the lead-in
	}
	return bits
}
