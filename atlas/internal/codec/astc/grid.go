package astc

import "sync"

// A Tap is how a texel's weight is mixed from the four grid points around it.
type Tap struct {
	// Points are indexes into the grid, which is in rows from the top.
	Points [4]uint8
	// Shares are in 16ths. A point with no share may be any point.
	Shares [4]uint8
}

// Taps returns a tap for each texel of a block whose grid has the given size.
func Taps(side, columns, rows int) []Tap { return allTaps()[side/2-2][columns-2][rows-2][:side*side] }

type tapTables [2][MaxSide - 1][MaxSide - 1][MaxTexels]Tap

var allTaps = sync.OnceValue(func() *tapTables {
	all := new(tapTables)
	for i, side := range [...]int{4, 6} {
		for columns := 2; columns <= side; columns++ {
			for rows := 2; rows <= side; rows++ {
				for texel := range side * side {
					all[i][columns-2][rows-2][texel] = newTap(side, columns, rows, texel)
				}
			}
		}
	}
	return all
})

func newTap(side, columns, rows, texel int) (t Tap) {
	// onGrid gives a texel's place along one axis of the grid, in 16ths.
	onGrid := func(at, points int) int { return ((1024+side/2)/(side-1)*at*(points-1) + 32) >> 6 }
	x, y := onGrid(texel%side, columns), onGrid(texel/side, rows)
	right, down := x&15, y&15
	both := (right*down + 8) >> 4
	for corner, share := range [4]int{16 - right - down + both, right - both, down - both, both} {
		if share > 0 {
			t.Points[corner], t.Shares[corner] = uint8(x>>4+corner%2+(y>>4+corner/2)*columns), uint8(share)
		}
	}
	return t
}

// Mix returns the texel's weight, given the grid's. All are from 0 to 64.
func (t *Tap) Mix(grid *[MaxWeights]uint8) uint8 {
	part := func(i int) uint { return uint(grid[t.Points[i]%MaxWeights]) * uint(t.Shares[i]) }
	return uint8((part(0) + part(1) + part(2) + part(3) + 8) >> 4)
}
