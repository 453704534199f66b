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
	Style                   Style
}

// Style is the rest of a [Pose].
type Style struct {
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

// A Word packs a record's kind, its camera and its row of the sprite table.
type Word uint32

// The kinds. Origin is in fractions for a Sprite, and in pixels for the others.
const (
	Sprite Word = iota << kindShift
	Glyph
	Crop  // its Extra holds a box to fill and the part of the canvas to show
	Tile  // like Crop, on a canvas that repeats
	Quad  // its Extra holds the corners: top left, top right, bottom left, bottom right
	Extra // eight numbers for the record before; draws nothing
)

const (
	kindShift   = 29
	cameraShift = 24

	// Cameras is how many cameras one draw call can use.
	Cameras = 1 << (kindShift - cameraShift)
	// Rows is how many rows of the sprite table a word can name.
	Rows = 1 << cameraShift
)

// CameraWord returns the bits that select a draw call's camera i.
func CameraWord(i int) Word { return Word(i) << cameraShift }

// Row returns the row of the sprite table.
func (w Word) Row() Word { return w % Rows }

// SetExtra makes r the second half of a wide record.
func (r *Record) SetExtra(a, b, c, d Vec) {
	r.Pose, r.Word = Pose{a, b, c, Style{d.X, math.Float32bits(d.Y)}}, Extra
}

// LastRow returns the row of the last thing that records draw.
func LastRow(records []Record) Word {
	last := len(records) - 1
	if records[last].Word == Extra {
		last--
	}
	return records[last].Word.Row()
}
