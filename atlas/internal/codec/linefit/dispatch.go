package linefit

// Weigh prepares lines that were added with their ends, in place of [Lines.Fit].
func (l *Lines) Weigh() { l.run(weighVector, (*Lines).weigh) }

// Project finds where each texel falls on each line. It sets Ideal, Stake and Off.
func (l *Lines) Project() { l.run(projectVector, (*Lines).project) }

// Round moves the texels to the nearest of steps+1 places. It sets Place and Error.
func (l *Lines) Round(steps *Vector) {
	if useVectors {
		roundVector(l, len(l.block.Texels), steps)
		return
	}
	for lane := range l.count {
		l.round(lane, steps[lane])
	}
}

// Solve finds the ends that best suit the texels' places. It sets Ends, from 0
// to 255, and the inertia.
func (l *Lines) Solve() { l.run(solveVector, (*Lines).solve) }

// run does a step for all the lanes at once if it can, and else for each in turn.
func (l *Lines) run(all func(*Lines, []Texel), one func(*Lines, int)) {
	if useVectors {
		all(l, l.block.Texels)
		return
	}
	for lane := range l.count {
		one(l, lane)
	}
}
