package importer

import (
	"runtime"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

const (
	// Less than smallBytes is not worth waiting for, on any number of cores.
	smallBytes = 1 << 20
	// leastBudget lets two pictures of 4096×4096 be decoded together.
	leastBudget = 128 << 20
	// A worker keeps buffers up to this size for its next asset.
	mostIdleBytes = 8 << 20
)

// A budget bounds one kind of memory that the workers hold between them, so
// that many cores do not each hold a huge image. It grows with the distinct
// pixels, which the build must hold anyway.
type budget struct {
	mu         sync.Mutex
	freed      *sync.Cond
	held, kept int64
}

// A claim is one worker's part of a budget. It is zero between assets.
type claim int64

// take adds to a claim. Only the first of an asset's waits, so no two workers
// can wait for each other.
func (b *budget) take(c *claim, bytes int64) {
	if bytes < smallBytes {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.freed == nil {
		b.freed = sync.NewCond(&b.mu)
	}
	for *c == 0 && b.held > 0 && b.held+bytes > max(leastBudget, b.kept/2) {
		b.freed.Wait()
	}
	more := max(bytes-int64(*c), 0)
	b.held, *c = b.held+more, *c+claim(more)
}

// release ends a claim, whose asset has added so much to the distinct pixels.
func (b *budget) release(c *claim, kept int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.held, b.kept, *c = b.held-int64(*c), b.kept+kept, 0
	if b.freed != nil {
		b.freed.Broadcast()
	}
}

// memory is what the workers of one build share.
type memory struct {
	// A worker claims from files before pixels.
	files, pixels budget
	distinct      pack.Distinct
}

// begin readies a worker for an asset. The function that it returns must be
// called when the asset is done.
func (w *worker) begin(shared *memory, a *scan.Asset) (end func()) {
	var files, pixels claim
	var size int64
	for f := range a.Files() {
		size += f.State.Size
	}
	shared.files.take(&files, size)
	w.distinct, w.kept = &shared.distinct, 0
	w.image.decoder.Admit = func(bytes int64) { shared.pixels.take(&pixels, bytes*int64(1+len(a.Companions))) }
	return func() {
		kept := w.kept
		if files+pixels > mostIdleBytes {
			*w = worker{}
		}
		// Left to itself, the collector would wait for as much garbage again.
		if int64(files+pixels)-kept > leastBudget/4 {
			runtime.GC()
		}
		shared.pixels.release(&pixels, kept)
		shared.files.release(&files, kept)
	}
}
