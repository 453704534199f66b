package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/cli/browser"
	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/cmd/atlaspack/internal/preview"
)

// The same port each time lets an open tab pick up the next run.
const defaultPreviewPort = 7420

type previewFlags struct {
	jobFlags
	port   uint16
	noOpen bool
}

func newPreviewCommand() *cobra.Command {
	var flags previewFlags
	cmd := &cobra.Command{
		Use:   "preview [INPUT... | PROJECT | ATLAS]",
		Short: "Show art, a project or an atlas in the browser, live",
		Long: `Show art, a project or an atlas in the browser, and follow it as it changes.

Sources are packed in memory with the flags of "atlaspack pack"; no atlas is
written. Dragging a pivot or a border saves it in the sprite's meta file. The
page is served to this computer only. The default is the current folder.`,
		Example: `  atlaspack preview art
  atlaspack preview                      # the project in this folder
  atlaspack preview out/game.atlas.json  # or another tool's atlas
  atlaspack preview build                # a folder of atlases or bundles`,
		RunE: flags.serve,
	}
	cmd.Flags().Uint16Var(&flags.port, "port", defaultPreviewPort, "`port` to serve on, or 0 for any; if the default is taken, another is used")
	cmd.Flags().BoolVar(&flags.noOpen, "no-open", false, "print the address without opening a browser")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "`path` that you pack to, for --keep-layout")
	addSettingsFlags(cmd, &flags.settings)
	_ = cmd.Flags().MarkHidden("debug-image") // nothing is written
	return cmd
}

func (f *previewFlags) serve(cmd *cobra.Command, args []string) error {
	source, err := f.sourceOf(cmd, args)
	if err != nil {
		return err
	}
	listener, err := f.listen(cmd)
	if err != nil {
		return err
	}
	page := preview.NewServer()
	server := &http.Server{Handler: page, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // until Close
	defer func() { _ = server.Close() }()
	if err := f.announce(cmd, "http://"+listener.Addr().String()+"/"); err != nil {
		return err
	}
	failing := false
	return keepBuilding(cmd, func(w *build.Watcher) (*preview.Build, error) {
		page.Building()
		return source(w)
	}, func(b *preview.Build, err error) {
		if err != nil {
			page.Fail(err)
		} else if page.Show(b); failing {
			fmt.Fprintln(cmd.ErrOrStderr(), "The build works again.")
		}
		failing = err != nil
	})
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

func (f *previewFlags) announce(cmd *cobra.Command, url string) error {
	if !f.noOpen {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		// Some openers return only when the browser closes. If there is none, the address is printed anyway.
		go func() { _ = browser.OpenURL(url) }()
	}
	return printResult(cmd, map[string]string{"url": url}, cmd.ErrOrStderr(), func(w io.Writer) {
		fmt.Fprintf(w, "The preview is at %s\nPress Ctrl-C to stop.\n", url)
	})
}
