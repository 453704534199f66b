package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

func newBuildCommand() *cobra.Command {
	var flags jobFlags
	cmd := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Build the project in DIR/" + build.ProjectFile,
		Long: `Build the project in DIR/` + build.ProjectFile + `, which "atlaspack init" writes.

With no DIR it takes the nearest project at or above the working folder.
A flag given here wins over the same key in the file; --exclude adds to it.`,
		Args: arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.run(cmd, loadProject(projectArgument(args)))
		},
	}
	flags.add(cmd, "`path` to use in place of the project's output")
	return cmd
}

// projectArgument is [folderArgument], with the nearest folder at or above the
// working one that has a project as its default.
func projectArgument(args []string) string {
	here, _ := filepath.Abs(".")
	for dir := "."; len(args) == 0; dir, here = filepath.Join(dir, ".."), filepath.Dir(here) {
		if _, err := build.FindProject(dir); err == nil {
			return dir
		}
		if here == filepath.Dir(here) {
			break
		}
	}
	return folderArgument(args)
}

func folderArgument(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}
