package gpu

import (
	"unsafe"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// A Row describes a sprite, or one part of it, to shaders/sprite.vert. Areas
// are left, top, right and bottom on the sprite's canvas, in texels. The zero
// Row draws nothing.
type Row struct {
	Visible     [4]float32 // outside it, every filter gives clear
	Stored      [4]float32 // what the page holds, gutter included
	Size, Pivot [2]float32
	// Corner is where the canvas's top left lies on the layer. For a sprite
	// [InParts], it is the index of its first [Cell] and the width of their grid.
	Corner    [2]float32
	Placement float32    // from [Placement]
	Texture   float32    // matches Slot.ID
	Source    [2]float32 // the canvas's size in source pixels
	Density   [2]float32 // texels per source pixel
}

// Storage says what a [Row] stands for.
type Storage uint32

// The kinds of storage.
const (
	Whole Storage = iota
	Part
	InParts
)

// Placement packs how a canvas lies on a layer. A step right or down on the
// canvas is x or y texels on the layer: 1, -1, or 0 where one texel is
// stretched. Transposed steps are along the other axis. The shaders take extra
// as a row's [Storage], and as how many arrays after its row's a cell's part is.
// A row that is [InParts] has the greatest of those in place of a layer.
func Placement(x, y int, transposed bool, extra uint32, layer int) uint32 {
	return uint32(x+1) | uint32(y+1)<<2 | uint32(number(transposed))<<4 | extra<<5 | uint32(layer)<<7
}

// A Cell describes a part within one square of a grid over a sprite, for
// shaders/sprite.frag to find the part of any point. The zero Cell has none.
type Cell struct {
	Area      [4]uint8  // in half texels from the square's top left
	Corner    [2]uint16 // where that corner lies on the layer, rounded down, plus CellBias
	Placement uint32
	Next      uint32 // how many cells on the square's next part is; 0 for none
}

// The tables are plain textures, because a buffer texture may hold only 65,536 texels.
const (
	// RowsPerLine is how many rows lie side by side in their texture.
	RowsPerLine = 128
	// CellsPerLine is the same for cells.
	CellsPerLine = 1024
	// CellSide is the side of a cell's square in texels.
	CellSide = 16
	// CellBias keeps the corner of a square that starts outside its layer positive.
	CellBias = 256

	texelBytes = 16
)

// A table is a texture that holds a list.
type table struct {
	name  uint32
	lines int
}

type tableFormat struct {
	perLine      int
	internal     int32
	format, kind uint32
}

// WriteRows sends rows[from:to]. The length of rows is a multiple of
// [RowsPerLine]; when it changes, the texture is made anew and all are sent.
func (d *Device) WriteRows(rows []Row, from, to int) error {
	return writeTable(d, &d.rows, tableFormat{RowsPerLine, gl.RGBA32F, gl.RGBA, gl.FLOAT}, rows, from, to)
}

// WriteCells is like [Device.WriteRows], with [CellsPerLine].
func (d *Device) WriteCells(cells []Cell, from, to int) error {
	return writeTable(d, &d.cells, tableFormat{CellsPerLine, gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT}, cells, from, to)
}

func writeTable[T any](d *Device, t *table, f tableFormat, list []T, from, to int) error {
	defer d.Guard().End()
	if t.name == 0 {
		if t.name = d.generate(gl.GenTextures); t.name == 0 {
			return d.noContext()
		}
	}
	bindForWriting(gl.TEXTURE_2D, t.name)
	bytes := int(unsafe.Sizeof(list[0]))
	texels := bytes / texelBytes
	if lines := len(list) / f.perLine; lines != t.lines {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
		err := d.allocate(int64(len(list)*bytes), func() {
			gl.AllocateImage(gl.TEXTURE_2D, 0, f.internal, int32(f.perLine*texels), int32(lines), 1, f.format, f.kind)
		})
		if err != nil {
			return err
		}
		t.lines, from, to = lines, 0, len(list)
	}
	line, column, width := from/f.perLine, from%f.perLine, to-from
	height := (to-1)/f.perLine - line + 1
	if height > 1 {
		column, width = 0, f.perLine
	}
	gl.TexSubImage2D(int32(column*texels), int32(line), int32(width*texels), int32(height),
		f.format, f.kind, bytesOf(list[line*f.perLine+column:][:height*width]))
	d.Bytes += height * width * bytes
	return nil
}

func (t *table) bind(unit uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, t.name)
	gl.BindSampler(unit, 0)
}
