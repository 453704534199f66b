package blockwrite

import (
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A source is all that a block's encoding and loss depend on, so blocks with
// equal sources are encoded once. It is bytes, to be hashed: a texel after
// another, each as red, green, blue, alpha, reach, role, and the cell's kind.
//
// A texel's reach is the greatest alpha of it and its eight neighbours. A linear
// filter mixes its colour into theirs, so with straight alpha the colour of even
// a clear texel is seen, unless its reach is 0.
type source []byte

const sourceTexelBytes = 8

// A role says where a texel lies in its cell.
type role uint8

const (
	drawn  role = iota
	border      // next to the sprite, and read by a linear filter at its edge
	spare       // the rest of the gutter
)

// How much an error matters, beside one in an opaque texel that is drawn.
var roleWeights = [4]float32{drawn: 1, border: 1.0 / 4, spare: 1.0 / 64}

// rimWeight is for the colour that a filter mixes into an opaque neighbour.
// Between the two it has a share of t, where alpha is 1-t, and the square of
// that product averages 1/30, against 2/3 for a texel's share of itself. That
// makes 1/20 for each of its four sides that may touch art.
const rimWeight = 4.0 / 20

// extremeWeight multiplies that of alpha where it is 0 or 255. Haze around art,
// and a background that shows through it, are worse than their size suggests.
const extremeWeight = 4

// fill sets the source to the block whose window and corner are given.
func (s source) fill(p *picture, w *window, corner image.Point, side int) {
	var columns [windowSide]role
	for x := range side {
		columns[x] = roleOf(corner.X+x, p.sprite.Min.X, p.sprite.Max.X)
	}
	for y := range side {
		row := roleOf(corner.Y+y, p.sprite.Min.Y, p.sprite.Max.Y)
		for x := range side {
			pixel, reach := w[y+1][x+1], uint32(255)
			if p.kind == straight && pixel>>24 != 255 {
				pixel, reach = w.seen(x+1, y+1)
			}
			binary.LittleEndian.PutUint64(s, uint64(pixel)|uint64(reach)<<32|uint64(max(row, columns[x]))<<40|uint64(p.kind)<<48)
			s = s[sourceTexelBytes:]
		}
	}
}

func roleOf(at, first, end int) role { return role(min(max(first-at, at+1-end, 0), int(spare))) }

// seen returns a pixel of straight alpha, and its reach. A clear one is given the
// colour of its most opaque neighbour, or black if it has none.
func (w *window) seen(x, y int) (pixel, reach uint32) {
	above, here, below := &w[y-1], &w[y], &w[y+1]
	strongest := max(above[x], here[x-1], here[x+1], below[x])
	if corner := max(above[x-1], above[x+1], below[x-1], below[x+1]); corner>>24 > strongest>>24 {
		strongest = corner
	}
	pixel, reach = here[x], max(here[x], strongest)>>24
	switch {
	case reach == 0:
		return 0, 0
	case pixel>>24 == 0:
		return strongest & 0xff_ffff, reach
	}
	return pixel, reach
}

func (s source) len() int { return len(s) / sourceTexelBytes }

func (s source) texel(i int) (pixel uint32, reach uint8, r role, k kind) {
	bits := binary.LittleEndian.Uint64(s[i*sourceTexelBytes:])
	return uint32(bits), uint8(bits >> 32), role(bits >> 40), kind(bits >> 48)
}

// solid returns the one pixel that can stand for all the texels, if there is one.
func (s source) solid() (pixel uint32, ok bool) {
	some, every, alphas := uint32(0), ^uint32(0), ^uint32(0)
	for i := range s.len() {
		pixel, reach, _, _ := s.texel(i)
		alphas &= pixel
		if reach > 0 {
			some, every = some|pixel, every&pixel
		}
	}
	return some, some&^every == 0 && some>>24 == alphas>>24
}

// weigh sets a block's texels, each weighted by how its error reaches the screen.
func (s source) weigh(b *linefit.Block) {
	const perSquare = 1.0 / (255 * 255)
	b.Clear, b.Opaque = 0, 0
	for i := range b.Texels {
		pixel, reach, role, kind := s.texel(i)
		red, green, blue, alpha := int32(pixel&255), int32(pixel>>8&255), int32(pixel>>16&255), int32(pixel>>24)
		color, coverage := float32(1), float32(1)
		if kind == straight {
			// The screen shows colour times alpha. So an error in colour is
			// scaled by alpha, and one in alpha shows in every channel.
			own, around := alpha*alpha, int32(reach)*int32(reach)
			color = (float32(own) + linefit.Mul(float32(around-own), rimWeight)) * perSquare
			coverage = float32(255*255+red*red+green*green+blue*blue) * perSquare
		}
		switch alpha {
		case 0:
			b.Clear |= 1 << i
		case 255:
			b.Opaque |= 1 << i
		}
		if kind != data && (alpha == 0 || alpha == 255) {
			coverage *= extremeWeight
		}
		t := &b.Texels[i]
		t.Value[0], t.Value[1], t.Value[2], t.Value[3] = float32(red), float32(green), float32(blue), float32(alpha)
		t.ColorWeight, t.AlphaWeight = color*roleWeights[role&3], coverage*roleWeights[role&3]
	}
}

// compare returns the squared error of the decoded texels that are drawn, as
// [codec.Loss] counts it, and a bit for each that should have stayed clear or
// opaque and did not.
func (s source) compare(decoded []byte) (squares int32, strays uint64) {
	for i := range s.len() {
		want, _, role, kind := s.texel(i)
		if role != drawn {
			continue
		}
		got := binary.LittleEndian.Uint32(decoded[4*i:])
		if (want&got)>>24 != 255 && kind != data {
			if alpha := want >> 24; alpha != got>>24 && (alpha == 0 || alpha == 255) {
				strays |= 1 << i
			}
			if kind == straight {
				want, got = codec.OnScreen(want), codec.OnScreen(got)
			}
		}
		squares += codec.SquaredError(want, got)
	}
	return squares, strays
}
