package parse

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Whole rounds a coordinate, and keeps sums of a few from overflowing.
func Whole(v float64) int { return int(math.Round(min(max(v, -1<<28), 1<<28))) }

// Numbers parses the numbers in text such as "1, 2" or "{{1,2},{3,4}}".
func (r *Reader) Numbers(key, text string, into ...*float64) {
	n := 0
	for field := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c == '{' || c == '}' || c <= ' ' }) {
		v, err := strconv.ParseFloat(field, 64)
		if n == len(into) || err != nil || math.IsNaN(v*0) {
			n = -1
			break
		}
		*into[n] = v
		n++
	}
	if n != len(into) {
		r.Flawf("%s is %s, and must be %s", key, Excerpt(text), [...]string{1: "a number", 2: "two numbers", 4: "four numbers"}[len(into)])
	}
}

// Excerpt quotes the start of a file's text for a message.
func Excerpt(text string) string { return fmt.Sprintf("%.60q", text) }

// Number parses the one number in the value of a key.
func (r *Reader) Number(key, text string) (v float64) {
	r.Numbers(key, text, &v)
	return v
}

// Point parses two coordinates.
func (r *Reader) Point(key, text string) image.Point {
	var x, y float64
	r.Numbers(key, text, &x, &y)
	return image.Pt(Whole(x), Whole(y))
}

// Points parses four coordinates.
func (r *Reader) Points(key, text string) (first, second image.Point) {
	var a, b, c, d float64
	r.Numbers(key, text, &a, &b, &c, &d)
	return image.Pt(Whole(a), Whole(b)), image.Pt(Whole(c), Whole(d))
}

// Tidy drops the noise from a computed fraction.
func Tidy(v float64) float64 { return math.Round(v*1e9) / 1e9 }

// IsTrue reports whether text is one of the ways in which tools say yes.
func IsTrue(text string) bool {
	return slices.Contains([]string{"true", "1", "y", "yes"}, strings.ToLower(strings.TrimSpace(text)))
}
