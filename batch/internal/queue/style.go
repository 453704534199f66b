package queue

import "math"

// A Style is what may differ between the sprites of a draw call, but has no
// room in a [Record]. It travels in an Extra, with only those that need it.
type Style struct {
	Data  [4]float32
	Flash uint32 // a colour, like a tint
	Depth float32
	Clip  Clip
}

// Plain is the style that changes nothing.
var Plain = Style{Clip: NoClip}

// A Clip is the area that may be drawn on, in pixels from the top left.
type Clip struct{ Left, Top, Right, Bottom uint16 }

// NoClip is larger than any surface.
var NoClip = Clip{0, 0, 0xffff, 0xffff}

// Intersect returns the area that is in both.
func (c Clip) Intersect(d Clip) Clip {
	left, top := max(c.Left, d.Left), max(c.Top, d.Top)
	return Clip{left, top, max(min(c.Right, d.Right), left), max(min(c.Bottom, d.Bottom), top)}
}

func (c Clip) empty() bool { return c.Left >= c.Right || c.Top >= c.Bottom }

func (c Clip) union(d Clip) Clip {
	switch {
	case c.empty():
		return d
	case d.empty():
		return c
	}
	return Clip{min(c.Left, d.Left), min(c.Top, d.Top), max(c.Right, d.Right), max(c.Bottom, d.Bottom)}
}

// Style returns the style of the next record, which the caller must not change.
func (q *Queue) Style() *Style { return q.StyleOf(&q.open) }

// StyleOf is like [Queue.Style], for one of the queue's runs.
func (q *Queue) StyleOf(run *Run) *Style {
	if run.style == 0 {
		return &Plain
	}
	return &q.styles[run.style-1]
}

// SetStyle sets the style of the records that follow.
func (q *Queue) SetStyle(style Style) {
	switch style {
	case *q.Style():
	case Plain:
		q.Change().style = 0
	default:
		q.styles = append(q.styles, style)
		q.Change().style = int32(len(q.styles))
	}
}

// AppendStyled appends an item that has no style yet, and gives it one.
func AppendStyled(records []Record, it Item, s *Style) []Record {
	records = append(records, it[0], Record{Word: Extra})
	records[len(records)-2].Word |= Styled
	topLeft, bottomRight := uint32(s.Clip.Left)|uint32(s.Clip.Top)<<16, uint32(s.Clip.Right)|uint32(s.Clip.Bottom)<<16
	records[len(records)-1].Pose = Pose{
		Vec{s.Data[0], s.Data[1]}, Vec{s.Data[2], s.Data[3]},
		Vec{math.Float32frombits(topLeft), math.Float32frombits(bottomRight)}, Finish{s.Depth, s.Flash},
	}
	return append(records, it[1:]...)
}
