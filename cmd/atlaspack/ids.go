package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

func newIDsCommand() *cobra.Command {
	var flags build.Settings
	cmd := &cobra.Command{
		Use:   "ids [DIR]",
		Short: "Give each image a stable ID in its meta file",
		Long: `Give each image in DIR a stable ID in its meta file, such as hero.png.toml.

IDs and settings that are already there stay. Move or rename a meta file with
its image, and games still find the sprite by its ID. If DIR holds a project,
the project's sources get the IDs.`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			job, err := sourcesIn(folderArgument(args))
			if err != nil {
				return err
			}
			job.Override(flags)
			result, err := build.AssignIDs(cmd.Context(), job)
			if err != nil {
				return err
			}
			return printResult(cmd, result, cmd.ErrOrStderr(), func(w io.Writer) {
				printNotes(w, result)
				fmt.Fprintf(w, "Gave %s an ID.\n", count(len(result.Written), "image"))
			})
		},
	}
	cmd.Flags().StringArrayVar(&flags.Exclude, "exclude", nil, "pass over files and folders that match a `glob`; may be repeated")
	cmd.Flags().StringSliceVar(&flags.Companion, "companion", nil, "`suffixes` of companion maps, which need no ID")
	return cmd
}

// sourcesIn returns the project in a folder, or else a job of the path itself.
func sourcesIn(path string) (build.Job, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if _, err := build.FindProject(path); !errors.Is(err, fs.ErrNotExist) {
			return build.LoadProject(path)
		}
	}
	return build.Job{Inputs: []string{path}}, nil
}
