package linefit

import "math/bits"

// A Plane is where each texel of a block would best lie on its line, and what is
// at stake if it does not; see [OnLine]. A layout has two if a channel has a line
// of its own, and otherwise one.
type Plane [MaxTexels]struct{ Ideal, Stake float32 }

// Gather fills p with one of the layout's planes.
func (y *Layout) Gather(plane int, p *Plane) {
	for subset := range y.Subsets() {
		y.Lines.gather(y.First+plane+subset, p, 0, 1)
	}
}

// GatherFromDark is [Layout.Gather] as it would be after [Layout.Brighten].
func (y *Layout) GatherFromDark(plane int, p *Plane) {
	for subset := range y.Subsets() {
		if lane := y.First + plane + subset; y.Lines.descends(lane) {
			y.Lines.gather(lane, p, 1, -1)
		} else {
			y.Lines.gather(lane, p, 0, 1)
		}
	}
}

func (l *Lines) gather(lane int, p *Plane, start, sign float32) {
	lane &= Lanes - 1
	for rest := l.Members(lane); rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		p[i].Ideal, p[i].Stake = start+Mul(sign, l.Texels[i].Ideal[lane]), l.Texels[i].Stake[lane]
	}
}

// Scatter gives the texels their places in one of the layout's planes.
func (y *Layout) Scatter(plane int, places *[MaxTexels]float32) {
	// A line takes no notice of the place of a texel that is not its member.
	for subset := range y.Subsets() {
		lane, texels := (y.First+plane+subset)&(Lanes-1), y.Lines.Texels[:len(y.Lines.block.Texels)]
		for i := range texels {
			texels[i].Place[lane] = places[i]
		}
	}
}

// AddRounding adds to each lane of costs the error of rounding the places of so
// many texels to that lane's number of steps. The places must be from 0 to 1.
func (p *Plane) AddRounding(costs *Vector, texels int, steps *Vector) {
	if useVectors {
		addRoundingVector(p, costs, texels, steps)
		return
	}
	for lane, n := range steps {
		var sum float32
		for _, texel := range p[:texels] {
			at := Mul(texel.Ideal, n)
			miss := at - nearest(at)
			sum += Mul(miss*miss, texel.Stake)
		}
		costs[lane] += sum / (n * n)
	}
}

// Bumps are patterns along a row or column of texels: by texel, and then by
// pattern. Each has a length of 1.
type Bumps [6]Vector

// AddCost adds to costs what it takes to rid a plane's rows, and then its
// columns, of each pattern. A pattern is shed most cheaply by moving the texels
// with the least at stake, so it counts by a harmonic mean of the stakes. Each of
// those is raised by a share of the mean, since one texel cannot give way to
// every pattern at once.
func (b *Bumps) AddCost(costs *[2]Vector, p *Plane, side int) {
	var give [MaxTexels]float32
	texels, stakes := p[:side*side], float32(1)
	for i := range texels {
		stakes += texels[i].Stake
	}
	floor := stakes / float32(4*len(texels))
	for i := range texels {
		give[i] = 1 / (texels[i].Stake + floor)
	}
	b.addLines(&costs[0], p, &give, side, 1, side)
	b.addLines(&costs[1], p, &give, side, side, 1)
}

// addLines does that for the lines whose texels are step apart, and which start
// lineStep apart.
func (b *Bumps) addLines(costs *Vector, p *Plane, give *[MaxTexels]float32, side, step, lineStep int) {
	if useVectors {
		addLinesVector(b, costs, p, give, side, step, lineStep)
		return
	}
	for line := range side {
		for lane := range costs {
			height, soft := float32(0), float32(tiny)
			for x := range side {
				i, shape := line*lineStep+x*step, b[x][lane]
				height, soft = height+Mul(shape, p[i].Ideal), soft+Mul(shape*shape, give[i])
			}
			costs[lane] += height * height / soft
		}
	}
}
