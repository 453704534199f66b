package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/store/update"
)

func newSyncCommand() *cobra.Command {
	var options update.Options
	cmd := &cobra.Command{
		Use:   "sync URL DIR",
		Short: "Update the bundles in DIR from a web server",
		Long: `Update the bundles in DIR from any static web server that has a build's output.

Only missing or damaged files are downloaded, and each is checked before the
manifest is replaced. If anything fails, DIR keeps the version it had.`,
		Example: "  atlaspack sync https://example.com/bundles assets",
		Args:    arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Timeout <= 0 {
				return usageError{errors.New("--timeout must be above 0, such as 30s")}
			}
			bar := newProgressBar(cmd.ErrOrStderr())
			options.Progress = func(done, total int64) { bar.update("Downloading", int(done>>10), int(total>>10)+1) }
			result, err := update.Sync(cmd.Context(), args[0], args[1], &options)
			bar.clear()
			if err != nil {
				return err
			}
			return printResult(cmd, result, cmd.ErrOrStderr(), func(w io.Writer) { printSync(w, args[1], result) })
		},
	}
	cmd.Flags().DurationVar(&options.Timeout, "timeout", update.DefaultTimeout, "give up on a server that sends nothing for this `time`")
	cmd.Flags().BoolVar(&options.AllowOlder, "allow-older", false, "install a version that is older than the installed one")
	return cmd
}

func printSync(w io.Writer, dir string, r update.Result) {
	if !r.Switched && r.Downloaded+r.Removed == 0 {
		fmt.Fprintln(w, dir, "is up to date")
		return
	}
	fmt.Fprintf(w, "updated %s: downloaded %s (%s), kept %d, removed %d\n", dir, count(r.Downloaded, "file"), byteSize(r.Bytes), r.Kept, r.Removed)
}
