package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/atlas/build"
)

func printNotes(w io.Writer, result *build.Result) {
	for _, note := range result.Notes {
		fmt.Fprintln(w, "note:", note)
	}
	printBundleNotes(w, result)
	if n := len(result.Unreadable); n > 0 {
		fmt.Fprintf(w, "note: passed over %s of art that atlaspack cannot read (%s); export such art as PNG\n", count(n, "file"), some(result.Unreadable))
	}
}

func printSummary(w io.Writer, result *build.Result, dryRun bool, took time.Duration) {
	written, gone := some(result.Written), some(result.Removed)
	if result.Manifests == nil {
		printAtlases(w, result)
	} else {
		printBundles(w, result)
		written, gone = count(len(result.Written), "file")+" for "+some(result.Manifests), count(len(result.Removed), "file")
	}
	wrote, removed := "wrote ", "removed "
	if dryRun {
		wrote, removed = "would write ", "would remove "
	}
	var changes []string
	if len(result.Written) > 0 {
		changes = append(changes, wrote+written)
	}
	if len(result.Removed) > 0 {
		changes = append(changes, removed+gone)
	}
	if result.UpToDate() {
		changes = []string{"up to date"}
	}
	fmt.Fprintf(w, "%s (%.2f s)\n", strings.Join(changes, "; "), took.Seconds())
}

func printAtlases(w io.Writer, result *build.Result) {
	for _, out := range result.Atlases {
		fmt.Fprintf(w, "%s: %s, %s, %s on %s (%s), %.1f%% used, %s\n", out.Name,
			count(out.Sprites, "sprite"), count(out.Duplicates, "duplicate"), count(out.Animations, "animation"),
			count(len(out.Pages), "page"), some(pageSizes(&out)), 100*out.Used, byteSize(out.Bytes))
	}
}

func pageSizes(out *build.Output) (sizes []string) {
	for _, size := range out.Pages {
		sizes = append(sizes, fmt.Sprintf("%d×%d", size[0], size[1]))
	}
	return sizes
}

// some lists the first few items and counts the rest.
func some(items []string) string {
	const most = 4
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
	}
	return strings.Join(items, ", ")
}
