package batch

import (
	"errors"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// solidRow is a white pixel that needs no texture.
const solidRow queue.Word = 0

var errTableFull = errors.New("the batch holds as many sprites as the driver allows; release some")

// The table has a row for each live sprite handle, which records refer to, and
// one for each part of those that are stored in parts.
type table struct {
	rows      []gpu.Row
	pictures  []queue.Picture
	owners    []*Sprite
	textureOf []int32
	count     int // of rows ever used
	limit     int
	// A retired row may still be in the queue; a free one is not.
	retired, free []queue.Word
	// changes counts the times that handles lost or changed their picture.
	changes int
	unsent  unsent

	grids grids
}

// unsent is the stretch of a list that video memory lacks.
type unsent struct{ from, to int }

func (u *unsent) add(from, to int) {
	if u.to == 0 {
		u.from = from
	}
	u.from, u.to = min(u.from, from), max(u.to, to)
}

func (u *unsent) send(write func(from, to int) error) error {
	if u.to == 0 {
		return nil
	}
	err := write(u.from, u.to)
	if err == nil {
		u.to = 0
	}
	return err
}

func (t *table) init(maxSide int) {
	t.limit, t.count = min(maxSide*gpu.RowsPerLine, queue.Rows), 1
	t.grids.init(maxSide)
	t.grow(gpu.RowsPerLine)
	whole, one := [4]float32{0, 0, 1, 1}, [2]float32{1, 1}
	t.set(solidRow, gpu.Row{Visible: whole, Stored: whole, Size: one, Source: one, Density: one}, &Sprite{name: "(shape)", size: Vec{1, 1}})
}

func (t *table) grow(by int) {
	t.rows = append(t.rows, make([]gpu.Row, by)...)
	t.pictures = append(t.pictures, make([]queue.Picture, by)...)
	t.owners = append(t.owners, make([]*Sprite, by)...)
	t.textureOf = append(t.textureOf, make([]int32, by)...)
}

// room returns how many more rows can be allocated.
func (t *table) room() int { return t.limit - t.count + len(t.free) }

// allocate needs room.
func (t *table) allocate() queue.Word {
	if last := len(t.free) - 1; last >= 0 {
		row := t.free[last]
		t.free = t.free[:last]
		return row
	}
	if t.count == len(t.rows) {
		t.grow(min(t.count, t.limit-t.count))
	}
	t.count++
	return queue.Word(t.count - 1)
}

// set gives a row a picture that has no parts.
func (t *table) set(i queue.Word, row gpu.Row, owner *Sprite) {
	t.dropParts(i)
	t.rows[i], t.owners[i], t.textureOf[i] = row, owner, int32(row.Texture)/maxArrays
	t.unsent.add(int(i), int(i)+1)
	kept := (row.Visible[2] - row.Visible[0]) * (row.Visible[3] - row.Visible[1]) / max(row.Size[0]*row.Size[1], 1)
	t.pictures[i] = queue.Picture{Canvas: owner.canvas(), Kept: kept, Filled: kept}
}

// setParts adds parts to a row that has just been set. It needs room for them.
func (t *table) setParts(i queue.Word, parts []gpu.Row, grid []gpu.Cell) {
	rows, filled := make([]queue.Word, len(parts)), float32(0)
	for j, part := range parts {
		rows[j] = t.allocate()
		t.set(rows[j], part, t.owners[i])
		filled += t.pictures[rows[j]].Kept
	}
	t.pictures[i].Parts, t.pictures[i].Filled = rows, filled
	t.rows[i].Corner[0] = float32(t.grids.add(i, grid))
}

// dropParts frees the parts of a row at once: the queue refers only to the row itself.
func (t *table) dropParts(i queue.Word) {
	for _, part := range t.pictures[i].Parts {
		t.owners[part] = nil
	}
	t.free = append(t.free, t.pictures[i].Parts...)
	t.pictures[i].Parts = nil
	t.grids.remove(i)
}

func (t *table) retire(row queue.Word) { t.retired = append(t.retired, row) }

func (t *table) recycle() {
	for _, row := range t.retired {
		t.dropParts(row)
		t.owners[row] = nil
	}
	t.free, t.retired = append(t.free, t.retired...), t.retired[:0]
	t.grids.compact(func(row queue.Word, first int) {
		t.rows[row].Corner[0] = float32(first)
		t.unsent.add(int(row), int(row)+1)
	})
}

func (t *table) send(device *gpu.Device) error {
	if err := t.unsent.send(func(from, to int) error { return device.WriteRows(t.rows, from, to) }); err != nil {
		return err
	}
	return t.grids.unsent.send(func(from, to int) error { return device.WriteCells(t.grids.cells, from, to) })
}
