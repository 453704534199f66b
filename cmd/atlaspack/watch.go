package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// runWatching builds again after each change, until it is interrupted.
func (f *jobFlags) runWatching(cmd *cobra.Command, load loader) error {
	if f.check {
		return usageError{errors.New("--check ends at once and --watch never does; give one of them")}
	}
	first, failing := true, false
	return keepBuilding(cmd, func(w *build.Watcher) (timedResult, error) {
		return f.build(cmd, w, load)
	}, func(r timedResult, err error) {
		switch {
		case err != nil:
			printFailure(cmd, err)
		case first || failing || !r.UpToDate():
			_ = f.report(cmd, r) // a closed pipe is no reason to stop building
		}
		if first {
			fmt.Fprintln(cmd.ErrOrStderr(), "Watching for changes. Press Ctrl-C to stop.")
		}
		first, failing = false, err != nil
	})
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
