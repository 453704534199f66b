package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/batch"
)

// A result is one mode's cost for a frame. The counts are the last frame's.
type result struct {
	Mode      mode    `json:"mode"`
	Sprites   int     `json:"sprites"`
	DrawCalls int     `json:"draw_calls"`
	FrameMS   float64 `json:"frame_ms"` // the median
	// Allocs is the mean, rounded down, over the second half of the frames.
	Allocs uint64         `json:"allocs"`
	Breaks map[string]int `json:"breaks"`
	worstFrames

	causes []string // Breaks in words
}

// compare draws the same frames in each mode, and reports on them.
func (d *demo) compare(stdout io.Writer) (err error) {
	var shot *image.RGBA
	if d.screenshot != "" {
		shot = image.NewRGBA(image.Rectangle{Max: d.window.size})
	}
	results := make([]result, len(d.modes))
	for i, m := range d.modes {
		if results[i], err = d.measure(m, shot); err != nil {
			return err
		}
	}
	if d.json {
		for _, r := range results {
			err = errors.Join(err, json.NewEncoder(stdout).Encode(r))
		}
	} else {
		printTable(stdout, results, d.window.renderer())
	}
	if shot != nil {
		err = errors.Join(err, savePNG(d.screenshot, shot))
	}
	if d.profile != "" {
		err = errors.Join(err, save(d.profile, d.stage.StopProfile().WriteChromeTrace))
	}
	return err
}

// measure draws exactly the frames asked for, so that a driver's trace can be
// checked against the result.
func (d *demo) measure(m mode, shot *image.RGBA) (r result, err error) {
	if err := d.show(m); err != nil {
		return r, err
	}
	if d.profile != "" {
		d.stage.StartProfile(nil)
	}
	var stats batch.Stats
	var before, after runtime.MemStats
	times, steady := make([]time.Duration, d.frames), d.frames/2
	for i := range times {
		if i == steady {
			runtime.ReadMemStats(&before)
		}
		var keep *image.RGBA
		if i == d.frames-1 {
			keep = shot
		}
		if stats, err = d.countedFrame(time.Duration(i)*tick, keep); err != nil {
			return r, err
		}
		times[i] = d.lastFrame
	}
	runtime.ReadMemStats(&after)
	r = result{
		Mode: m, Sprites: stats.Sprites, DrawCalls: stats.DrawCalls, FrameMS: milliseconds(median(times)),
		Allocs: (after.Mallocs - before.Mallocs) / uint64(d.frames-steady), Breaks: map[string]int{}, worstFrames: d.stage.worstFrames,
	}
	for cause, count := range stats.Breaks {
		if count > 0 {
			r.Breaks[batch.Cause(cause).String()] = count
			r.causes = append(r.causes, fmt.Sprint(count, " ", batch.Cause(cause)))
		}
	}
	return r, nil
}

// countedFrame draws any loading screens, and then the frame.
func (d *demo) countedFrame(t time.Duration, shot *image.RGBA) (batch.Stats, error) {
	for {
		if d.window.closed() {
			return batch.Stats{}, errors.New("the window was closed before the last frame")
		}
		if stats, err := d.frame(t, shot); err != nil || !d.stage.loading {
			return stats, err
		}
	}
}

func printTable(w io.Writer, results []result, renderer string) {
	const row = "%-9v %8v %11v %9v %7v  %v\n"
	fmt.Fprintf(w, row, "mode", "sprites", "draw calls", "frame ms", "allocs", "breaks")
	for _, r := range results {
		causes := "none"
		if len(r.causes) > 0 {
			causes = strings.Join(r.causes, ", ")
		}
		fmt.Fprintf(w, row, r.Mode, r.Sprites, r.DrawCalls, fmt.Sprintf("%.2f", r.FrameMS), r.Allocs, causes)
		if worst := r.inWords(); worst != "" {
			fmt.Fprintf(w, "\n%s\n", worst)
		}
	}
	fmt.Fprintf(w, "\nDrawn by %s.\n", renderer)
	if strings.Contains(renderer, "llvmpipe") {
		fmt.Fprintln(w, "That is software, so most of a frame goes on filling pixels. GALLIUM_NOOP=1 skips that.")
	}
}

// median sorts times.
func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

func milliseconds(t time.Duration) float64 { return float64(t.Microseconds()) / 1000 }
