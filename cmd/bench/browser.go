package main

import (
	"context"
	"errors"
	"log"
	"path/filepath"
	"slices"
)

// onMesa has Chromium draw with the system's GL, which can be told not to
// rasterise. Told so, Mesa's own thread crashes on a write to a busy buffer.
var onMesa = []string{"env", "CHROMIUM_FLAGS=--use-angle=gl --ignore-gpu-blocklist", "GALLIUM_THREAD=0"}

// compareInBrowser draws the scene on WebGL 2, beside PixiJS in the same Chromium.
func (b *bench) compareInBrowser(ctx context.Context) (drawTrial, error) {
	log.Println("building for the browser")
	const program = "drawcalls.wasm" // in the folder where commands run
	inChromium, buildErr := b.build(ctx, "../../batch/gltest/inchromium")
	_, wasmErr := execute(ctx, filepath.Join(b.module, "../drawcalls"), []string{"GOOS=js", "GOARCH=wasm"},
		"go", "build", "-o", filepath.Join(b.work, program), ".")
	peers, installErr := b.installNodePeers(ctx)
	trial := drawTrial{sprites: b.sprites, frames: b.frames, inBrowser: true}
	if err := errors.Join(buildErr, wasmErr, installErr); err != nil {
		return trial, err
	}
	way := func(name string) func(string, string) []string {
		return func(sprites, frames string) []string {
			return slices.Concat(onMesa, []string{inChromium, filepath.Join(peers, "browser.js"), name, sprites, frames})
		}
	}
	err := b.runTrial(ctx, &trial, []batcher{
		{"atlaspack", "Draw", way(program)},
		{"PixiJS", "Sprite", way("sprites")},
		{"PixiJS", "ParticleContainer", way("particles")},
	})
	return trial, err
}
