package svg

import (
	"math"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/scene"
	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

func isColor(text string) bool {
	_, ok := parseColor(text)
	return ok
}

func isPaint(text string) bool {
	return text == "none" || text == "currentcolor" || text == "context-fill" || text == "context-stroke" || isColor(text)
}

// parseColor reads CSS's names, hex digits, rgb() and hsl(). An ICC colour after one is not applied.
func parseColor(text string) (c scene.Solid, ok bool) {
	text, _, _ = strings.Cut(strings.ToLower(text), " icc-color(")
	if digits, isHex := strings.CutPrefix(text, "#"); isHex {
		return parseHex(digits)
	}
	if digits, named := namedColors()[text]; named {
		return parseHex(digits)
	}
	name, arguments, rest := cutFunction(text)
	words := fields(strings.ReplaceAll(arguments, "/", " "))
	if rest != "" || len(words) < 3 || len(words) > 4 {
		return c, false
	}
	ok = true
	value := func(word string, whole float64) float64 {
		number, valid := parseLength(word, whole, 0)
		ok = ok && valid
		return min(max(number/whole, 0), 1)
	}
	var channels [3]float64
	switch name {
	case "rgb", "rgba":
		channels = [3]float64{value(words[0], 255), value(words[1], 255), value(words[2], 255)}
	case "hsl", "hsla":
		var hue float64
		hue, ok = parseAngle(words[0])
		channels = fromHSL(hue, value(words[1], 100), value(words[2], 100))
	default:
		return c, false
	}
	level := func(i int) byte { return byte(vector.Mul(channels[i], 255) + 0.5) }
	c = scene.Solid{R: level(0), G: level(1), B: level(2), A: value(append(words, "1")[3], 1)}
	return c, ok
}

func parseHex(digits string) (c scene.Solid, ok bool) {
	width := (len(digits) + 3) / 4
	if len(digits) == 3*width {
		digits += strings.Repeat("f", width)
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 4*width {
		return c, false
	}
	most := uint64(1)<<(4*width) - 1
	channel := func(i int) byte { return byte(value >> ((3 - i) * 4 * width) & most * 255 / most) }
	return scene.Solid{R: channel(0), G: channel(1), B: channel(2), A: float64(channel(3)) / 255}, true
}

func fromHSL(hue, saturation, lightness float64) (rgb [3]float64) {
	swing := vector.Mul(saturation, min(lightness, 1-lightness))
	for i, phase := range [3]float64{12, 20, 16} {
		k := math.Mod(phase+math.Mod(hue, 360)/30, 12)
		rgb[i] = lightness - vector.Mul(swing, max(-1, min(k-3, 9-k, 1)))
	}
	return rgb
}
