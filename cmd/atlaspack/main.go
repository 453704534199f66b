// Atlaspack merges small images into texture atlases.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// A usageError is a mistake in the command line, which exits 2.
type usageError struct{ error }

func main() {
	delayFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	code := run(ctx, fromDesktop(os.Args[1:]), os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "atlaspack",
		Short:         "Merge small images into texture atlases",
		Example:       "  atlaspack art -o out/game\n  atlaspack preview art",
		Version:       programVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().Bool("json", false, "print the result as JSON on standard output")
	root.AddCommand(newPackCommand(), newBuildCommand(), newInitCommand(), newIDsCommand())
	root.AddCommand(newFormatsCommand(), newUnpackCommand(), newInspectCommand())
	root.AddCommand(newPreviewCommand(), newDiffCommand(), newSyncCommand())
	return root
}

// arguments checks the number of a command's arguments, and shows its form if that is wrong.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; the form is \"atlaspack %s\"", cmd.Use)
		case len(args) > most:
			return fmt.Errorf("%q is one argument too many; the form is \"atlaspack %s\"", args[most], cmd.Use)
		}
		return nil
	}
}

// run executes a command line and returns its exit code.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRootCommand()
	// Cobra checks flags and arguments before it calls this.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		started = true
		if cmd.Name() == "preview" { // whose page imports one
			return nil
		}
		return refuseTPS(args)
	}
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetFlagErrorFunc(explainFlag)
	args = withDefaultCommand(root, args)
	root.SetArgs(args)
	cmd, err := root, checkDashes(root, args)
	if err == nil {
		cmd, err = root.ExecuteContextC(ctx)
	}
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	printError(stderr, err)
	if !started || errors.As(err, new(usageError)) {
		fmt.Fprintf(stderr, "Run \"%s --help\" for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}

func printError(w io.Writer, err error) {
	fmt.Fprintln(w, "atlaspack:", strings.NewReplacer("\n\n", "\n  ", "\n", "\n  ").Replace(strings.TrimSpace(err.Error())))
}

// withDefaultCommand puts "pack" before arguments that name no command, unless
// they start with what looks like a mistyped one.
func withDefaultCommand(root *cobra.Command, args []string) []string {
	args = append([]string{}, args...) // cobra takes nil for os.Args
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	first := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if cmd, _, _ := root.Find(args); cmd != root || first < 0 || strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return args
	}
	root.SuggestionsMinimumDistance = 2
	if _, err := os.Stat(args[0]); err != nil && len(args[0]) > 3 && first == 0 && len(root.SuggestionsFor(args[0])) > 0 {
		return args
	}
	return append([]string{"pack"}, args...)
}
