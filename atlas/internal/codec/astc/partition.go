package astc

// Seeds is how many partitions there are for each number of subsets.
const Seeds = 1024

// Partition returns the subset of each texel, in rows from the top. Each subset
// has a sawtooth ramp, whose slopes come from a hash of the seed, and a texel
// joins the subset whose ramp is highest there.
func Partition(side, subsets, seed int) (subset [MaxTexels]uint8) {
	if subsets == 1 {
		return subset
	}
	random := hash(uint32(seed + (subsets-1)*Seeds))
	shiftX, shiftY := 5, 5-seed>>1&1
	if subsets == 3 {
		shiftX = 6
	}
	if seed&1 == 1 {
		shiftX, shiftY = shiftY, shiftX
	}
	stride := uint32(1)
	if side*side < 31 {
		stride = 2
	}
	var highest [MaxTexels]uint32
	for s := range subsets {
		x, y := random>>(8*s)&15, random>>(8*s+4)&15
		slopeX, slopeY, start := x*x>>shiftX*stride, y*y>>shiftY*stride, random>>(14-4*s)
		for row := range side {
			for i, height := row*side, start; i < (row+1)*side; i, height = i+1, height+slopeX {
				// The subset rides in the low bits, where the first wins a tie.
				highest[i] = max(highest[i], height&63<<2|uint32(3-s))
			}
			start += slopeY
		}
	}
	for i := range side * side {
		subset[i] = uint8(3 - highest[i]&3)
	}
	return subset
}

func hash(p uint32) uint32 {
	p ^= p >> 15
	p -= p << 17
	p += p << 7
	p += p << 4
	p ^= p >> 5
	p += p << 16
	p ^= p >> 7
	p ^= p >> 3
	p ^= p << 6
	return p ^ p>>17
}
