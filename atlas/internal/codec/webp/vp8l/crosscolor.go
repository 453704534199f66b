package vp8l

// multipliers say how much of one channel's residual, in 32nds, to take from
// another's. Shading moves all three together, in a ratio that depends on hue.
type multipliers struct{ greenToRed, greenToBlue, redToBlue int8 }

// whole is the multiplier that takes all of a channel.
const whole = 32

// commonMultipliers suit much art, and so are cheap to store. The second puts
// back the green that was subtracted, as where a glow fades in green alone.
var commonMultipliers = [...]multipliers{{}, {greenToRed: -whole, greenToBlue: -whole}}

func decorrelatePortable(out, residuals []uint32, m multipliers) {
	for i, argb := range residuals {
		r, g, b := signedChannels(argb)
		b -= int32(m.greenToBlue)*g>>5 + int32(m.redToBlue)*r>>5
		r -= int32(m.greenToRed) * g >> 5
		out[i] = argb&0xff00ff00 | uint32(uint8(r))<<16 | uint32(uint8(b))
	}
}

func signedChannels(argb uint32) (r, g, b int32) {
	return int32(int8(argb >> 16)), int32(int8(argb >> 8)), int32(int8(argb))
}

const mostColorTilePixels = 1 << (2 * mostColorTileBits)

// crossColor decorrelates each tile of residuals, and returns three bytes of
// multipliers for each. The steps are for [descend].
func crossColor(r *rows, tileBits uint, steps []int8) (chosen []uint8) {
	side := 1 << tileBits
	var previous multipliers
	var buffer [mostColorTilePixels]uint32
	for y := 0; y < r.height; y += side {
		for x := 0; x < r.width; x += side {
			width, height := min(side, r.width-x), min(side, r.height-y)
			tile := buffer[:width*height]
			for row := range height {
				copy(tile[row*width:][:width], r.pix[r.start(y+row)+x:])
			}
			m := chooseMultipliers(tile, previous, steps)
			decorrelate(tile, tile, m)
			for row := range height {
				copy(r.pix[r.start(y+row)+x:][:width], tile[row*width:])
			}
			chosen, previous = append(chosen, uint8(m.greenToRed), uint8(m.greenToBlue), uint8(m.redToBlue)), m
		}
	}
	return chosen
}

// chooseMultipliers takes the best of the last tile's, the common ones, and a
// fresh fit, which must also pay for being stored.
func chooseMultipliers(tile []uint32, previous multipliers, steps []int8) multipliers {
	const storing = 16 * costBit
	best, least := previous, costWith(tile, previous)
	if least <= storing {
		return best
	}
	for _, m := range commonMultipliers {
		if cost := costWith(tile, m) + storing/4; cost < least {
			best, least = m, cost
		}
	}
	fitted := fit(tile)
	if descend(tile, &fitted, steps)+storing < least {
		return fitted
	}
	return best
}

// descend moves each multiplier by each of the steps if that lowers the cost,
// which it returns. Residuals are small whole numbers, so a fit is only a guess.
func descend(tile []uint32, m *multipliers, steps []int8) int {
	cost := costWith(tile, *m)
	for _, step := range steps {
		for _, field := range [...]*int8{&m.greenToRed, &m.greenToBlue, &m.redToBlue} {
			for _, move := range [...]int8{step, -step} {
				*field += move
				if moved := costWith(tile, *m); moved < cost {
					cost = moved
					break
				}
				*field -= move
			}
		}
	}
	return cost
}

func costWith(tile []uint32, m multipliers) (cost int) {
	var out [mostColorTilePixels]uint32
	var sums [len(out) / costRun]uint32
	decorrelate(out[:], tile, m)
	addCosts(sums[:], out[:len(tile)])
	for _, sum := range sums {
		cost += int(sum)
	}
	return cost
}

// fitWeights fall with the size of a residual, so that edges, which are dear
// whatever is done, do not outvote the shading.
var fitWeights = func() (weights [3*128 + 1]int32) {
	for size := range weights {
		weights[size] = int32(1024 / (4 + size))
	}
	return weights
}()

// fit finds multipliers by weighted least squares, on a third of a large tile.
func fit(tile []uint32) multipliers {
	const caution = 512 // pulls the answer to none where there is little evidence
	var gg, gr, gb, rr, rb int32 = caution, 0, 0, caution, 0
	for i := 0; i < len(tile); i += 1 + len(tile)/128 {
		r, g, b := signedChannels(tile[i])
		weight := fitWeights[max(r, -r)+max(g, -g)+max(b, -b)]
		wg, wr := weight*g, weight*r
		gg, gr, gb, rr, rb = gg+wg*g, gr+wg*r, gb+wg*b, rr+wr*r, rb+wr*b
	}
	cross := func(a, b, c, d int32) int64 { return int64(a)*int64(b) - int64(c)*int64(d) }
	determinant := cross(gg, rr, gr, gr)
	return multipliers{
		greenToRed:  multiplier(int64(gr), int64(gg)),
		greenToBlue: multiplier(cross(gb, rr, rb, gr), determinant),
		redToBlue:   multiplier(cross(rb, gg, gb, gr), determinant),
	}
}

// multiplier rounds a fraction to an even number of 32nds, which are cheaper to store.
func multiplier(numerator, denominator int64) int8 {
	const most = 120
	shifted := (whole*numerator + (most+1)*denominator) / denominator
	return int8(min(max(shifted, 0), 2*most)&^1 - most)
}
