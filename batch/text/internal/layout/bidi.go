package layout

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
)

// A leveller finds the embedding levels of Unicode's bidirectional algorithm:
// even for left to right, odd for right to left, and higher when nested deeper.
type leveller struct {
	paragraph bidi.Paragraph
	runs      bidi.Runs
	levels    []bidi.Level
}

// find returns a level for each character, valid until the next call.
func (l *leveller) find(text []rune) []bidi.Level {
	l.runs, l.levels = l.paragraph.Segment(text, bidi.Neutral), l.levels[:0]
	// The package's runs join all neighbours of one direction, such as a number
	// that ends a Hebrew phrase and the English after it, which then cannot be
	// put in order. So the levels are read from where it keeps them.
	kept := reflect.ValueOf(&l.runs).Elem().FieldByName("levels")
	for i := range kept.Len() {
		l.levels = append(l.levels, bidi.Level(kept.Index(i).Int()))
	}
	return l.levels
}

// reorder takes a line from the order of its characters to left-to-right
// order, by rule L2 of the algorithm: from the highest level down to 1, it
// reverses each stretch of that level or above.
func reorder(line []shaped) {
	var highest bidi.Level
	for i := range line {
		highest = max(highest, line[i].level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(line); start++ {
			end := start
			for end < len(line) && line[end].level >= level {
				end++
			}
			slices.Reverse(line[start:end])
			start = end
		}
	}
}
