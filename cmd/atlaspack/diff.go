package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/store/update"
)

func newDiffCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what changed between two builds of bundles, and the download",
		Long: `Show what changed between two builds of bundles, and how much a player would download.

Each of OLD and NEW is an output folder, a manifest, or the URL of either. Only
the manifests are read.`,
		Example: "  atlaspack diff manifest-1.0.json build\n  atlaspack diff https://example.com/bundles build",
		Args:    arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			changes, err := update.Diff(cmd.Context(), args[0], args[1], nil)
			if err != nil {
				return err
			}
			return printResult(cmd, changes, cmd.OutOrStdout(), func(w io.Writer) { printChanges(w, changes) })
		},
	}
}

func printChanges(w io.Writer, c *update.Changes) {
	if c.Download.Files == 0 {
		fmt.Fprintln(w, "no changes")
		return
	}
	printTable(w, "BUNDLE\tCHANGE\tDOWNLOAD", len(c.Bundles), func(i int) string {
		b := c.Bundles[i]
		return fmt.Sprintf("%s\t%s\t%s", b.Name, b.Change, byteSize(b.Download.Bytes))
	})
	printTable(w, "SPRITE\tBUNDLE\tCHANGE", len(c.Sprites), func(i int) string {
		s := c.Sprites[i]
		if s.Was != "" {
			s.Change += " from " + shown(s.Was)
		}
		return fmt.Sprintf("%s\t%s\t%s", shown(s.Name), s.Bundle, s.Change)
	})
	fmt.Fprintf(w, "%s unchanged; a player downloads %s in %s, %.0f%% of the whole %s\n", count(c.Unchanged, "bundle"),
		byteSize(c.Download.Bytes), count(c.Download.Files, "file"), 100*float64(c.Download.Bytes)/float64(c.Total.Bytes), byteSize(c.Total.Bytes))
}
