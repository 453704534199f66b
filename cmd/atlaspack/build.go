package main

import (
	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

func newBuildCommand() *cobra.Command {
	var flags jobFlags
	cmd := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Build the project in DIR/" + build.ProjectFile,
		Long: `Build the project in DIR/` + build.ProjectFile + `, which "atlaspack init" writes.

A flag given here wins over the same key in the file; --exclude adds to it.`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd, loadProject(folderArgument(args)))
		},
	}
	flags.add(cmd, "`path` to use in place of the project's output")
	return cmd
}

func folderArgument(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}
