// Package build packs folders of art into files on disk, as the atlaspack
// command does. It reads meta and project files, reuses the work of earlier
// builds, and leaves earlier output whole when it fails.
package build

import (
	"cmp"
	"context"
	"errors"
	"sync"
)

// A builder is the state of one run.
type builder struct {
	bundled bool // it renders one bundle of a project
	job     Job
	memory  *memory
	result  Result
	// dir is the output folder, and name the atlas's name within it.
	dir, name    string
	earlierPages func() []string
	releases     []release
	// passingNotes are about what this run wrote, and so are not remembered.
	passingNotes []string
	census       census
}

var errNoInputs = errors.New("there is nothing to pack; name a folder or some images")

func newBuilder(job Job) *builder {
	b := &builder{job: job, result: emptyResult()}
	b.dir, b.name = job.target()
	b.earlierPages = sync.OnceValue(b.sidecarPages)
	return b
}

// Run does a job. Its error names every file at fault.
func Run(ctx context.Context, job Job) (*Result, error) {
	if len(job.Inputs) == 0 {
		return nil, errNoInputs
	}
	r, err := newRecipe(job.Settings)
	if err != nil {
		return nil, err
	}
	b := newBuilder(job)
	b.memory, b.result.Notes = openMemory(&job, b.dir, b.name), append(b.result.Notes, r.notes...)
	if job.watcher != nil {
		go b.memory.work.Peek([16]byte{}) // something has changed, so read the cache during the scan
	}
	assets, scanErr := b.scan(ctx)
	var fingerprint [16]byte
	if scanErr == nil {
		fingerprint = b.fingerprint(assets, r)
	}
	if !job.Detail && job.Mode != InMemory {
		if last := b.memory.unchanged(ctx, b.withListing(fingerprint)); last != nil {
			return last, nil
		}
	}
	render, publish := b.renderAtlas, b.publish
	if len(job.Bundles) > 0 {
		render, publish = b.renderBundles, b.publishBundles
	}
	if err := render(ctx, assets, r, scanErr); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}

	var saving sync.WaitGroup
	saving.Go(b.memory.work.Save)
	defer saving.Wait()
	if job.Mode == InMemory {
		return &b.result, nil
	}
	if err := b.addDebugImages(ctx); err != nil {
		return nil, err
	}
	if err := publish(ctx, assets, r); err != nil {
		return nil, err
	}
	if job.Mode == Write || b.result.UpToDate() {
		b.memory.remember(b.withListing(fingerprint), &b.result)
	}
	b.result.Notes = append(b.result.Notes, b.passingNotes...)
	return &b.result, nil
}

// renderAtlas makes the files of a job without bundles. It reads the assets even
// after a failed scan, to report all faults at once.
func (b *builder) renderAtlas(ctx context.Context, assets []*asset, r *recipe, scanErr error) error {
	set, err := b.load(ctx, assets, r)
	if err = errors.Join(scanErr, err); err != nil {
		return err
	}
	b.result.Atlases, err = b.render(ctx, set, r, b.name)
	return err
}

// beginStage reports work whose steps cannot be counted.
func (b *builder) beginStage(stage string) {
	if b.job.Progress != nil {
		b.job.Progress(stage, 0, 0)
	}
}

// progress returns a function to call, from any goroutine, as each step of a stage ends.
func (b *builder) progress(stage string) func(total int) {
	if b.job.Progress == nil {
		return func(int) {}
	}
	var mu sync.Mutex
	done := 0
	return func(total int) {
		mu.Lock()
		defer mu.Unlock()
		done++
		b.job.Progress(stage, done, total)
	}
}
