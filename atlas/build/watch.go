package build

import (
	"context"

	"github.com/atlaspack/atlaspack/atlas/internal/watch"
)

// A Watcher learns what a build reads, so that [Watch] knows when to repeat
// it. Give it to the job, and have its Follow method follow any other file.
type Watcher = watch.Watcher

// Watch calls build and then report, at once and again whenever something
// changes that build read through its [Watcher]. A failure is reported like
// any result, unless more changes follow so soon that it was probably caused
// by a half-written file.
//
// Watch returns nil when ctx is done, or an error if the system cannot watch
// the files.
func Watch[T any](ctx context.Context, build func(*Watcher) (T, error), report func(T, error)) error {
	return watch.Loop(ctx, watch.Usual, build, report)
}

func (j *Job) followTemplates() {
	for _, path := range j.templates() {
		j.Watcher.Follow(path)
	}
}
