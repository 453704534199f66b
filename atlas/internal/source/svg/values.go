package svg

import (
	"math"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"
)

// A scanner takes numbers from the front of a text. Once it has failed it gives zeros.
type scanner struct {
	rest   string
	failed bool
}

// more passes over separators, and reports whether anything follows.
func (s *scanner) more() bool {
	for s.rest != "" && (s.rest[0] <= ' ' || s.rest[0] == ',') {
		s.rest = s.rest[1:]
	}
	return s.rest != "" && !s.failed
}

// number needs no separator before a sign or a second point: "1-2.5.5" is three.
func (s *scanner) number() float64 {
	s.more()
	end := 0
	accept := func(a, b byte) bool {
		found := end < len(s.rest) && (s.rest[end] == a || s.rest[end] == b)
		if found {
			end++
		}
		return found
	}
	digits := func() bool {
		start := end
		for end < len(s.rest) && s.rest[end]-'0' < 10 {
			end++
		}
		return end > start
	}
	accept('+', '-')
	digits()
	accept('.', '.')
	digits()
	plain := end
	if accept('e', 'E') {
		accept('+', '-')
		if !digits() {
			end = plain // the e starts a unit
		}
	}
	value, err := strconv.ParseFloat(s.rest[:end], 64)
	if err != nil || s.failed || math.Abs(value) > math.MaxFloat32 {
		s.failed = true
		return 0
	}
	s.rest = s.rest[end:]
	return value
}

func (s *scanner) point() vector.Point { return vector.Point{X: s.number(), Y: s.number()} }

// flag reads a 0 or a 1, which needs no separator after it.
func (s *scanner) flag() bool {
	if !s.more() || s.rest[0]-'0' > 1 {
		s.failed = true
		return false
	}
	set := s.rest[0] == '1'
	s.rest = s.rest[1:]
	return set
}

// numbers returns those at the front of a list.
func numbers(list string) (values []float64) {
	for s := (scanner{rest: list}); s.more(); {
		if value := s.number(); !s.failed {
			values = append(values, value)
		}
	}
	return values
}

// fields splits a list at spaces and commas.
func fields(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r <= ' ' || r == ',' })
}

// parseLength returns pixels. A percentage is of whole.
func parseLength(text string, whole, em float64) (pixels float64, ok bool) {
	s := scanner{rest: text}
	value, unit := s.number(), 0.0
	switch strings.ToLower(strings.TrimSpace(s.rest)) {
	case "", "px":
		unit = 1
	case "%":
		unit = whole / 100
	case "em":
		unit = em
	case "ex":
		unit = em / 2
	case "rem":
		unit = 16
	case "in":
		unit = 96
	case "cm":
		unit = 96 / 2.54
	case "mm":
		unit = 96 / 25.4
	case "pt":
		unit = 96.0 / 72
	case "pc":
		unit = 16
	default:
		return 0, false
	}
	return vector.Mul(value, unit), !s.failed
}

func isLength(text string) bool {
	_, ok := parseLength(text, 0, 0)
	return ok
}

// parseAngle returns degrees.
func parseAngle(text string) (degrees float64, ok bool) {
	s := scanner{rest: text}
	value := s.number()
	switch s.rest {
	case "", "deg":
	case "rad":
		value = vector.Mul(value, 180/math.Pi)
	case "grad":
		value = vector.Mul(value, 0.9)
	case "turn":
		value = vector.Mul(value, 360)
	default:
		return 0, false
	}
	return value, !s.failed
}

// cutFunction splits "name(arguments) rest".
func cutFunction(text string) (name, arguments, rest string) {
	name, text, _ = strings.Cut(text, "(")
	arguments, rest, _ = strings.Cut(text, ")")
	return strings.ToLower(strings.Trim(name, ", \t\r\n")), arguments, strings.TrimSpace(rest)
}

// parseTransform reads a list of SVG's or CSS's functions in two dimensions.
func parseTransform(list string) (m vector.Matrix, ok bool) {
	m = vector.Identity()
	for list != "" && list != "none" && list != "," {
		name, arguments, rest := cutFunction(list)
		step, ok := transformStep(name, arguments)
		if !ok {
			return m, false
		}
		m, list = m.After(step), rest
	}
	return m, true
}

func transformStep(name, arguments string) (m vector.Matrix, ok bool) {
	var v [6]float64
	n := copy(v[:], numbers(arguments))
	if words := fields(arguments); strings.ContainsAny(arguments, "%xgdtm") && len(words) <= len(v) { // CSS's units
		for n = 0; n < len(words); n++ {
			if v[n], ok = parseAngle(words[n]); !ok {
				v[n], ok = parseLength(words[n], 0, 16)
			}
			if !ok || strings.HasSuffix(words[n], "%") {
				return m, false
			}
		}
	}
	m = vector.Identity()
	switch name {
	case "matrix":
		return vector.Matrix{X: vector.Point{X: v[0], Y: v[1]}, Y: vector.Point{X: v[2], Y: v[3]}, Origin: vector.Point{X: v[4], Y: v[5]}}, n == 6
	case "translate", "translatex":
		m.Origin = vector.Point{X: v[0], Y: v[1]}
	case "translatey":
		m.Origin.Y = v[0]
	case "scale":
		m.X.X, m.Y.Y = v[0], v[min(max(n-1, 0), 1)]
	case "scalex":
		m.X.X = v[0]
	case "scaley":
		m.Y.Y = v[0]
	case "rotate":
		m = about(vector.Point{X: v[1], Y: v[2]}, vector.Rotation(vector.Direction(v[0])))
	case "skewx":
		m.Y.X = vector.Direction(v[0]).Y / vector.Direction(v[0]).X
	case "skewy":
		m.X.Y = vector.Direction(v[0]).Y / vector.Direction(v[0]).X
	default:
		return m, false
	}
	return m, n > 0
}

// about returns m with its origin at centre.
func about(centre vector.Point, m vector.Matrix) vector.Matrix {
	return vector.Translation(centre).After(m).After(vector.Translation(centre.Times(-1)))
}
