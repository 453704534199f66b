package astcwrite

import (
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A finalist is a candidate that is being worked out in full.
type finalist struct {
	linefit.Layout
	mode    *mode
	formats [3]astc.Format
	ends    [3]rounded
	// weights are by plane. They are kept only for a grid that is not full, and
	// guessed says that they are a good start for the lines as they now run.
	weights [2]weights
	guessed bool
	err     float32
}

// stillClose is the most that a finalist's error can be, over the best, for it
// to be given another round.
const stillClose = 1.05

// refine works out the first of the candidates, as many as there are lanes for,
// and returns how many. It keeps the best block.
func (e *Encoder) refine(block *linefit.Block, candidates []candidate, rounds int) (taken int) {
	var (
		all       [linefit.Lanes]*finalist
		finalists = all[:0]
		lines     = &e.finals
	)
	lines.Reset(block)
	for ; taken < len(candidates) && candidates[taken].layout.Count <= lines.Room(); taken++ {
		c, f := &candidates[taken], &e.entrants[taken]
		f.Layout, f.mode, f.formats, f.guessed = c.layout.CopyTo(lines), c.mode, c.formats, false
		f.Brighten()
		for n := range f.Count {
			e.steps[f.First+n] = float32(f.mode.Range.Levels() - 1)
		}
		finalists = append(finalists, f)
	}
	lines.Weigh()
	e.placeTexels(finalists)
	for ; rounds > 0 && len(finalists) > 0; rounds-- {
		lines.Solve()
		for _, f := range finalists {
			e.roundEnds(f)
		}
		e.placeTexels(finalists)
		leader := finalists[0]
		for _, f := range finalists {
			if f.err < leader.err {
				leader = f
			}
		}
		if leader.err < e.bestError {
			e.keep(leader)
		}
		finalists = slices.DeleteFunc(finalists, func(f *finalist) bool { return f.err > stillClose*e.bestError })
	}
	return taken
}

// placeTexels finds each finalist's weights for its ends, and its error.
func (e *Encoder) placeTexels(finalists []*finalist) {
	lines := &e.finals
	lines.Project()
	lines.Round(&e.steps)
	for _, f := range finalists {
		g, scale := f.mode.grid, e.weightScales[f.mode.Range]
		if g.full {
			f.err = f.Sum(&lines.Error)
			continue
		}
		f.err = f.Sum(&lines.Off)
		for plane := range f.Planes() {
			var places [astc.MaxTexels]float32
			w := &f.weights[plane]
			f.Gather(plane, &e.plane)
			if !f.guessed {
				w.guess(g, &e.plane, scale)
			}
			w.improve(g, &e.plane, scale)
			f.err += w.spread(g, &e.plane, &places)
			f.Scatter(plane, &places)
		}
		f.guessed = true
	}
}

// keep makes a finalist the best block.
func (e *Encoder) keep(f *finalist) {
	b, g := &e.best, f.mode.grid
	e.bestError = f.err
	b.Mode, b.Subsets, b.Seed, b.OwnChannel = f.mode.Mode, f.Subsets(), f.Partition, f.OwnChannel
	values := b.Values[:]
	for s := range b.Subsets {
		ends := &f.ends[s]
		b.Formats[s] = ends.format
		values = values[copy(values, ends.stored[:ends.format.Values()]):]
	}
	for plane := range b.Mode.Planes {
		w := &f.weights[plane]
		if g.full {
			f.Gather(plane, &e.plane)
			for i := range g.points {
				w.set(i, e.weightScales[b.Mode.Range], e.plane[i].Ideal)
			}
		}
		for i, weight := range w.stored[:len(g.points)] {
			b.Weights[i*b.Mode.Planes+plane] = weight
		}
	}
}
