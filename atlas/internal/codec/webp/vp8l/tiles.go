package vp8l

// The sides of the tiles that share a predictor and prefix codes, and the most
// for colour multipliers, as powers of two.
const (
	predictorTileBits = 3
	mostColorTileBits = 4
	groupTileBits     = 3

	predictorTileSide = 1 << predictorTileBits

	// rowUnit is the height of the largest tile, so that no tile lies in two strips.
	rowUnit = 1 << mostColorTileBits
)

// rows are a strip's pixels, which the transforms change in place.
type rows struct {
	// pix has one pixel, and then the row above the first, before the rows
	// themselves. They are what predictors read.
	pix           []uint32
	width, height int
	atTop         bool // of the picture
	// subtractsGreen says whether the picture has that transform.
	subtractsGreen bool
}

// start is the index of the first pixel of row y.
func (r *rows) start(y int) int { return 1 + (y+1)*r.width }

func (r *rows) all() []uint32 { return r.pix[r.start(0):] }

// subtractGreen takes green from red and blue, since the three mostly move
// together. It comes after prediction: a difference of two channels wraps
// around where they cross, and a mean of such neighbours is far from both.
func (r *rows) subtractGreen(residuals []uint32) {
	if r.subtractsGreen {
		decorrelate(residuals, residuals, multipliers{greenToRed: whole, greenToBlue: whole})
	}
}

// A chooser picks a predictor for each tile, and holds its scratch space.
type chooser struct {
	residuals []uint32
	costs     []uint32 // by predictor, then by tile of one row of them
}

// choose tries the predictors, but for black, on every tile.
func (c *chooser) choose(r *rows) []uint8 {
	across := tiles(r.width, predictorTileBits)
	c.residuals, c.costs = resize(c.residuals, r.width), resize(c.costs, predictorCount*across)
	chosen := make([]uint8, 0, across*tiles(r.height, predictorTileBits))
	for y := 0; y < r.height; y += predictorTileSide {
		clear(c.costs)
		// Much of a page is flat, where all predictors tie. Two tell where.
		c.try(r, y, 0, across, predictLeft, predictTop)
		flat := func(tile int) bool {
			return c.costs[int(predictLeft)*across+tile]|c.costs[int(predictTop)*across+tile] == 0
		}
		for from := 0; from < across; from++ {
			if flat(from) {
				continue
			}
			to := from + 1
			for to < across && (!flat(to) || to+1 < across && !flat(to+1)) {
				to++
			}
			c.try(r, y, from, to, predictTop+1, predictorCount-1)
			from = to
		}
		for tile := range across {
			chosen = append(chosen, c.cheapest(tile, across, chosen))
		}
	}
	return chosen
}

// try sets the costs of a range of predictors, for a range of the tiles that start at row y.
func (c *chooser) try(r *rows, y, from, to int, first, last predictor) {
	across, x := len(c.costs)/predictorCount, from*predictorTileSide
	residuals := c.residuals[x:min(to*predictorTileSide, r.width)]
	for row := y; row < min(y+predictorTileSide, r.height); row++ {
		for p := first; p <= last; p++ {
			p.subtract(residuals, r.pix, r.start(row)+x, r.width)
			r.subtractGreen(residuals)
			addCosts(c.costs[int(p)*across+from:], residuals)
		}
	}
}

// cheapest picks for the tile that follows those chosen. The choices are stored
// too, and equal art repeats its residuals only under equal predictors, so
// those of the tiles to the left and above have a head start.
func (c *chooser) cheapest(tile, across int, chosen []uint8) uint8 {
	toLeft, above := uint8(predictNearer), uint8(predictNearer)
	if len(chosen) > 0 {
		toLeft = chosen[len(chosen)-1]
	}
	if len(chosen) >= across {
		above = chosen[len(chosen)-across]
	}
	cost := func(p uint8) int { return int(c.costs[int(p)*across+tile]) }
	headStart := 12*costBit + cost(toLeft)/64
	best, least := toLeft, cost(toLeft)-headStart
	if least <= 0 {
		return best
	}
	if cost(above)-headStart < least {
		best, least = above, cost(above)-headStart
	}
	for p := uint8(predictLeft); p < predictorCount; p++ {
		if cost(p) < least {
			best, least = p, cost(p)
		}
	}
	return best
}

// subtract turns the rows into residuals, from the last up, since each row
// needs the one above as it was.
func (c *chooser) subtract(r *rows, predictors []uint8) {
	across := tiles(r.width, predictorTileBits)
	c.residuals = resize(c.residuals, r.width)
	for y := r.height - 1; y >= 0; y-- {
		at := r.start(y)
		// The format fixes the predictors of the picture's top row and left column.
		if y == 0 && r.atTop {
			predictLeft.subtract(c.residuals, r.pix, at, r.width)
			predictBlack.subtract(c.residuals[:1], r.pix, at, r.width)
		} else {
			c.subtractRow(r, at, predictors[y>>predictorTileBits*across:][:across])
			predictTop.subtract(c.residuals[:1], r.pix, at, r.width)
		}
		copy(r.pix[at:], c.residuals)
	}
}

func (c *chooser) subtractRow(r *rows, at int, predictors []uint8) {
	for from, to := 0, 1; from < len(predictors); from, to = to, to+1 {
		for to < len(predictors) && predictors[to] == predictors[from] {
			to++
		}
		x := from << predictorTileBits
		predictor(predictors[from]).subtract(c.residuals[x:min(to<<predictorTileBits, r.width)], r.pix, at+x, r.width)
	}
}
