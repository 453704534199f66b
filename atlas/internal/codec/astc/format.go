package astc

// A Format says how a subset's values make its two ends. The specification
// calls it the colour endpoint mode. Those not named here are for HDR.
type Format uint8

// The formats. Values come in pairs, a pair for each channel.
const (
	// Direct formats give the first end's channel and then the second's.
	Gray      Format = 0
	GrayAlpha Format = 4
	RGB       Format = 8
	RGBA      Format = 12
	// Offset formats give a base and a small step from it, both more finely.
	GrayOffset      Format = 1
	GrayAlphaOffset Format = 5
	RGBOffset       Format = 9
	RGBAOffset      Format = 13
	// Scaled formats give the second end's colour, and a factor for the first's.
	RGBScaled      Format = 6
	RGBScaledAlpha Format = 10
)

// Values returns how many values the format takes.
func (f Format) Values() int { return 2 + 2*int(f>>2) }

// errorColor stands for whatever cannot be decoded.
var errorColor = [4]uint8{255, 0, 255, 255}

// Ends returns the ends that the values make, each of which is from 0 to 255.
func (f Format) Ends(v *[8]uint8) [2][4]uint8 {
	switch f {
	case Gray:
		return grays(v[0], v[1], 255, 255)
	case GrayAlpha:
		return grays(v[0], v[1], v[2], v[3])
	case GrayOffset:
		base := v[0]>>2 | v[1]&0xc0
		return grays(base, clamp(int(base)+int(v[1]&0x3f)), 255, 255)
	case GrayAlphaOffset:
		gray, grayStep := BaseAndStep(v[0], v[1])
		alpha, alphaStep := BaseAndStep(v[2], v[3])
		return grays(uint8(gray), clamp(gray+grayStep), uint8(alpha), clamp(alpha+alphaStep))
	case RGBScaled:
		return scaled(v, 255, 255)
	case RGBScaledAlpha:
		return scaled(v, v[4], v[5])
	case RGB, RGBA, RGBOffset, RGBAOffset:
		return f.colorEnds(v)
	}
	return [2][4]uint8{errorColor, errorColor}
}

func grays(gray0, gray1, alpha0, alpha1 uint8) [2][4]uint8 {
	return [2][4]uint8{{gray0, gray0, gray0, alpha0}, {gray1, gray1, gray1, alpha1}}
}

func scaled(v *[8]uint8, alpha0, alpha1 uint8) [2][4]uint8 {
	darken := func(value uint8) uint8 { return uint8(uint(value) * uint(v[3]) >> 8) }
	return [2][4]uint8{{darken(v[0]), darken(v[1]), darken(v[2]), alpha0}, {v[0], v[1], v[2], alpha1}}
}

// colorEnds decodes the formats with a pair for each of red, green and blue. If
// the second end is the darker, the two are swapped and "blue-contracted": red
// and green move half way to blue, which makes colours near grey more precise.
func (f Format) colorEnds(v *[8]uint8) [2][4]uint8 {
	a, b := [4]int{3: 255}, [4]int{3: 255}
	for c := range f.Values() / 2 {
		a[c], b[c] = int(v[2*c]), int(v[2*c+1])
		if f == RGBOffset || f == RGBAOffset {
			base, step := BaseAndStep(v[2*c], v[2*c+1])
			a[c], b[c] = base, base+step
		}
	}
	if b[0]+b[1]+b[2] >= a[0]+a[1]+a[2] {
		return [2][4]uint8{
			{uint8(a[0]), uint8(a[1]), uint8(a[2]), uint8(a[3])},
			{clamp(b[0]), clamp(b[1]), clamp(b[2]), clamp(b[3])},
		}
	}
	return [2][4]uint8{
		{clamp((b[0] + b[2]) >> 1), clamp((b[1] + b[2]) >> 1), clamp(b[2]), clamp(b[3])},
		{uint8((a[0] + a[2]) >> 1), uint8((a[1] + a[2]) >> 1), uint8(a[2]), uint8(a[3])},
	}
}

// BaseAndStep decodes a pair of an offset format. The second value lends its
// top bit to the base, and its next six bits are a step from -32 to 31.
func BaseAndStep(first, second uint8) (base, step int) {
	return int(first>>1 | second&0x80), int(int8(second<<1) >> 2)
}

func clamp(value int) uint8 { return uint8(min(max(value, 0), 255)) }
