package main

import (
	"fmt"
	"io"
	"strings"
)

// An entrant is a row of a table.
type entrant struct {
	name string
	ours bool
}

// A report is a run's results. In each list, atlaspack's defaults come first.
type report struct {
	machine  string
	packing  []artResults
	drawing  []drawTrial
	textures []textureResult
}

func (r packResult) megapixels() float64 { return float64(r.area) / 1e6 }
func (r packResult) megabytes() float64  { return float64(r.pngBytes) / 1e6 }

func (r *report) writeMarkdown(w io.Writer) {
	fmt.Fprintf(w, "Measured on %s.\n", r.machine)
	for _, set := range r.packing {
		fmt.Fprintf(w, "\n### Packing %s (%d files)\n\n", set.name, set.files)
		writeHeader(w, "Tool", "Seconds", "Against atlaspack", "Pages", "Page area, Mpx", "PNG, MB", "Peak memory, MiB")
		for _, p := range set.results {
			if p.failure != "" {
				fmt.Fprintf(w, "| %s | %s | | | | | |\n", p.name, p.failure)
				continue
			}
			fmt.Fprintf(w, "| %s | %.2f | %s | %d | %.3f | %.2f | %d |\n",
				p.name, p.seconds, ratio(p.seconds, set.results[0].seconds), p.pages, p.megapixels(), p.megabytes(), p.peakBytes>>20)
		}
	}
	if len(r.textures) > 0 {
		writeTextures(w, r.textures)
	}
	for _, trial := range r.drawing {
		measure, driver := trial.describe()
		fmt.Fprintf(w, "\n### Drawing %d sprites (%s)\n\n", trial.sprites, driver)
		writeHeader(w, "Batcher", measure+", ms", "Against atlaspack", "Allocations per frame")
		for _, d := range trial.results {
			allocs := ""
			if d.Allocs != nil {
				allocs = fmt.Sprint(*d.Allocs)
			}
			fmt.Fprintf(w, "| %s | %.2f | %s | %s |\n", d.name, d.FrameMS, ratio(d.FrameMS, trial.results[0].FrameMS), allocs)
		}
	}
}

func writeHeader(w io.Writer, columns ...string) {
	fmt.Fprintf(w, "| %s |\n|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)-1))
}

func ratio(value, ours float64) string {
	if ours == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f×", value/ours)
}
