package main

import (
	"cmp"
	"errors"
	"io"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// The heap of a large job is mostly pixels, which cost the collector nothing to
// pass over, so it need not wait for as much garbage again.
const manySteps, frugalGC = 20_000, 15

// jobFlags are the flags that pack and build share.
type jobFlags struct {
	settings build.Settings
	output   string
	force    bool
	check    bool
	watch    bool
}

func (f *jobFlags) add(cmd *cobra.Command, outputUsage string) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", outputUsage)
	addSettingsFlags(cmd, &f.settings)
	cmd.Flags().BoolVar(&f.force, "force", false, "replace files that are not this atlas's, except sources")
	cmd.Flags().BoolVar(&f.check, "check", false, "write nothing, and exit 1 if the output is out of date")
	cmd.Flags().BoolVarP(&f.watch, "watch", "w", false, "keep running, and build again whenever a source changes")
}

// A loader returns a job, following the files that it reads it from. The
// watcher is nil for a single build.
type loader func(*build.Watcher) (build.Job, error)

func loadInputs(inputs []string) loader {
	return func(*build.Watcher) (build.Job, error) { return build.Job{Inputs: inputs}, nil }
}

func loadProject(path string) loader {
	return func(w *build.Watcher) (build.Job, error) { return build.FollowProject(path, w) }
}

type timedResult struct {
	*build.Result
	took time.Duration
}

// run builds once, or under --watch until it is interrupted.
func (f *jobFlags) run(cmd *cobra.Command, load loader) error {
	if f.watch {
		return f.runWatching(cmd, load)
	}
	result, err := f.build(cmd, nil, load)
	if err != nil {
		printFailure(cmd, err)
		return err
	}
	if err := f.report(cmd, result); err != nil {
		return err
	}
	if f.check && !result.UpToDate() {
		return errors.New("the output is out of date; run again without --check")
	}
	return nil
}

// build does the job that load gives, with the flags laid over it.
func (f *jobFlags) build(cmd *cobra.Command, w *build.Watcher, load loader) (timedResult, error) {
	start := time.Now()
	job, err := load(w)
	if err != nil {
		return timedResult{}, err
	}
	job.Flags, job.Force, job.Watcher = f.settings, f.force, w
	job.Output = cmp.Or(f.output, job.Output)
	if f.check {
		job.Mode = build.DryRun
	}
	if err := job.Validate(); err != nil {
		return timedResult{}, usageError{err}
	}
	bar := newProgressBar(cmd.ErrOrStderr())
	defer bar.clear()
	job.Progress = func(stage string, done, total int) {
		bar.update(stage, done, total)
		if done == manySteps && stage == "Reading" {
			debug.SetGCPercent(frugalGC)
		}
	}
	result, err := build.Run(cmd.Context(), job)
	return timedResult{result, time.Since(start)}, err
}

func (f *jobFlags) report(cmd *cobra.Command, r timedResult) error {
	result, took := r.Result, r.took
	printNotes(cmd.ErrOrStderr(), result)
	timed := struct {
		*build.Result
		Notes    []string `json:"notes"`
		UpToDate bool     `json:"up_to_date"`
		Seconds  float64  `json:"seconds"`
	}{result, linesOf(result.Notes), result.UpToDate(), took.Seconds()}
	return printResult(cmd, timed, cmd.ErrOrStderr(), func(w io.Writer) { printSummary(w, result, f.check, took) })
}
