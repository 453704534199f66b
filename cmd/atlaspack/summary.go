package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// notesOf returns all that a result has to tell.
func notesOf(result *build.Result) []build.Diagnostic {
	notes := slices.Concat(result.Notes, bundleNotes(result))
	if n := len(result.Unreadable); n > 0 {
		notes = append(notes, notef("passed over %s of art that atlaspack cannot read (%s); export such art as PNG", count(n, "file"), some(result.Unreadable)))
	}
	return notes
}

func notef(format string, args ...any) build.Diagnostic {
	return build.Diagnostic{Text: fmt.Sprintf(format, args...)}
}

func linesOf(notes []build.Diagnostic) []string {
	lines := make([]string, len(notes))
	for i, note := range notes {
		lines[i] = note.String()
	}
	return lines
}

func printNotes(w io.Writer, result *build.Result) {
	for _, note := range notesOf(result) {
		fmt.Fprintln(w, "note:", note)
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
		printTextures(w, out)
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
