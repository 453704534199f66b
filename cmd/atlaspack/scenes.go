package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// mostRows keeps a table from flooding the terminal; --json has all.
const mostRows = 250

// printBundles describes a build with bundles: each atlas, then each scene.
func printBundles(w io.Writer, result *build.Result) {
	written := map[string]bool{}
	for _, path := range result.Written {
		written[path] = true
	}
	printTable(w, "BUNDLE\tSPRITES\tPAGES\tUSED\tFILES\t", len(result.Atlases), func(i int) string {
		out := &result.Atlases[i]
		state := ""
		if slices.ContainsFunc(out.Files, func(path string) bool { return written[path] }) {
			state = "changed"
		}
		return fmt.Sprintf("%s\t%d\t%s\t%.1f%%\t%s\t%s", out.Name, out.Sprites, some(pageSizes(out)), 100*out.Used, byteSize(out.Bytes), state)
	})
	if printTextures(w, result.Atlases...) {
		fmt.Fprintln(w)
	}
	printTable(w, "SCENE\tVIDEO MEMORY\tONE DRAW CALL\tLOADS", len(result.Scenes), func(i int) string {
		scene := &result.Scenes[i]
		oneCall, loads := "yes", strings.Join(scene.Bundles, ", ")
		if !scene.OneDrawCall {
			oneCall, loads = "no", count(len(scene.Bundles), "bundle")+": "+some(scene.Bundles)
		}
		if scene.Unlisted > 0 {
			loads += fmt.Sprintf(" (%.0f%% not asked for)", max(100*scene.Unlisted, 1))
		}
		return fmt.Sprintf("%s\t%s\t%s\t%s", scene.Name, byteSize(scene.VideoMemory), oneCall, loads)
	})
}

// printTable aligns rows of tab-separated cells, and ends with an empty line.
func printTable(w io.Writer, heading string, rows int, row func(i int) string) {
	if rows == 0 {
		return
	}
	var aligned strings.Builder
	table := newTable(&aligned)
	fmt.Fprintln(table, heading)
	for i := range min(rows, mostRows) {
		fmt.Fprintln(table, row(i))
	}
	_ = table.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
	if rows > mostRows {
		fmt.Fprintf(w, "and %d more; --json lists them all\n", rows-mostRows)
	}
	fmt.Fprintln(w)
}

func bundleNotes(result *build.Result) (notes []build.Diagnostic) {
	if n := len(result.Unbundled); n > 0 {
		notes = append(notes, notef("left out %s that no bundle lists: %s", count(n, "image"), some(result.Unbundled)))
	}
	if names := result.JoinedAnimations; len(names) > 0 {
		notes = append(notes, notef("a bundle that lists part of an animation loads it all: %s; if those are no animations, give them names that do not end in a number", some(names)))
	}
	if names := result.CutAnimations; len(names) > 0 {
		notes = append(notes, notef("left out %s whose frames no one bundle lists: %s", count(len(names), "animation"), some(names)))
	}
	var split []string
	for _, scene := range result.Scenes {
		if !scene.OneDrawCall {
			split = append(split, scene.Name)
		}
	}
	if len(split) > 0 {
		notes = append(notes, notef("too many bundles for one draw call in %s; set or raise merge-below, such as to \"512x512\"", some(split)))
	}
	return notes
}
