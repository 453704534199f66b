package linefit

import (
	"iter"
	"math/bits"
)

// tiny stands in for a divisor of 0.
const tiny = 1e-12

// each yields the members of a line: their values, and how they lie on it.
func (l *Lines) each(lane int) iter.Seq2[*[4]float32, *OnLine] {
	return func(yield func(*[4]float32, *OnLine) bool) {
		for rest := l.Members(lane); rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			if !yield(&l.block.Texels[i].Value, &l.Texels[i]) {
				return
			}
		}
	}
}

// covered returns 1 for each channel that a line covers, and 0 for the others.
func (l *Lines) covered(lane int) (factors [4]float32) {
	for c := range factors {
		factors[c] = float32(l.covers[c][lane] & 1)
	}
	return factors
}

// weigh gives each line the weights of its members, and sums them.
func (l *Lines) weigh(lane int) {
	for i := range l.block.Texels {
		on, texel, member := &l.Texels[i], &l.block.Texels[i], float32(l.Members(lane)>>i&1)
		on.weights[0][lane] = texel.ColorWeight * member
		on.weights[1][lane] = texel.AlphaWeight * member * float32(l.covers[Alpha][lane]&1)
		on.Stake[lane] = 0
	}
	var color, alpha, r, g, b, a float32
	for v, on := range l.each(lane) {
		wc, wa := on.weights[0][lane], on.weights[1][lane]
		color, alpha = color+wc, alpha+wa
		r, g, b, a = r+Mul(v[0], wc), g+Mul(v[1], wc), b+Mul(v[2], wc), a+Mul(v[Alpha], wa)
	}
	l.weightSums[0][lane], l.weightSums[1][lane] = color, alpha
	for c, sum := range [4]float32{r, g, b, a} {
		l.valueSums[c][lane] = sum * l.covered(lane)[c]
	}
}

// aim makes a first guess: a line from the mean to the texel farthest from it.
func (l *Lines) aim(lane int) {
	var mean [4]float32
	for c := range mean {
		mean[c] = l.valueSums[c][lane] / max(l.weightSums[c/Alpha][lane], tiny)
	}
	use, farthest, most := l.covered(lane), &mean, float32(0)
	for v, on := range l.each(lane) {
		r, g, b, a := Mul(v[0], use[0])-mean[0], Mul(v[1], use[1])-mean[1], Mul(v[2], use[2])-mean[2], v[Alpha]-mean[Alpha]
		distance := Mul(Mul(r, r)+Mul(g, g)+Mul(b, b), on.weights[0][lane]) + Mul(a*a, on.weights[1][lane])
		if distance > most {
			farthest, most = v, distance
		}
	}
	for c := range mean {
		l.Ends[0][c][lane], l.Ends[1][c][lane] = mean[c], farthest[c]*use[c]
	}
}

// project sets each member's Ideal and Stake, and the line's Off.
func (l *Lines) project(lane int) {
	var from, along [4]float32
	for c := range from {
		from[c], along[c] = l.Ends[0][c][lane], l.Ends[1][c][lane]-l.Ends[0][c][lane]
	}
	colorLength := Mul(along[0], along[0]) + Mul(along[1], along[1]) + Mul(along[2], along[2])
	alphaLength := along[Alpha] * along[Alpha]
	use, off := l.covered(lane), float32(0)
	for v, on := range l.each(lane) {
		wc, wa := on.weights[0][lane], on.weights[1][lane]
		r, g, b, a := Mul(v[0], use[0])-from[0], Mul(v[1], use[1])-from[1], Mul(v[2], use[2])-from[2], v[Alpha]-from[Alpha]
		dot := Mul(Mul(r, along[0])+Mul(g, along[1])+Mul(b, along[2]), wc) + Mul(a*wa, along[Alpha])
		square := Mul(Mul(r, r)+Mul(g, g)+Mul(b, b), wc) + Mul(a*wa, a)
		stake := Mul(colorLength, wc) + Mul(alphaLength, wa)
		ideal := dot / max(stake, tiny)
		on.Ideal[lane], on.Stake[lane] = ideal, stake
		off += square - Mul(ideal, dot)
	}
	l.Off[lane] = off
}

const (
	// A texel whose stake is under this share of the greatest pulls an end
	// only part of the way out to it.
	fullSay = 1.0 / 32
	// shortest is the least share of its length that stretching leaves a line.
	shortest = 1.0 / 1024
)

