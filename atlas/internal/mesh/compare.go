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

// Two pixels that have none of these bits count as equal. Each mask is for a pair.
const (
	alphaBits = 0xff000000_ff000000 // the colour under clear pixels cannot be seen
	everyBit  = 0xffffffff_ffffffff // companion maps are data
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

// visibleBits takes up to 64 pixels.
func visibleBits(pixels []byte) (w uint64) {
	le, x := binary.LittleEndian, 0
	for ; len(pixels) >= 32; pixels, x = pixels[32:], x+8 {
		p := (*[32]byte)(pixels)
		w |= eightBits(nonZero(le.Uint64(p[:])&alphaBits), nonZero(le.Uint64(p[8:])&alphaBits),
			nonZero(le.Uint64(p[16:])&alphaBits), nonZero(le.Uint64(p[24:])&alphaBits)) << (x & 63)
	}
	for ; len(pixels) >= 4; pixels, x = pixels[4:], x+1 {
		w |= (uint64(pixels[3]) + 255) >> 8 << (x & 63)
	}
	return w
}

// nonZero returns the top bit of each of two pixels set if any of its bits is.
func nonZero(pair uint64) uint64 {
	const top = 0x80000000_80000000
	return ((pair | top) - 0x00000001_00000001 | pair) & top
}

// eightBits gathers four results of nonZero in a byte.
func eightBits(a, b, c, d uint64) uint64 {
	spread := a>>31 | b>>29 | c>>27 | d>>25
	return (spread | spread>>31) & 0xff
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
		theirs, matter := other.Layers[i], uint64(everyBit)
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
func (b *bitmap) markLayer(ours, theirs *image.NRGBA, turn pixel.Turn, matter uint64) {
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
func differentBits(a, b []byte, matter uint64) (w uint64) {
	if bytes.Equal(a, b) {
		return 0
	}
	le, x := binary.LittleEndian, 0
	differ := func(p, q uint64) uint64 { return nonZero(p^q) & nonZero((p|q)&matter) }
	for ; len(a) >= 32 && len(b) >= 32; a, b, x = a[32:], b[32:], x+8 {
		p, q := (*[32]byte)(a), (*[32]byte)(b)
		w |= eightBits(differ(le.Uint64(p[:]), le.Uint64(q[:])), differ(le.Uint64(p[8:]), le.Uint64(q[8:])),
			differ(le.Uint64(p[16:]), le.Uint64(q[16:])), differ(le.Uint64(p[24:]), le.Uint64(q[24:]))) << (x & 63)
	}
	for ; len(a) >= 4; a, b, x = a[4:], b[4:], x+1 {
		w |= differ(uint64(le.Uint32(a)), uint64(le.Uint32(b))) >> 31 << (x & 63)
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
