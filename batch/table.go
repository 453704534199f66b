package batch

import (
	"errors"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// solidRow is a white pixel that needs no texture.
const solidRow queue.Word = 0

// The table has a row for each live sprite handle, which records refer to.
type table struct {
	rows      []gpu.Row
	owners    []*Sprite
	textureOf []int32
	count     int // of rows ever used
	limit     int
	// A retired row may still be in the queue; a free one is not.
	retired, free []queue.Word
	// changes counts the times that handles lost or changed their picture.
	changes              int
	unsentFrom, unsentTo int
}

func (t *table) init(maxSide int) {
	t.limit, t.count = min(maxSide*gpu.RowsPerLine, queue.Rows), 1
	t.grow(gpu.RowsPerLine)
	whole, one := [4]float32{0, 0, 1, 1}, [2]float32{1, 1}
	t.set(solidRow, gpu.Row{Visible: whole, Stored: whole, Size: one, Source: one, Density: one}, &Sprite{name: "(shape)"})
}

func (t *table) grow(by int) {
	t.rows = append(t.rows, make([]gpu.Row, by)...)
	t.owners = append(t.owners, make([]*Sprite, by)...)
	t.textureOf = append(t.textureOf, make([]int32, by)...)
}

func (t *table) allocate() (queue.Word, error) {
	if last := len(t.free) - 1; last >= 0 {
		row := t.free[last]
		t.free = t.free[:last]
		return row, nil
	}
	if t.count == t.limit {
		return 0, errors.New("the batch holds as many sprites as the driver allows; release some")
	}
	if t.count == len(t.rows) {
		t.grow(min(t.count, t.limit-t.count))
	}
	t.count++
	return queue.Word(t.count - 1), nil
}

func (t *table) set(i queue.Word, row gpu.Row, owner *Sprite) {
	t.rows[i], t.owners[i], t.textureOf[i] = row, owner, int32(row.Texture)
	if t.unsentTo == 0 {
		t.unsentFrom = int(i)
	}
	t.unsentFrom, t.unsentTo = min(t.unsentFrom, int(i)), max(t.unsentTo, int(i)+1)
}

func (t *table) retire(row queue.Word) { t.retired = append(t.retired, row) }

func (t *table) recycle() {
	for _, row := range t.retired {
		t.owners[row] = nil
	}
	t.free, t.retired = append(t.free, t.retired...), t.retired[:0]
}

func (t *table) send(device *gpu.Device) error {
	if t.unsentTo == 0 {
		return nil
	}
	err := device.WriteTable(t.rows, t.unsentFrom, t.unsentTo)
	if err == nil {
		t.unsentTo = 0
	}
	return err
}
