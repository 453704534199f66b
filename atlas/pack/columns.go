package pack

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
)

// SheetColumns is the [Options.Columns] that asks for as many as the widest sheet has.
const SheetColumns = -1

// A SheetCell is where an image was cut from a sheet of equal cells. Its zero
// value is for an image that was not. The images of one sheet have names that
// differ only after the last slash.
type SheetCell struct {
	// Index counts in reading order, and Columns is how many cells make a row.
	Index, Columns int
}

// A table numbers the cells of all the pages in reading order.
type table struct {
	atlas.Grid
	// rows is of a full page, and pitch is a cell with its gutter.
	columns, rows int
	pitch         image.Point
}

// placeInColumns is placeAfresh for [Options.Columns]. It also sets l.grid.
func (l *Layout) placeInColumns(_ context.Context, pieces []*Piece, homes []*slot, _ []atlas.Animation) (rectpack.Layout, error) {
	o := &l.options
	t, err := newTable(pieces, o)
	if err != nil {
		return rectpack.Layout{}, err
	}
	cells := t.deal(pieces, o.KeepLayout)
	perPage, last := t.columns*t.rows, slices.Max(cells)
	if last/perPage >= limit.Pages {
		return rectpack.Layout{}, fmt.Errorf("the cells need more than the limit of %d pages; raise columns or max-size", limit.Pages)
	}
	var layout rectpack.Layout
	for first := 0; first <= last; first += perPage {
		rows := min(t.rows, (last-first)/t.columns+1)
		layout.Pages = append(layout.Pages, o.pageHolding(image.Pt(t.columns*t.pitch.X, rows*t.pitch.Y)))
	}
	for _, n := range cells {
		at := image.Pt(n%t.columns*t.pitch.X, n%perPage/t.columns*t.pitch.Y)
		layout.Places = append(layout.Places, rectpack.Place{Page: n / perPage, At: at.Div(o.block())})
	}
	l.slots, l.grid = homes, &t.Grid
	return layout, nil
}

func newTable(pieces []*Piece, o *Options) (table, error) {
	t := table{columns: o.Columns}
	for _, p := range pieces {
		t.Cell = image.Pt(max(t.Cell.X, p.Sprite.Size.X), max(t.Cell.Y, p.Sprite.Size.Y))
		t.columns = max(t.columns, p.SheetCell.Columns)
	}
	cell, page := o.cell(image.Rectangle{Max: t.Cell}), o.largestPage()
	t.pitch, t.Margin, t.Spacing, t.rows = cell.Size(), -cell.Min.X, cell.Size().Sub(t.Cell), page.Y/cell.Dy()
	switch {
	case t.columns < 1:
		return t, errors.New("no image is a sheet cut by a grid, so the number of columns is unknown; set columns")
	case t.columns*t.pitch.X > page.X || t.rows == 0:
		return t, fmt.Errorf("a row of %d cells of %d×%d needs %d×%d with their gutters, more than a page of %d×%d; lower columns or raise max-size",
			t.columns, t.Cell.X, t.Cell.Y, t.columns*t.pitch.X, t.pitch.Y, page.X, page.Y)
	}
	return t, nil
}

// A run is pieces that keep their places among themselves: those of a sheet,
// which starts a row and has its rows to itself, or else a single one.
type run struct {
	sheet bool
	// offsets are from the run's first cell, for each of the pieces.
	pieces, offsets []int
}

func (t *table) runs(pieces []*Piece) (runs []run) {
	bySheet := map[string]int{}
	for i, p := range pieces {
		cell := p.SheetCell
		if cell.Columns <= 0 {
			runs = append(runs, run{false, []int{i}, []int{0}})
			continue
		}
		name := path.Dir(p.Sprite.Name)
		if _, known := bySheet[name]; !known {
			bySheet[name], runs = len(runs), append(runs, run{sheet: true})
		}
		r := &runs[bySheet[name]]
		r.pieces, r.offsets = append(r.pieces, i), append(r.offsets, cell.Index/cell.Columns*t.columns+cell.Index%cell.Columns)
	}
	return runs
}

// deal returns the cell of each piece. Runs stay where they were in the earlier
// atlas, which may be nil, and the others follow them. A cell that has been
// given up stays empty, so that a map that still uses it shows no other tile.
func (t *table) deal(pieces []*Piece, earlier *atlas.Atlas) []int {
	cells, next := make([]int, len(pieces)), 0
	before, taken := t.earlierCells(pieces, earlier)
	put := func(r run, first int) {
		for i, piece := range r.pieces {
			cells[piece], taken[first+r.offsets[i]] = first+r.offsets[i], true
		}
		end := first + slices.Max(r.offsets) + 1
		if r.sheet {
			end = roundUp(end, t.columns)
		}
		next = max(next, end)
	}
	var fresh []run
	for _, r := range t.runs(pieces) {
		first, known := before[pieces[r.pieces[0]].Sprite.Name]
		first -= r.offsets[0]
		// A sheet that has grown into another's cells must make way.
		inTheWay := func(offset int) bool { return taken[first+offset] }
		for _, piece := range r.pieces {
			if n, ok := before[pieces[piece].Sprite.Name]; ok {
				delete(taken, n)
			}
		}
		if known && (!r.sheet || first >= 0 && first%t.columns == 0) && !slices.ContainsFunc(r.offsets, inTheWay) {
			put(r, first)
		} else {
			fresh = append(fresh, r)
		}
	}
	for _, r := range fresh {
		if r.sheet {
			next = roundUp(next, t.columns)
		}
		put(r, next)
	}
	return cells
}

// earlierCells returns the cell of each piece that lies in one of its own in an
// earlier atlas, which may be nil, and those cells.
func (t *table) earlierCells(pieces []*Piece, earlier *atlas.Atlas) (cells map[string]int, taken map[int]bool) {
	cells, taken = map[string]int{}, map[int]bool{}
	if earlier == nil {
		return cells, taken
	}
	before := spritesByName(earlier)
	for _, p := range pieces {
		s := before[p.Sprite.Name]
		if s == nil {
			continue
		}
		column, row := s.Rect.Min.X/t.pitch.X, s.Rect.Min.Y/t.pitch.Y
		n := (s.Page*t.rows+row)*t.columns + column
		if s.Parts == nil && s.Rect.Min == t.Corner(column, row) && column < t.columns && row < t.rows && !taken[n] {
			cells[s.Name], taken[n] = n, true
		}
	}
	return cells, taken
}
