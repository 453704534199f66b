package vp8

// A block is 4×4 samples of one plane, in reading order.
type block [16]uint8

// coefficients are a block's frequencies, also in reading order, at twice the
// scale of an orthonormal transform.
type coefficients [16]int16

// The heights of the DCT's waves, times 2^13 × √2.
const even, large, small = 5793, 7568, 3135

// forwardDCTPortable transforms what the guess misses of the target. Each pass
// does the rows and leaves them as columns; the first keeps three more bits.
func forwardDCTPortable(out *coefficients, target, guess *block) {
	var across coefficients
	for i := range out {
		out[i] = int16(target[i]) - int16(guess[i])
	}
	transformRows(&across, out, 10)
	transformRows(out, &across, 16)
}

func transformRows(out, in *coefficients, shift uint) {
	half := int32(1) << (shift - 1)
	for row := range 4 {
		a, b, c, d := int32(in[4*row]), int32(in[4*row+1]), int32(in[4*row+2]), int32(in[4*row+3])
		out[row] = int16((even*(a+b+c+d) + half) >> shift)
		out[4+row] = int16((large*(a-d) + small*(b-c) + half) >> shift)
		out[8+row] = int16((even*(a-b-c+d) + half) >> shift)
		out[12+row] = int16((small*(a-d) - large*(b-c) + half) >> shift)
	}
}

// inverseDCTPortable adds the coefficients' waves to the guess, exactly as a decoder does.
func inverseDCTPortable(out, guess *block, in *coefficients) {
	var down [4][4]int32
	for x := range 4 {
		down[0][x], down[1][x], down[2][x], down[3][x] = inverseWaves(int32(in[x]), int32(in[4+x]), int32(in[8+x]), int32(in[12+x]))
	}
	for y, row := range &down {
		a, b, c, d := inverseWaves(row[0]+4, row[1], row[2], row[3])
		for x, v := range [...]int32{a, b, c, d} {
			out[4*y+x] = clampByte(int32(guess[4*y+x]) + v>>3)
		}
	}
}

func inverseWaves(k0, k1, k2, k3 int32) (a, b, c, d int32) {
	const cos, sin = 20091, 35468 // √2 cos(π/8) less one, and √2 sin(π/8), times 2^16
	outer, inner := k1+k1*cos>>16+k3*sin>>16, k1*sin>>16-k3-k3*cos>>16
	return k0 + k2 + outer, k0 - k2 + inner, k0 - k2 - inner, k0 + k2 - outer
}

func clampByte(v int32) uint8 { return uint8(min(max(v, 0), 255)) }

// walsh is the Walsh-Hadamard transform, which is its own inverse but for
// scale. It adds round to each result, and shifts it down.
func walsh(in *coefficients, round int32, shift uint) (out coefficients) {
	butterfly := func(a, b, c, d int32) (int32, int32, int32, int32) {
		return a + b + c + d, a + b - c - d, a - b - c + d, a - b + c - d
	}
	var down [4][4]int32
	for x := range 4 {
		down[0][x], down[1][x], down[2][x], down[3][x] = butterfly(int32(in[x]), int32(in[4+x]), int32(in[8+x]), int32(in[12+x]))
	}
	for y, row := range &down {
		a, b, c, d := butterfly(row[0]+round, row[1], row[2], row[3])
		out[4*y], out[4*y+1], out[4*y+2], out[4*y+3] = int16(a>>shift), int16(b>>shift), int16(c>>shift), int16(d>>shift)
	}
	return out
}

func forwardWalsh(dcs *coefficients) coefficients { return walsh(dcs, 0, 1) }
func inverseWalsh(in *coefficients) coefficients  { return walsh(in, 3, 3) }

// fullWeight is the weight of a sample whose whole error is seen.
const fullWeight = 128

// distortionsPortable sets, for each of got, the sum of the squares of its
// weighted errors. An error of 1 at full weight counts 256.
func distortionsPortable(sums []int32, got []block, want, weights *block) {
	for n := range got {
		var sum int32
		for i, sample := range &got[n] {
			d := (int32(sample) - int32(want[i])) * int32(weights[i]) >> 3
			sum += d * d
		}
		sums[n] = sum
	}
}
