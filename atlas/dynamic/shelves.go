package dynamic

import (
	"image"
	"math/bits"
	"slices"
	"sort"
)

// shelves divides a page into rows, each for cells of about one height. A row
// that empties is given back, so space can change shape. The page's side
// bounds the work of every operation.
type shelves struct {
	size   image.Point
	rows   []shelf // from the top down
	spare  gaps    // of y, between the rows
	unused []gaps  // memory for new rows
	taken  int     // the area of the rows' stretches that are in use
}

type shelf struct {
	y, height int
	widest    int // of the gaps
	gaps      gaps
}

// place finds a cell, first doubling the size, up to most a side, if it must.
// If it finds none, nothing has changed.
func (s *shelves) place(cell image.Point, most int) (image.Rectangle, bool) {
	size := s.size
	for {
		full := size == image.Pt(most, most)
		row := s.bestRow(cell, rowHeight(cell.Y), size.X)
		if row < 0 && cell.X <= size.X && s.spare.widestIfGrown(s.size.Y, size.Y) >= cell.Y {
			s.grow(size)
			row = s.addRow(min(rowHeight(cell.Y), s.spare.widest()))
		}
		// A taller row wastes space, but a little of that is better than growing.
		if row < 0 && full {
			row = s.bestRow(cell, most, size.X)
		} else if row < 0 {
			row = s.bestRow(cell, 2*cell.Y, size.X)
		}
		// Rows that are mostly empty, as when heights vary, gain nothing by widening.
		crowded := 2*s.taken >= s.size.X*s.size.Y
		switch {
		case row >= 0:
			s.grow(size)
			r := &s.rows[row]
			at := image.Pt(r.gaps.take(cell.X), r.y)
			r.widest, s.taken = r.gaps.widest(), s.taken+cell.X*r.height
			return image.Rectangle{at, at.Add(cell)}, true
		case full:
			return image.Rectangle{}, false
		case size.X < most && (size.X < cell.X || crowded && size.X <= size.Y && cell.Y <= size.Y) || size.Y == most:
			size.X = min(2*size.X, most)
		default:
			size.Y = min(2*size.Y, most)
		}
	}
}

// rowHeight rounds up by at most an eighth, so that near heights share a row.
func rowHeight(cell int) int {
	step := max(2, 1<<bits.Len(uint(cell))/16)
	return (cell + step - 1) / step * step
}

// bestRow returns the lowest row in height that would take the cell on a page
// of the given width, or -1.
func (s *shelves) bestRow(cell image.Point, tallest, width int) int {
	best, snug := -1, rowHeight(cell.Y)
	for i := range s.rows {
		r := &s.rows[i]
		if r.height < cell.Y || r.height > tallest {
			continue
		}
		if r.widest >= cell.X || width > s.size.X && r.gaps.widestIfGrown(s.size.X, width) >= cell.X {
			if r.height <= snug {
				return i
			}
			best, tallest = i, r.height-1
		}
	}
	return best
}

func (s *shelves) addRow(height int) int {
	if len(s.unused) == 0 {
		s.reserveRows()
	}
	last := len(s.unused) - 1
	row := shelf{y: s.spare.take(height), height: height, widest: s.size.X, gaps: s.unused[last]}
	s.unused = s.unused[:last]
	row.gaps.give(0, s.size.X)
	i := s.rowAt(row.y)
	s.rows = slices.Insert(s.rows, i, row)
	return i
}

// reserveRows makes room for many rows at once, so that adding one seldom allocates.
func (s *shelves) reserveRows() {
	const rows, gapsEach = 128, 4
	s.rows, s.unused = slices.Grow(s.rows, rows), slices.Grow(s.unused, rows)
	for memory := range slices.Chunk(make(gaps, rows*gapsEach), gapsEach) {
		s.unused = append(s.unused, memory[:0])
	}
}

func (s *shelves) rowAt(y int) int {
	return sort.Search(len(s.rows), func(i int) bool { return s.rows[i].y >= y })
}

func (s *shelves) free(cell image.Rectangle) {
	i := s.rowAt(cell.Min.Y)
	r := &s.rows[i]
	s.taken -= cell.Dx() * r.height
	r.widest = max(r.widest, r.gaps.give(cell.Min.X, cell.Max.X))
	if r.widest == s.size.X {
		s.spare.give(r.y, r.y+r.height)
		s.unused = append(s.unused, r.gaps[:0])
		s.rows = slices.Delete(s.rows, i, i+1)
	}
}

func (s *shelves) grow(size image.Point) {
	if size.X > s.size.X {
		for i := range s.rows {
			r := &s.rows[i]
			r.widest = max(r.widest, r.gaps.give(s.size.X, size.X))
		}
	}
	if size.Y > s.size.Y {
		s.spare.give(s.size.Y, size.Y)
	}
	s.size = size
}

// gaps are the free stretches of a line, in order, no two touching.
type gaps []gap

type gap struct{ from, to int }

func (g gaps) widest() (width int) {
	for _, free := range g {
		width = max(width, free.to-free.from)
	}
	return width
}

// widestIfGrown is widest for the line lengthened from end to newEnd.
func (g gaps) widestIfGrown(end, newEnd int) int {
	if last := len(g) - 1; last >= 0 && g[last].to == end {
		end = g[last].from
	}
	return max(g.widest(), newEnd-end)
}

// take returns the start of a stretch cut from the narrowest gap that holds
// it. There must be one.
func (g *gaps) take(width int) int {
	best, left := -1, 0
	for i, free := range *g {
		if over := free.to - free.from - width; over >= 0 && (best < 0 || over < left) {
			best, left = i, over
		}
	}
	from := (*g)[best].from
	(*g)[best].from += width
	if left == 0 {
		*g = slices.Delete(*g, best, best+1)
	}
	return from
}

// give frees a stretch, and returns the width of the gap it is now part of.
func (g *gaps) give(from, to int) int {
	first := sort.Search(len(*g), func(i int) bool { return (*g)[i].to >= from })
	end := first
	for ; end < len(*g) && (*g)[end].from <= to; end++ {
		from, to = min(from, (*g)[end].from), max(to, (*g)[end].to)
	}
	*g = slices.Replace(*g, first, end, gap{from, to})
	return to - from
}
