package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A batcher is a program that draws the scene and prints a drawResult.
type batcher struct {
	library, call string
	command       func(sprites, frames string) []string
}

type drawResult struct {
	entrant
	Version string   `json:"version"`
	FrameMS float64  `json:"frame_ms"`
	Allocs  *float64 `json:"allocs"` // nil outside Go
}

func (b *bench) batchers(ctx context.Context) ([]batcher, error) {
	log.Println("building the batchers")
	drawcalls, drawcallsErr := b.build(ctx, "../drawcalls")
	ebitengine, ebitengineErr := b.build(ctx, "peers/ebitengine")
	sdl := filepath.Join(b.work, "sdl")
	_, sdlErr := execute(ctx, b.module, nil, "sh", "-c", `cc -O2 -o "$0" peers/sdl/scene.c $(pkg-config --cflags --libs sdl2) -lm`, sdl)
	withFlags := func(dash string, start ...string) func(string, string) []string {
		return func(sprites, frames string) []string {
			return slices.Concat(start, []string{dash + "sprites", sprites, dash + "frames", frames})
		}
	}
	return []batcher{
		{"atlaspack", "Draw", withFlags("--", drawcalls, "--scene", "bench", "--mode", "atlas", "--json")},
		{"SDL", "RenderGeometry", func(sprites, frames string) []string { return []string{sdl, sprites, frames} }},
		{"Ebitengine", "DrawTriangles32", withFlags("-", ebitengine, "-triangles")},
		{"Ebitengine", "DrawImage", withFlags("-", ebitengine)},
	}, errors.Join(drawcallsErr, ebitengineErr, sdlErr)
}

// A drawTrial is one way to run the scene, and what each batcher took.
type drawTrial struct {
	sprites, frames int
	// rasterised is false if Mesa skips that, which leaves the CPU side of a frame.
	rasterised bool
	inBrowser  bool
	results    []drawResult
}

// describe returns what the trial measures, and on what.
func (t *drawTrial) describe() (measure, driver string) {
	if t.inBrowser {
		return "Page's CPU time for a frame", "WebGL 2 in Chromium with rasterising off"
	}
	if t.rasterised {
		return "Whole frame", "software GL"
	}
	return "CPU side of a frame", "software GL with rasterising off"
}

func (b *bench) compareDrawing(ctx context.Context) ([]drawTrial, error) {
	batchers, err := b.batchers(ctx)
	if err != nil {
		return nil, err
	}
	trials := []drawTrial{
		{sprites: b.sprites, frames: b.frames},
		{sprites: max(b.sprites/10, 1), frames: max(b.frames/5, 1), rasterised: true},
	}
	for i := range trials {
		if err := b.runTrial(ctx, &trials[i], batchers); err != nil {
			return nil, err
		}
	}
	return trials, nil
}

// runTrial takes the batchers in turn, so that drift touches all alike.
func (b *bench) runTrial(ctx context.Context, trial *drawTrial, batchers []batcher) error {
	runs := make([][]drawResult, len(batchers))
	for range b.runs {
		for i, each := range batchers {
			log.Println("drawing", trial.sprites, "sprites with", each.library, each.call)
			result, err := b.drawOnce(ctx, trial, each)
			if err != nil {
				return err
			}
			result.entrant = entrant{strings.TrimSpace(each.library+" "+result.Version) + " " + each.call, i == 0}
			runs[i] = append(runs[i], result)
		}
	}
	for _, each := range runs {
		trial.results = append(trial.results, median(each, func(r drawResult) float64 { return r.FrameMS }))
	}
	return nil
}

func (b *bench) drawOnce(ctx context.Context, trial *drawTrial, each batcher) (result drawResult, err error) {
	command := []string{"env", "GALLIUM_NOOP=" + strconv.FormatBool(!trial.rasterised), "LIBGL_ALWAYS_SOFTWARE=1", "__GLX_VENDOR_LIBRARY_NAME=mesa"}
	command = append(command, each.command(strconv.Itoa(trial.sprites), strconv.Itoa(trial.frames))...)
	if os.Getenv("DISPLAY") == "" {
		command = append([]string{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"}, command...)
	}
	out, err := b.measure(ctx, nil, command...)
	if err != nil {
		return result, err
	}
	if err := json.Unmarshal(out.stdout, &result); err != nil {
		return result, fmt.Errorf("%s printed %q: %w", each.library, out.stdout, err)
	}
	return result, nil
}
