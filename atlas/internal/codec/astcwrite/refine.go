package astcwrite

import (
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
)

// A finalist is a candidate that is being worked out in full.
type finalist struct {
	candidate
	linefit.Layout
	ends    [3]rounded
	weights [2]weights
	// err is with the weights as they stand, and out says that it is hopeless.
	err       float32
	out, warm bool
}

var K3, K9 float32 = 1.3, 1.1

// refine works out the first of the candidates, as many as there are lanes for,
// and returns how many. It keeps the best block.
func (e *Encoder) refine(block *linefit.Block, candidates []candidate) (taken int) {
	lines := &e.finals
	lines.Reset(block)
	for ; taken < len(candidates) && candidates[taken].layout.Count <= lines.Room(); taken++ {
		f := &e.finalist[taken]
		f.candidate, f.Layout, f.out, f.warm = candidates[taken], candidates[taken].layout.CopyTo(lines), false, false
		f.out = e.candidates.Errors[len(e.candidates.Items)-len(candidates)+taken] > K3*e.candidates.Errors[0]+1
		for lane := f.First; lane < f.First+f.Count; lane++ {
			if lines.Descends(lane) {
				lines.Reverse(lane)
			}
		}
	}
	finalists := e.finalist[:taken]
	lines.Weigh()
	lines.Project()
	e.placeTexels(finalists)
	for range e.rounds {
		lines.Solve()
		for i := range finalists {
			if f := &finalists[i]; !f.out {
				e.roundEnds(f)
			}
		}
		lines.Project()
		e.placeTexels(finalists)
		for i := range finalists {
			if f := &finalists[i]; !f.out && f.err < e.bestError {
				e.bestError = f.err
				f.store(&e.best)
			}
		}
		for i := range finalists {
			finalists[i].out = finalists[i].out || finalists[i].err > K9*e.bestError
		}
	}
	return taken
}

func (e *Encoder) placeTexels(finalists []finalist) {
	for i := range finalists {
		f := &finalists[i]
		if f.out {
			continue
		}
		f.err = f.Sum(&f.Lines.Off)
		for plane := range f.Planes() {
			e.plane.gather(&f.Layout, plane, 0)
			e.plane.fit(f.mode.grid, e.weightScales[f.mode.Range], &f.weights[plane], f.warm)
			f.err += e.plane.place(&f.Layout, plane, f.mode.grid, &f.weights[plane])
		}
		f.warm = true
	}
}

// store fills b with the finalist.
func (f *finalist) store(b *astc.Block) {
	b.Mode, b.Subsets, b.Seed, b.OwnChannel = f.mode.Mode, f.Subsets(), f.Partition, f.OwnChannel
	values := b.Values[:]
	for s := range b.Subsets {
		ends := &f.ends[s]
		b.Formats[s] = ends.format
		values = values[copy(values, ends.stored[:ends.format.Values()]):]
	}
	for plane := range b.Mode.Planes {
		for i, weight := range f.weights[plane].stored[:len(f.mode.grid.points)] {
			b.Weights[i*b.Mode.Planes+plane] = weight
		}
	}
}
