package batch

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// newGrid returns the cells by which a pixel finds its part: one for each square
// of a grid over bounds, row by row, and then those that their lists go on to.
// They count arrays from firstArray.
func newGrid(quads []quad, bounds image.Rectangle, firstArray int) (cells []gpu.Cell, columns int) {
	const side = gpu.CellSide
	size := bounds.Size().Add(image.Pt(side-1, side-1)).Div(side)
	type member struct {
		square, area int
		cell         gpu.Cell
	}
	var members []member
	for i := range quads {
		q := &quads[i]
		halves := image.Rect(int(2*q.reach[0]), int(2*q.reach[1]), int(2*q.reach[2]), int(2*q.reach[3])).Sub(bounds.Min.Mul(2))
		for y := halves.Min.Y / (2 * side); 2*side*y < halves.Max.Y; y++ {
			for x := halves.Min.X / (2 * side); 2*side*x < halves.Max.X; x++ {
				corner := image.Pt(x, y).Mul(side)
				own := halves.Sub(corner.Mul(2)).Intersect(image.Rect(0, 0, 2*side, 2*side))
				u, v := q.onLayer(corner.Add(bounds.Min))
				members = append(members, member{y*size.X + x, own.Dx() * own.Dy(), gpu.Cell{
					Area:      [4]uint8{uint8(own.Min.X), uint8(own.Min.Y), uint8(own.Max.X), uint8(own.Max.Y)},
					Corner:    [2]uint16{uint16(math.Floor(u) + gpu.CellBias), uint16(math.Floor(v) + gpu.CellBias)},
					Placement: q.placement(uint32(q.at.array - firstArray)),
				}})
			}
		}
	}
	// The largest part of a square comes first, so that most pixels stop at it.
	slices.SortStableFunc(members, func(a, b member) int { return cmp.Or(a.square-b.square, b.area-a.area) })
	cells = make([]gpu.Cell, size.X*size.Y)
	last := 0
	for i, m := range members {
		if i == 0 || m.square != members[i-1].square {
			cells[m.square], last = m.cell, m.square
			continue
		}
		cells[last].Next, last = uint32(len(cells)-last), len(cells)
		cells = append(cells, m.cell)
	}
	return cells, size.X
}

// grids holds the grids of all the sprites in parts, end to end.
type grids struct {
	cells   []gpu.Cell // whole lines of the table
	places  map[queue.Word]gridPlace
	end     int // of the last grid
	garbage int // cells before end that no row uses
	limit   int
	unsent  unsent
}

type gridPlace struct{ first, length int }

func (g *grids) init(maxSide int) {
	const exactInAFloat = 1 << 24
	g.places, g.limit = map[queue.Word]gridPlace{}, min(maxSide*gpu.CellsPerLine, exactInAFloat)
}

// room returns how many more cells can be added.
func (g *grids) room() int { return g.limit - g.end }

// add returns the index of the grid's first cell. It needs room.
func (g *grids) add(row queue.Word, grid []gpu.Cell) int {
	first := g.end
	g.end += len(grid)
	if g.end > len(g.cells) {
		lines := min(g.end+g.end/4+gpu.CellsPerLine, g.limit) / gpu.CellsPerLine
		g.cells = append(g.cells, make([]gpu.Cell, lines*gpu.CellsPerLine-len(g.cells))...)
	}
	copy(g.cells[first:], grid)
	g.places[row] = gridPlace{first, len(grid)}
	g.unsent.add(first, g.end)
	return first
}

func (g *grids) remove(row queue.Word) {
	g.garbage += g.places[row].length
	delete(g.places, row)
}

// compact closes the gaps once they are half of all, and reports each grid's new place.
func (g *grids) compact(moved func(row queue.Word, first int)) {
	if 2*g.garbage <= g.end {
		return
	}
	old := *g
	*g = grids{places: make(map[queue.Word]gridPlace, len(old.places)), limit: old.limit}
	for row, place := range old.places {
		moved(row, g.add(row, old.cells[place.first:][:place.length]))
	}
}
