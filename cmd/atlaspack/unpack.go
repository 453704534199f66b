package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/interop/unpack"
	"github.com/atlaspack/atlaspack/cmd/atlaspack/internal/hostfs"
)

func newUnpackCommand() *cobra.Command {
	var dir string
	var options unpack.Options
	cmd := &cobra.Command{
		Use:   "unpack ATLAS -o DIR",
		Short: "Turn any atlas back into a folder of images",
		Long: `Write DIR/NAME.png for each sprite of an atlas, upright and at its source size.

Pivots, borders, boxes, IDs and animations go into meta files beside the
images, so that packing DIR gives them back. ATLAS is the metadata file, from
atlaspack or another tool; "atlaspack formats" shows what can be imported.`,
		Example: "  atlaspack unpack old/sheet.json -o art",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dir == "" {
				return usageError{errors.New("name the folder to write with -o DIR")}
			}
			a, err := readAtlas(args[0], interop.Import)
			if err != nil {
				return err
			}
			result, err := unpack.ToFolder(cmd.Context(), a.Atlas, dir, options)
			if err != nil {
				return err
			}
			noted := struct {
				*unpack.Result
				Notes []string `json:"notes,omitempty"`
			}{result, a.Notes}
			return printResult(cmd, noted, cmd.ErrOrStderr(), func(w io.Writer) {
				for _, note := range a.Notes {
					fmt.Fprintln(w, "note:", shown(note))
				}
				for _, r := range result.Renamed {
					fmt.Fprintf(w, "note: %q would not do as a file's name, so it is %s\n", r.Sprite, r.File)
				}
				if a.Scale != 1 {
					fmt.Fprintf(w, "note: the atlas has scale %v, and so have the images\n", a.Scale)
				}
				if len(a.Companions) > 0 {
					fmt.Fprintf(w, "note: pack the companion maps again with --companion %s\n", strings.Join(a.Companions, ","))
				}
				fmt.Fprintf(w, "Unpacked %s into %s (%s).\n", count(result.Sprites, "sprite"), dir, count(len(result.Files), "file"))
			})
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "the `folder` to write")
	cmd.Flags().BoolVar(&options.Force, "force", false, "replace files that exist")
	return cmd
}

// readAtlas calls read on a file system that holds the whole path as typed, so
// that errors show it and pages in a neighbouring folder are found.
func readAtlas[T any](path string, read func(fs.FS, string) (*T, error)) (*T, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; check the path", path, errors.Unwrap(err))
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name the atlas's metadata file, such as game.atlas.json", path)
	}
	a, err := read(hostfs.FS{}, filepath.ToSlash(path))
	if err != nil && build.IsArt(path) {
		if metadata := metadataBeside(path); metadata != "" {
			return nil, fmt.Errorf("%s is only a picture; name its metadata file, %s", path, metadata)
		}
	}
	return a, err
}

// metadataBeside returns a file that is named as the metadata of a page would be, or "".
func metadataBeside(page string) string {
	for _, format := range interop.Formats() {
		file, importable := format.Main(strings.TrimSuffix(page, filepath.Ext(page)))
		if _, err := os.Stat(file); importable && err == nil {
			return file
		}
	}
	return ""
}
