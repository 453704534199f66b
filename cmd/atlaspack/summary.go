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
	if n := len(result.Unreadable); n > 0 {
		fmt.Fprintf(w, "note: passed over %s of art that atlaspack cannot read (%s); export such art as PNG\n", count(n, "file"), some(result.Unreadable))
	}
}

func printSummary(w io.Writer, result *build.Result, dryRun bool, took time.Duration) {
	for _, out := range result.Atlases {
		var pages []string
		for _, size := range out.Pages {
			pages = append(pages, fmt.Sprintf("%d×%d", size[0], size[1]))
		}
		fmt.Fprintf(w, "%s: %s, %s, %s on %s (%s), %.1f%% used, %s\n", out.Name,
			count(out.Sprites, "sprite"), count(out.Duplicates, "duplicate"), count(out.Animations, "animation"),
			count(len(pages), "page"), some(pages), 100*out.Used, byteSize(out.Bytes))
	}
	wrote, removed := "wrote ", "removed "
	if dryRun {
		wrote, removed = "would write ", "would remove "
	}
	var changes []string
	if len(result.Written) > 0 {
		changes = append(changes, wrote+some(result.Written))
	}
	if len(result.Removed) > 0 {
		changes = append(changes, removed+some(result.Removed))
	}
	if result.UpToDate() {
		changes = []string{"up to date"}
	}
	fmt.Fprintf(w, "%s (%.2f s)\n", strings.Join(changes, "; "), took.Seconds())
}

// some lists the first few items and counts the rest.
func some(items []string) string {
	const most = 4
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most-1], ", "), len(items)-most+1)
	}
	return strings.Join(items, ", ")
}
