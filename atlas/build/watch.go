package build

import (
	"context"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/settings"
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
	formats := slices.Concat(j.Format, j.Flags.Format)
	for _, bundle := range j.Bundles {
		formats = append(formats, bundle.Format...)
	}
	for _, format := range formats {
		if settings.IsTemplate(format) {
			j.Watcher.Follow(format)
		}
	}
}