// stretch slides a line's ends along it to its outermost members.
func (l *Lines) stretch(lane int) {
	var stakes, moment, greatest float32
	for _, on := range l.each(lane) {
		stake := on.Stake[lane]
		stakes, moment, greatest = stakes+stake, moment+Mul(stake, on.Ideal[lane]), max(greatest, stake)
	}
	mean, perStake := moment/max(stakes, tiny), 1/max(greatest*fullSay, tiny)
	var low, high float32
	for _, on := range l.each(lane) {
		pull := Mul(on.Ideal[lane]-mean, min(on.Stake[lane]*perStake, 1))
		low, high = min(low, pull), max(high, pull)
	}
	start, length := mean+low, max(high-low, shortest)
	shrink, growth := 1/length, length*length
	l.Stakes[lane] = stakes * growth
	for _, on := range l.each(lane) {
		on.Ideal[lane], on.Stake[lane] = (on.Ideal[lane]-start)*shrink, on.Stake[lane]*growth
	}
	for c := range 4 {
		along := l.Ends[1][c][lane] - l.Ends[0][c][lane]
		l.Ends[0][c][lane] += Mul(along, start)
		l.Ends[1][c][lane] = l.Ends[0][c][lane] + Mul(along, length)
	}
}

// nearest rounds a small number, by adding one so large that no fraction is left.
func nearest(v float32) float32 {
	const large = 3 << 22
	return float32(float32(v)+large) - large
}

// round sets each member's Place, and the line's Error. Both formats count
// places in 64ths, so the steps are not quite even.
func (l *Lines) round(lane int, steps float32) {
	step, sum := 64/steps, l.Off[lane]
	for _, on := range l.each(lane) {
		place := Mul(nearest(nearest(min(max(on.Ideal[lane], 0), 1)*steps)*step), 1.0/64)
		miss := place - on.Ideal[lane]
		on.Place[lane], sum = place, sum+Mul(miss*miss, on.Stake[lane])
	}
	l.Error[lane] = sum
}

// leastSpread keeps a line level when all its texels have nearly one place.
const leastSpread = 1.0 / 8192

// solve finds a line's ends from its members' places: a weighted linear
// regression for each channel.
func (l *Lines) solve(lane int) {
	var colorPlaces, colorSquares, alphaPlaces, alphaSquares, r, g, b, a float32
	for v, on := range l.each(lane) {
		place := on.Place[lane]
		wc, wa := Mul(place, on.weights[0][lane]), Mul(place, on.weights[1][lane])
		colorPlaces, colorSquares = colorPlaces+wc, colorSquares+Mul(wc, place)
		alphaPlaces, alphaSquares = alphaPlaces+wa, alphaSquares+Mul(wa, place)
		r, g, b, a = r+Mul(v[0], wc), g+Mul(v[1], wc), b+Mul(v[2], wc), a+Mul(v[Alpha], wa)
	}
	use := l.covered(lane)
	l.regress(lane, 0, colorPlaces, colorSquares, r*use[0], g*use[1], b*use[2])
	l.regress(lane, Alpha, alphaPlaces, alphaSquares, a)
}

// regress solves channels that share their weights, from the given one on. It
// takes the weighted sums of the places, of their squares, and of their
// products with each channel's values.
func (l *Lines) regress(lane, channel int, places, squares float32, products ...float32) {
	weight := l.weightSums[channel/Alpha][lane]
	both := places - squares
	first := weight - places - both
	inertia := &l.inertia[channel/Alpha]
	inertia[0][lane], inertia[1][lane], inertia[2][lane] = first, both, squares

	weight = max(weight, tiny)
	perWeight, floor := 1/weight, weight*leastSpread
	meanPlace := places * perWeight
	perSpread := 1 / max(squares-Mul(places, meanPlace), floor)
	firstYield, secondYield := both/max(first, floor), both/max(squares, floor)
	for i, product := range products {
		sum := l.valueSums[channel+i][lane]
		slope := Mul(product-Mul(sum, meanPlace), perSpread)
		from := Mul(sum, perWeight) - Mul(slope, meanPlace)
		to := from + slope
		// Where one end cannot go as far as it should, the other makes up for it.
		l.Ends[0][channel+i][lane] = inRange(from + Mul(to-inRange(to), firstYield))
		l.Ends[1][channel+i][lane] = inRange(to + Mul(from-inRange(from), secondYield))
	}
}

func inRange(v float32) float32 { return min(max(v, 0), 255) }
