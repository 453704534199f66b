// Package queue holds what a frame submits, puts it in order and cuts it into
// draw calls, each with its cause. It makes no GL call.
package queue

import "math"

// A Vec is a point or a pair of factors.
type Vec struct{ X, Y float32 }

// A Pose says where and how to draw. The compiler keeps a struct in registers
// only up to four fields and 32 bytes, which makes Draw several times faster.
type Pose struct {
	Position, Scale, Origin Vec
	Finish                  Finish
}

// Finish is the rest of a [Pose].
type Finish struct {
	Angle float32
	Tint  uint32 // premultiplied, red in the low byte
}

// NoOrigin in Origin.X selects the sprite's own pivot.
const NoOrigin = 1e30

// A Record is one instance, as shaders/sprite.vert reads it.
type Record struct {
	Pose Pose
	Word Word
}

// RecordSize is the bytes in a [Record].
const RecordSize = 36

// A Word packs a record's kind, camera, flags and row of the sprite table.
type Word uint32

// The kinds. Origin is in fractions for a Sprite, and in pixels for the others.
// From Crop on, a kind has its shape in an Extra.
const (
	Sprite Word = iota << kindShift
	Glyph
	Crop   // a box to fill, and the part of the canvas to show as if it were all
	Piece  // like Crop, but the filter sees the canvas around the part
	Tile   // like Piece, on a canvas that repeats
	Quad   // the corners: top left, top right, bottom left, bottom right
	Circle // a box to fill, and the hole's share of the radius
	Extra  // eight numbers for the record before; draws nothing
)

// The flags.
const (
	Styled Word = 1 << 23 // the first Extra holds a Style, and the shape comes after
	Shaded Word = 1 << 22 // the draw call's material applies
)

const (
	kindShift   = 29
	cameraShift = 24

	// Cameras is how many cameras one draw call can use.
	Cameras = 1 << (kindShift - cameraShift)
	// Rows is how many rows of the sprite table a word can name.
	Rows = 1 << 22
)

// CameraWord returns the bits that select a draw call's camera i.
func CameraWord(i int) Word { return Word(i) << cameraShift }

// Kind returns one of the kinds.
func (w Word) Kind() Word { return w >> kindShift << kindShift }

// Row returns the row of the sprite table.
func (w Word) Row() Word { return w % Rows }

// WithRow returns w for another row.
func (w Word) WithRow(row Word) Word { return w - w.Row() + row }

func (w Word) camera() int { return int(w >> cameraShift % Cameras) }

// SetExtra makes r an Extra.
func (r *Record) SetExtra(a, b, c, d Vec) {
	r.Pose, r.Word = Pose{a, b, c, Finish{d.X, math.Float32bits(d.Y)}}, Extra
}

// An Item is a record that draws something, and the Extras that follow it.
type Item []Record

// First returns the item that records start with.
func First(records []Record) Item {
	n := 1
	for n < len(records) && records[n].Word == Extra {
		n++
	}
	return records[:n]
}

// shape returns what the item's last Extra was given.
func (it Item) shape() (a, b, c, d Vec) {
	p := &it[len(it)-1].Pose
	return p.Position, p.Scale, p.Origin, Vec{p.Finish.Angle, math.Float32frombits(p.Finish.Tint)}
}

// LastRow returns the row of the last thing that records draw.
func LastRow(records []Record) Word {
	last := len(records) - 1
	for records[last].Word == Extra {
		last--
	}
	return records[last].Word.Row()
}
