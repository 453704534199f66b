// Package blend holds the blend modes that Aseprite, Photoshop and SVG share.
package blend

// A Color is R, G, B and straight A, from the lowest byte.
type Color uint32

// RGBA returns the colour of four levels.
func RGBA(r, g, b, a int32) Color {
	return Color(byte(r)) | Color(byte(g))<<8 | Color(byte(b))<<16 | Color(a)<<24
}

// R returns the red level.
func (c Color) R() int32 { return int32(c & 0xff) }

// G returns the green level.
func (c Color) G() int32 { return int32(c >> 8 & 0xff) }

// B returns the blue level.
func (c Color) B() int32 { return int32(c >> 16 & 0xff) }

// A returns the alpha.
func (c Color) A() int32 { return int32(c >> 24) }

// WithAlpha returns c with another alpha.
func (c Color) WithAlpha(a int32) Color { return c&0xffffff | Color(a)<<24 }

func (c Color) brightness() int32 { return 30*c.R() + 59*c.G() + 11*c.B() }

// Mul returns a × b / 255, rounded.
func Mul(a, b int32) int32 {
	t := a*b + 128
	return (t + t>>8) >> 8
}

// Over draws one colour on another as the W3C's compositing standard and
// Photoshop do: the mode applies as far as there is something below.
func (x Mixer) Over(below, above Color) Color {
	switch {
	case above.A() == 0:
		return below
	case below.A() == 0, above.A() == 255 && x.mode == Normal:
		return above
	}
	mixed, both := x.Mix(below, above), below.A()*above.A()
	onlyBelow, onlyAbove := 255*below.A()-both, 255*above.A()-both
	sum := onlyBelow + onlyAbove + both
	level := func(below, above, mixed int32) int32 {
		return (below*onlyBelow + above*onlyAbove + mixed*both + sum/2) / sum
	}
	return RGBA(level(below.R(), above.R(), mixed.R()), level(below.G(), above.G(), mixed.G()), level(below.B(), above.B(), mixed.B()), (sum+127)/255)
}
