package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// A batcher is a program that draws the scene and prints a drawResult.
type batcher struct {
	library, call string
	command       []string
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
	sprites, frames := strconv.Itoa(b.sprites), strconv.Itoa(b.frames)
	return []batcher{
		{"atlaspack", "Draw", []string{drawcalls, "--scene", "bench", "--mode", "atlas", "--json", "--sprites", sprites, "--frames", frames}},
		{"SDL", "RenderGeometry", []string{sdl, sprites, frames}},
		{"Ebitengine", "DrawTriangles32", []string{ebitengine, "-triangles", "-sprites", sprites, "-frames", frames}},
		{"Ebitengine", "DrawImage", []string{ebitengine, "-sprites", sprites, "-frames", frames}},
	}, errors.Join(drawcallsErr, ebitengineErr, sdlErr)
}

// compareDrawing takes the batchers in turn, so that drift touches all alike.
func (b *bench) compareDrawing(ctx context.Context) ([]drawResult, error) {
	batchers, err := b.batchers(ctx)
	if err != nil {
		return nil, err
	}
	runs := make([][]drawResult, len(batchers))
	for range b.runs {
		for i, each := range batchers {
			log.Println("drawing with", each.library, each.call)
			result, err := b.drawOnce(ctx, each)
			if err != nil {
				return nil, err
			}
			result.entrant = entrant{strings.TrimSpace(each.library+" "+result.Version) + " " + each.call, i == 0}
			runs[i] = append(runs[i], result)
		}
	}
	var results []drawResult
	for _, each := range runs {
		results = append(results, median(each, func(r drawResult) float64 { return r.FrameMS }))
	}
	return results, nil
}

// drawOnce has Mesa skip rasterising, which leaves the CPU side of a frame.
func (b *bench) drawOnce(ctx context.Context, each batcher) (result drawResult, err error) {
	command := append([]string{"env", "GALLIUM_NOOP=1", "LIBGL_ALWAYS_SOFTWARE=1", "__GLX_VENDOR_LIBRARY_NAME=mesa"}, each.command...)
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
