package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// A loader returns a job, following the files that it reads it from.
type loader func(*build.Watcher) (build.Job, error)

type timedResult struct {
	*build.Result
	took time.Duration
}

// runWatching is run, again after each change until it is interrupted.
func (f *jobFlags) runWatching(cmd *cobra.Command, load loader) error {
	if f.check {
		return usageError{errors.New("--check ends at once and --watch never does; give one of them")}
	}
	first, failing := true, false
	return keepBuilding(cmd, func(w *build.Watcher) (timedResult, error) {
		return f.runFollowed(cmd, w, load)
	}, func(r timedResult, err error) {
		switch {
		case err != nil:
			_ = printResult(cmd, map[string]string{"error": err.Error()}, io.Discard, func(io.Writer) {})
		case first || failing || !r.UpToDate():
			_ = f.report(cmd, r.Result, r.took) // a closed pipe is no reason to stop building
		}
		if first {
			fmt.Fprintln(cmd.ErrOrStderr(), "Watching for changes. Press Ctrl-C to stop.")
		}
		first, failing = false, err != nil
	})
}

func (f *jobFlags) runFollowed(cmd *cobra.Command, w *build.Watcher, load loader) (timedResult, error) {
	start := time.Now()
	job, err := f.job(func() (build.Job, error) { return load(w) })
	if err != nil {
		return timedResult{}, err
	}
	bar := newProgressBar(cmd.ErrOrStderr())
	defer bar.clear()
	job.Progress = bar.update
	result, err := w.Run(cmd.Context(), job)
	return timedResult{result, time.Since(start)}, err
}

// keepBuilding is [build.Watch] for a command. It prints each failure and goes
// on, unless the first is a mistake in the command line, which no save can mend.
func keepBuilding[T any](cmd *cobra.Command, attempt func(*build.Watcher) (T, error), report func(T, error)) error {
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	var mistake error
	first := true
	err := build.Watch(ctx, func(w *build.Watcher) (T, error) {
		result, err := attempt(w)
		if first && errors.As(err, new(usageError)) {
			mistake = err
			stop()
		}
		first = false
		return result, err
	}, func(result T, err error) {
		if err != nil {
			printError(cmd.ErrOrStderr(), err)
		}
		report(result, err)
	})
	return errors.Join(mistake, err)
}
