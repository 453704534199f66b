package text_test

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/internal/testfonts"
	"github.com/atlaspack/atlaspack/batch/text"
)

// labels returns what draws a frame of n different texts of twenty glyphs, all in view.
func labels(b *batch.Batch, f *text.Font, n int, style text.Style) func(zoom float32) {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("Galahad שלום Brave %04d", i)
	}
	return func(zoom float32) {
		b.Begin(screen.LookAt(0, 0).Zoom(zoom))
		for i, name := range names {
			f.DrawSpans([]text.Span{{name[:7], red}, {name[7:], green}}, style, batch.At(float32(i%7)/3, float32(i%20)).Origin(0.5, 0.5))
		}
		check(b.End())
	}
}

var (
	plain    = text.Style{Size: 8}
	outlined = text.Style{Size: 8, Outline: 1, OutlineColor: red}
)

func TestSteadyFramesAllocateNothing(t *testing.T) {
	b, f := newFont(t, testfonts.DejaVu)
	frame, count := labels(b, f, 20, outlined), 0
	zooming := func() {
		count++
		frame(2 + float32(math.Sin(float64(count%20)*math.Pi/10)))
	}
	for range 20 {
		zooming()
	}
	if allocations := testing.AllocsPerRun(20, zooming); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

// Run with GALLIUM_NOOP=1 to time the CPU's side of a frame alone.
func BenchmarkFrame(bench *testing.B) {
	const texts, glyphs = 1000, 20
	for name, style := range map[string]text.Style{"plain": plain, "outlined": outlined} {
		bench.Run(name, func(bench *testing.B) {
			b, f := newFont(bench, testfonts.DejaVu)
			frame := labels(b, f, texts, style)
			frame(1.5)
			bench.ReportAllocs()
			for bench.Loop() {
				frame(1.5)
			}
			bench.ReportMetric(float64(bench.Elapsed())/float64(bench.N*texts*glyphs), "ns/glyph")
		})
	}
}

func BenchmarkNewText(bench *testing.B) {
	_, f := newFont(bench, testfonts.DejaVu)
	bench.ReportAllocs()
	for i := 0; bench.Loop(); i++ {
		f.Measure("Gold and silver: "+strconv.Itoa(i), plain)
	}
}
