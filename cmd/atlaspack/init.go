package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

func newInitCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write a commented " + build.ProjectFile + ", or one from a TexturePacker project",
		Example: "  atlaspack init\n  atlaspack init --from game.tps",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if from != "" {
				return convertProject(cmd, from, folderArgument(args))
			}
			path, err := build.InitProject(folderArgument(args))
			if err != nil {
				return err
			}
			return printResult(cmd, map[string][]string{"written": {path}}, cmd.ErrOrStderr(), func(w io.Writer) {
				fmt.Fprintf(w, "Wrote %s. Check its source and output, then run \"%s\".\n", path, buildCommand(folderArgument(args)))
			})
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "a TexturePacker project to take the settings from, as `FILE.tps`")
	return cmd
}

func convertProject(cmd *cobra.Command, from, dir string) error {
	c, err := build.ConvertProject(from, dir)
	if err != nil {
		return err
	}
	result := map[string]any{"written": []string{c.Project}, "diagnostics": append([]build.Diagnostic{}, c.Lost...)}
	return printResult(cmd, result, cmd.ErrOrStderr(), func(w io.Writer) {
		for _, lost := range c.Lost {
			fmt.Fprintln(w, "not carried over:", shown(lost.Text))
		}
		command := buildCommand(dir)
		if c.Existing == "" {
			fmt.Fprintf(w, "Wrote %s. Run \"%s\".\n", c.Project, command)
		} else {
			fmt.Fprintf(w, "Wrote %s. Run \"%s --force\" once, to replace %s and its pages.\n", c.Project, command, c.Existing)
		}
	})
}

// buildCommand returns what the user types to build the project in dir.
func buildCommand(dir string) string {
	return strings.TrimSuffix("atlaspack build "+dir, " .")
}

// refuseTPS points to the command that converts a TexturePacker project. Among
// several inputs it is a stray, as a shell's * may bring.
func refuseTPS(args []string) error {
	isTPS := func(arg string) bool { return strings.EqualFold(filepath.Ext(arg), ".tps") }
	if len(args) == 0 || slices.ContainsFunc(args, func(arg string) bool { return !isTPS(arg) }) {
		return nil
	}
	return fmt.Errorf(`%s is a TexturePacker project; run "atlaspack init --from %[1]s" to make one of atlaspack's from it`, args[0])
}
