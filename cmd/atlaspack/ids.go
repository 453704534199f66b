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
			job.Flags = flags
			result, err := build.AssignIDs(cmd.Context(), job)
			if err != nil {
				return err
			}
			withNotes := struct {
				*build.Result
				Notes []string `json:"notes"`
			}{result, linesOf(result.Notes)}
			return printResult(cmd, withNotes, cmd.ErrOrStderr(), func(w io.Writer) {
				printNotes(w, result)
				fmt.Fprintf(w, "Gave %s an ID.\n", count(len(result.Written), "image"))
			})
		},
	}
	addSettingsFlags(cmd, &flags, "exclude", "companion")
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
