package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a commented " + build.ProjectFile,
		Args:  arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := build.InitProject(folderArgument(args))
			if err != nil {
				return err
			}
			return printResult(cmd, map[string][]string{"written": {path}}, cmd.ErrOrStderr(), func(w io.Writer) {
				fmt.Fprintf(w, "Wrote %s. Check its source and output, then run \"atlaspack build\".\n", path)
			})
		},
	}
}
