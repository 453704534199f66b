package main

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func sampleReport(artName string) *report {
	return &report{
		machine: "a CPU",
		packing: []artResults{{artName, 9, []packResult{
			{entrant: entrant{"ours", true}, outcome: outcome{seconds: 0.5, peakBytes: 3 << 20}, pages: 1, area: 2e6, pngBytes: 1e6},
			{entrant: entrant{"slow", false}, outcome: outcome{seconds: 2}, pages: 2, area: 4e6, pngBytes: 3e6},
			{entrant: entrant{"stuck", false}, failure: "over 90 s"},
		}}},
		textures: []textureResult{{"art", "png8", "tool", textureRun{1, 2e6, math.Inf(1)}, textureRun{3, 25e5, 31.04}}},
		drawing: []drawTrial{
			{results: []drawResult{{entrant: entrant{"ours", true}, FrameMS: 0.5, Allocs: new(0.0)}, {entrant: entrant{"C", false}, FrameMS: 3}}},
			{rasterised: true, results: []drawResult{{entrant: entrant{"ours", true}, FrameMS: 50}, {entrant: entrant{"C", false}, FrameMS: 55}}},
		},
	}
}

func TestTablesGiveFiguresAndRatios(t *testing.T) {
	var out bytes.Buffer
	sampleReport("art").writeMarkdown(&out)
	for _, want := range []string{
		"| ours | 0.50 | 1.0× | 1 | 2.000 | 1.00 | 3 |", "| slow | 2.00 | 4.0× |", "| stuck | over 90 s |",
		"| ours | 0.50 | 1.0× | 0 |", "| C | 3.00 | 6.0× |  |", "| Whole frame, ms |", "| C | 55.00 | 1.1× |",
		"| art | `png8` | 1.00 / 2.00 / exact | tool | 3.00 / 2.50 / 31.0 | 3.0× |",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestChartIsToScaleAndKeepsNamesAsText(t *testing.T) {
	var svg struct {
		Texts []string `xml:"text"`
		Rects []struct {
			Width string `xml:"width,attr"`
		} `xml:"rect"`
	}
	if err := xml.Unmarshal(sampleReport(`<b>&"`).svg(), &svg); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(svg.Texts, `<b>&", 9 files`) || !slices.Contains(svg.Texts, "over 90 s") {
		t.Errorf("the texts are %q", svg.Texts)
	}
	if ours, slow := svg.Rects[1].Width, svg.Rects[4].Width; ours != "38.5" || slow != "154.0" {
		t.Errorf("0.5 s and 2 s have bars of %s and %s", ours, slow)
	}
}

// The child holds the output pipe, so measure returns only once it is dead too.
func TestTimeOutEndsChildren(t *testing.T) {
	b := bench{timeout: 50 * time.Millisecond, work: t.TempDir()}
	if _, err := b.measure(t.Context(), nil, "sh", "-c", "sleep 3600 & wait"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
