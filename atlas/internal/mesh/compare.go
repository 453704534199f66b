package mesh

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A motion takes the points of one canvas to another: a turn about the origin,
// and then a shift.
type motion struct {
	turn  pixel.Turn
	shift image.Point
}

func (m motion) apply(r image.Rectangle) image.Rectangle { return m.turn.Rect(r).Add(m.shift) }

func (m motion) inverse() motion {
	back := m.turn.Inverse()
	return motion{back, back.Point(m.shift).Mul(-1)}
}

// then returns the one motion that does m and then next.
func (m motion) then(next motion) motion {
	return motion{m.turn.Then(next.turn), next.turn.Point(m.shift).Add(next.shift)}
}

// The masks of the bits whose being zero in both pixels makes them equal.
const (
	alphaBits = 0xff000000 // the colour under clear pixels cannot be seen
	everyBit  = 0xffffffff // companion maps are data
)

// markVisible sets the bit of each pixel of m that is not clear.
func (b *bitmap) markVisible(m *image.NRGBA) {
	m = pixel.Sub(m, b.bounds)
	for y := b.bounds.Min.Y; y < b.bounds.Max.Y; y++ {
		pixels, row := pixel.Row(m, y), b.row(y)
		for i := range row {
			row[i] = visibleBits(pixels[256*i : min(256*i+256, len(pixels))])
		}
	}
}

func visibleBits(pixels []byte) (w uint64) {
	for i := len(pixels) - 1; i > 0; i -= 4 {
		w = w<<1 | (uint64(pixels[i])+255)>>8
	}
	return w
}

// markDifferent sets the bit of each pixel of s that is unlike the one that the
// motion takes it to in other, or has none there.
func (b *bitmap) markDifferent(s, other *Sprite, m motion) {
	ours := b.bounds.Intersect(s.Layers[0].Rect)
	both := ours.Intersect(m.inverse().apply(other.Layers[0].Rect))
	for _, outside := range around(ours, both) {
		b.fill(outside)
	}
	for i, layer := range s.Layers {
		theirs, matter := other.Layers[i], uint32(everyBit)
		if i == 0 {
			matter = alphaBits
		}
		switch {
		case both.Empty() || layer == nil && theirs == nil:
		case layer == nil || theirs == nil:
			b.fill(both)
		default:
			b.markLayer(pixel.Sub(layer, both), pixel.Sub(theirs, m.apply(both)), m.turn.Inverse(), matter)
		}
	}
}

// markLayer compares ours with theirs, turned.
func (b *bitmap) markLayer(ours, theirs *image.NRGBA, turn pixel.Turn, matter uint32) {
	first, right, down := turn.Steps(theirs)
	left, width := ours.Rect.Min.X-b.bounds.Min.X, ours.Rect.Dx()
	var turned [256]byte
	for y := ours.Rect.Min.Y; y < ours.Rect.Max.Y; y, first = y+1, first+down {
		pixels, row := pixel.Row(ours, y), b.row(y)
		for x := 0; x < width; {
			n := min(64-(left+x)&63, width-x)
			from, other := first+x*right, turned[:4*n]
			if right == 4 {
				other = theirs.Pix[from:][:4*n]
			} else {
				for i := 0; i < len(other); i, from = i+4, from+right {
					*(*[4]byte)(other[i:]) = [4]byte(theirs.Pix[from:])
				}
			}
			row[(left+x)>>6] |= differentBits(pixels[4*x:][:4*n], other, matter) << ((left + x) & 63)
			x += n
		}
	}
}

// differentBits compares up to 64 pixels.
func differentBits(a, b []byte, matter uint32) (w uint64) {
	if bytes.Equal(a, b) {
		return 0
	}
	b = b[:len(a)]
	for i := len(a); i >= 4; i -= 4 {
		p, q := binary.LittleEndian.Uint32(a[i-4:i]), binary.LittleEndian.Uint32(b[i-4:i])
		// Negating sets the top bit of all but zero.
		w = w<<1 | (-uint64(p^q)&-uint64((p|q)&matter))>>63
	}
	return w
}

// around returns what is left of r above, below, left and right of hole, which
// lies within it. Some of the four may be empty.
func around(r, hole image.Rectangle) [4]image.Rectangle {
	if hole.Empty() {
		return [4]image.Rectangle{r}
	}
	return [4]image.Rectangle{
		{r.Min, image.Pt(r.Max.X, hole.Min.Y)},
		{image.Pt(r.Min.X, hole.Max.Y), r.Max},
		{image.Pt(r.Min.X, hole.Min.Y), image.Pt(hole.Min.X, hole.Max.Y)},
		{image.Pt(hole.Max.X, hole.Min.Y), image.Pt(r.Max.X, hole.Max.Y)},
	}
}
