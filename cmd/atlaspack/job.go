package main

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// jobFlags are the flags that pack and build share.
type jobFlags struct {
	settings build.Settings
	output   string
	check    bool
	watch    bool
}

func (f *jobFlags) add(cmd *cobra.Command, outputUsage string) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", outputUsage)
	addSettingsFlags(cmd, &f.settings)
	cmd.Flags().BoolVar(&f.check, "check", false, "write nothing, and exit 1 if the output is out of date")
	cmd.Flags().BoolVarP(&f.watch, "watch", "w", false, "keep running, and build again whenever a source changes")
}

// job returns what load gives, with the flags laid over it.
func (f *jobFlags) job(load func() (build.Job, error)) (build.Job, error) {
	job, err := load()
	if err != nil {
		return job, err
	}
	job.Override(f.settings)
	job.Output = cmp.Or(f.output, job.Output)
	if f.check {
		job.Mode = build.DryRun
	}
	if err := job.Validate(); err != nil {
		return job, usageError{err}
	}
	return job, nil
}

func (f *jobFlags) run(cmd *cobra.Command, load func() (build.Job, error)) error {
	job, err := f.job(load)
	if err != nil {
		return err
	}
	start := time.Now()
	bar := newProgressBar(cmd.ErrOrStderr())
	job.Progress = bar.update
	result, err := build.Run(cmd.Context(), job)
	bar.clear()
	if err != nil {
		return err
	}
	if err := f.report(cmd, result, time.Since(start)); err != nil {
		return err
	}
	if f.check && !result.UpToDate() {
		return errors.New("the output is out of date; run again without --check")
	}
	return nil
}

func (f *jobFlags) report(cmd *cobra.Command, result *build.Result, took time.Duration) error {
	printNotes(cmd.ErrOrStderr(), result)
	timed := struct {
		*build.Result
		UpToDate bool    `json:"up_to_date"`
		Seconds  float64 `json:"seconds"`
	}{result, result.UpToDate(), took.Seconds()}
	return printResult(cmd, timed, cmd.ErrOrStderr(), func(w io.Writer) { printSummary(w, result, f.check, took) })
}
