package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/cli/browser"
	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/cmd/atlaspack/internal/preview"
)

// The same port each time suits an SSH tunnel, and keeps what the browser remembers.
const defaultPreviewPort = 7420

type previewFlags struct {
	jobFlags
	port   uint16
	noOpen bool
	choose bool
}

func newPreviewCommand() *cobra.Command {
	var flags previewFlags
	cmd := &cobra.Command{
		Use:   "preview [INPUT... | PROJECT | ATLAS]",
		Short: "See, edit and publish an atlas in the browser",
		Long: `Show art, a project or an atlas in the browser, and follow it as it changes.

Edits are saved in meta files and settings in atlaspack.toml, and Publish writes
what "atlaspack build" would. The page is served to this computer only, at an
address that holds a secret. The default is the current folder.`,
		Example: `  atlaspack preview art
  atlaspack preview                      # the project in this folder
  atlaspack preview out/game.atlas.json  # or another tool's atlas
  atlaspack preview build                # a folder of atlases or bundles`,
		RunE: flags.serve,
	}
	cmd.Flags().Uint16Var(&flags.port, "port", defaultPreviewPort, "`port` to serve on, or 0 for any; if the default is taken, another is used")
	cmd.Flags().BoolVar(&flags.noOpen, "no-open", false, "print the address without opening a browser")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "`path` to publish to, without an extension")
	cmd.Flags().BoolVar(&flags.choose, "choose", false, "with no input and no project here, ask for a folder")
	addSettingsFlags(cmd, &flags.settings)
	return cmd
}

func (f *previewFlags) serve(cmd *cobra.Command, args []string) error {
	if err := (&build.Job{Flags: f.settings}).Validate(); err != nil {
		return usageError{err}
	}
	failing := false
	page := preview.NewServer(preview.Options{Flags: f.settings, Output: f.output, Notes: notesOf, Report: func(err error) {
		if err != nil {
			printError(cmd.ErrOrStderr(), err)
		} else if failing {
			fmt.Fprintln(cmd.ErrOrStderr(), "The build works again.")
		}
		failing = err != nil
	}})
	if _, err := build.FindProject("."); len(args) == 0 && (!f.choose || err == nil) {
		args = []string{"."}
	}
	if err := page.Open(args); err != nil {
		return err
	}
	listener, err := f.listen(cmd)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: page, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // until Close
	defer func() { _ = server.Close() }()
	if err := f.announce(cmd, "http://"+listener.Addr().String(), page); err != nil {
		return err
	}
	return page.Run(cmd.Context())
}

// fromDesktop makes a double-click on the program, or a drop of files on it,
// open the preview. Only Windows starts a program in that way.
func fromDesktop(args []string) []string {
	cobra.MousetrapHelpText = "" // which would say to open cmd.exe instead
	if !mousetrap.StartedByExplorer() {
		return args
	}
	return dropped(args)
}

// dropped returns the command line for a drop of files. Anything else, such as
// the arguments of a shortcut, stays as it is.
func dropped(args []string) []string {
	if slices.ContainsFunc(args, func(arg string) bool { return !filepath.IsAbs(arg) }) {
		return args
	}
	return append([]string{"preview", "--choose"}, args...)
}

func (f *previewFlags) listen(cmd *cobra.Command) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(f.port)))
	if err != nil && !cmd.Flags().Changed("port") {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot serve the preview: %w; choose another --port", err)
	}
	return listener, nil
}

func (f *previewFlags) announce(cmd *cobra.Command, origin string, page *preview.Server) error {
	url := origin + page.Path()
	if !f.noOpen {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		entrance := origin + page.OneTimePath() // other users may see a browser's command line
		// Some openers return only when the browser closes. If there is none, the address is printed anyway.
		go func() { _ = browser.OpenURL(entrance) }()
	}
	return printResult(cmd, map[string]string{"url": url}, cmd.ErrOrStderr(), func(w io.Writer) {
		fmt.Fprintf(w, "The preview is at %s\nKeep this window open while you work. Press Ctrl-C to stop.\n", url)
	})
}
