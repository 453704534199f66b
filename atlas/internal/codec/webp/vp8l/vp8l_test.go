package vp8l

import (
	"encoding/binary"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
)

func TestKernelsMatchTheirPortableTwins(t *testing.T) {
	const n = 61 // some whole vectors, and a tail
	r := rand.New(rand.NewPCG(1, 2))
	random := func() []uint32 {
		pix, mask := make([]uint32, n), [...]uint32{0xffffffff, 0x83838383, 0x01010101}[r.IntN(3)]
		for i := range pix {
			pix[i] = r.Uint32() & mask
		}
		return pix
	}
	for range 300 {
		pix, a, b, c, d := random(), random(), random(), random(), random()
		m := multipliers{int8(r.Uint32()), int8(r.Uint32()), int8(r.Uint32())}
		got, want := make([]uint32, 7*n), make([]uint32, 7*n)
		subtractMean(got[:n], pix, a, b, c, d)
		subtractMeanPortable(want[:n], pix, a, b, c, d)
		subtractNearer(got[n:2*n], pix, a, b, c)
		subtractNearerPortable(want[n:2*n], pix, a, b, c)
		subtractGradient(got[2*n:3*n], pix, a, b, c)
		subtractGradientPortable(want[2*n:3*n], pix, a, b, c)
		subtractHalfGradient(got[3*n:4*n], pix, a, b, c)
		subtractHalfGradientPortable(want[3*n:4*n], pix, a, b, c)
		decorrelate(got[4*n:], pix, m)
		decorrelatePortable(want[4*n:], pix, m)
		addCosts(got[5*n:], pix)
		addCostsPortable(want[5*n:], pix)
		row, _ := binary.Append(nil, binary.LittleEndian, pix)
		pickChannels(got[6*n:], row, m.redToBlue < 0)
		pickChannelsPortable(want[6*n:], row, m.redToBlue < 0)
		common := r.IntN(n + 1)
		copy(a, pix[:common])
		got, want = append(got, uint32(commonLength(pix, a))), append(want, uint32(commonLengthPortable(pix, a)))
		if !slices.Equal(got, want) {
			t.Fatalf("got  %x\nwant %x", got, want)
		}
	}
}

func TestStripsCoverAnyPageInWholeTiles(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {16383, 17}, {17, 16383}, {513, 513}, {4096, 4096}, {16383, 16383}} {
		areas, y := cutStrips(size, size.X), 0
		for _, area := range areas {
			if area.Min.Y != y || y%rowUnit != 0 || area.Dx() != size.X || area.Dx()*area.Dy() > 3<<19 {
				t.Fatalf("a page of %v has the strip %v", size, area)
			}
			y = area.Max.Y
		}
		p := plan{areas: areas, styles: make([]style, len(areas)), options: new(codec.Options)}
		if groups := p.job(0).groups; y != size.Y || groups < 1 || groups*len(areas) > 1000 {
			t.Errorf("a page of %v has %d strips of %d groups, down to row %d", size, len(areas), groups, y)
		}
	}
}
