package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// A Row describes a sprite to shaders/sprite.vert. Areas are left, top, right
// and bottom on the sprite's canvas, in texels. The zero Row draws nothing.
type Row struct {
	Visible     [4]float32 // outside it, every filter gives clear
	Stored      [4]float32 // what the page holds, gutter included
	Size, Pivot [2]float32
	Corner      [2]float32 // where the canvas's top left lies on the page
	Placement   float32    // 4 × layer + atlas.Rotation
	Texture     float32    // matches Slot.ID
	Source      [2]float32 // the canvas's size in source pixels
	Density     [2]float32 // texels per source pixel
}

// RowsPerLine is how many rows lie side by side in the table's texture. A
// plain texture is used because a buffer texture may hold only 65,536 texels.
const RowsPerLine = 128

const (
	texelsPerRow = 5
	lineBytes    = RowsPerLine * int(unsafe.Sizeof(Row{}))
)

type table struct {
	name  uint32
	lines int
}

// WriteTable sends rows[from:to]. The length of rows is a multiple of
// [RowsPerLine]; when it changes, all of rows[:to] are sent.
func (d *Device) WriteTable(rows []Row, from, to int) error {
	t := &d.table
	if t.name == 0 {
		if t.name = d.generate(gl.GenTextures); t.name == 0 {
			return ErrNoContext
		}
	}
	bindForWriting(gl.TEXTURE_2D, t.name)
	if lines := len(rows) / RowsPerLine; lines != t.lines {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
		err := allocate(int64(lines*lineBytes), func() {
			gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, RowsPerLine*texelsPerRow, int32(lines), 0, gl.RGBA, gl.FLOAT, nil)
		})
		if err != nil {
			return err
		}
		t.lines, from = lines, 0
	}
	line, column, width := from/RowsPerLine, from%RowsPerLine, to-from
	height := (to-1)/RowsPerLine - line + 1
	if height > 1 {
		column, width = 0, RowsPerLine
	}
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(column*texelsPerRow), int32(line), int32(width*texelsPerRow), int32(height),
		gl.RGBA, gl.FLOAT, unsafe.Pointer(&rows[line*RowsPerLine+column]))
	d.Bytes += height * width * lineBytes / RowsPerLine
	return nil
}
