package blend

// A tone is R, G and B from 0 to 1, for the modes that trade hue, saturation
// and luminosity as the W3C's compositing standard defines them.
type tone struct{ r, g, b float64 }

func toneOf(c Color) tone {
	return tone{float64(c.R()) / 255, float64(c.G()) / 255, float64(c.B()) / 255}
}

func (t tone) color() Color { return RGBA(int32(255*t.r), int32(255*t.g), int32(255*t.b), 0) }

func (m Mode) mixTones(below, above tone) tone {
	switch m {
	case Hue:
		return above.withSaturation(below.saturation()).withLuminosity(below.luminosity())
	case Saturation:
		return below.withSaturation(above.saturation()).withLuminosity(below.luminosity())
	case Colorize:
		return above.withLuminosity(below.luminosity())
	default:
		return below.withLuminosity(above.luminosity())
	}
}

func (t tone) luminosity() float64 { return float64(0.3*t.r) + float64(0.59*t.g) + float64(0.11*t.b) }

func (t tone) saturation() float64 { return max(t.r, t.g, t.b) - min(t.r, t.g, t.b) }

func (t tone) withLuminosity(want float64) tone {
	shift := want - t.luminosity()
	t = tone{t.r + shift, t.g + shift, t.b + shift}
	centre, low, high := t.luminosity(), min(t.r, t.g, t.b), max(t.r, t.g, t.b)
	if low < 0 {
		t = t.squeezed(centre, centre, centre-low)
	}
	if high > 1 {
		t = t.squeezed(centre, 1-centre, high-centre)
	}
	return t
}

// squeezed scales each channel's distance from centre by room / reach.
func (t tone) squeezed(centre, room, reach float64) tone {
	scale := func(level float64) float64 { return centre + (level-centre)*room/reach }
	return tone{scale(t.r), scale(t.g), scale(t.b)}
}

func (t tone) withSaturation(want float64) tone {
	low, high := min(t.r, t.g, t.b), max(t.r, t.g, t.b)
	if high == low {
		return tone{}
	}
	scale := func(level float64) float64 { return (level - low) * want / (high - low) }
	return tone{scale(t.r), scale(t.g), scale(t.b)}
}
