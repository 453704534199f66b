package store_test

import (
	"cmp"
	"errors"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/store"
	"github.com/atlaspack/atlaspack/batch"
)

// largeBundle builds one page of 4096×4096 that compresses as painted art does, to about a third.
func largeBundle(b *testing.B) (dir string) {
	m, r := image.NewNRGBA(image.Rect(0, 0, 4096, 4096)), rand.New(rand.NewPCG(1, 1))
	for i := range m.Pix {
		m.Pix[i] = uint8(i/4%4096/16+i/4/4096/8*(i%4)) + uint8(r.Uint32()%4)
	}
	source := filepath.Join(b.TempDir(), "world.png")
	file, err := os.Create(source)
	must(b, err)
	must(b, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(file, m))
	must(b, file.Close())
	dir = b.TempDir()
	_, err = build.Run(b.Context(), build.Job{
		Inputs: []string{source}, Output: dir, Settings: build.Settings{NoCache: new(true), Padding: new(0)},
		Bundles: map[string]build.Bundle{"world": {Sprites: []string{"world"}}},
	})
	must(b, err)
	return dir
}

// BenchmarkWorstFrame loads a 4096×4096 bundle during a game at 60 frames a
// second, and reports the median over loads of the longest frame, which on a
// software driver is the texture's allocation, and of the next longest. A frame
// is timed from when it is due until the GPU is idle.
func BenchmarkWorstFrame(b *testing.B) {
	dir := largeBundle(b)
	bundles, err := store.List(os.DirFS(dir))
	must(b, err)
	b.Run("blocking", func(b *testing.B) {
		g := openOnGL(b, dir)
		timeFrames(b, g, func() (frame func() (float64, bool), unload func()) {
			var sheet *batch.Sheet
			return func() (float64, bool) {
				a, err := atlas.Load(os.DirFS(dir), bundles[0].Atlas)
				must(b, err)
				sheet, err = g.b.Upload(a)
				must(b, err)
				return 1, true
			}, func() { sheet.Release() }
		})
	})
	b.Run("store", func(b *testing.B) {
		g := openOnGL(b, dir)
		timeFrames(b, g, func() (frame func() (float64, bool), unload func()) {
			h, err := g.Acquire(b.Context(), "world")
			must(b, err)
			return func() (float64, bool) {
				must(b, g.Update(2*time.Millisecond))
				done, err := h.Done()
				must(b, err)
				return h.Progress(), done
			}, func() { _, _ = h.Release(), g.Update(0) }
		})
	})
}

func timeFrames(b *testing.B, g glGame, start func() (frame func() (progress float64, done bool), unload func())) {
	const period = time.Second / 60
	var worst [2][]time.Duration
	for b.Loop() {
		frame, unload := start()
		var longest, next time.Duration
		for due, done := time.Now(), false; !done; {
			var progress float64
			progress, done = frame()
			g.b.Begin(batch.Screen(screenWidth, screenHeight))
			g.b.DrawRect(batch.R(0, 0, screenWidth*float32(progress), screenHeight), batch.White)
			must(b, g.b.End())
			gl.Finish()
			took := time.Since(due)
			longest, next, due = max(longest, took), max(next, min(longest, took)), due.Add(max(period, took))
			time.Sleep(time.Until(due))
		}
		unload()
		worst[0], worst[1] = append(worst[0], longest), append(worst[1], next)
	}
	for i, unit := range [...]string{"worst-frame-ms", "next-worst-ms"} {
		slices.Sort(worst[i])
		b.ReportMetric(worst[i][len(worst[i])/2].Seconds()*1000, unit)
	}
}

// BenchmarkFirstFrame times what a player waits for: from a bundle's files to
// the end of the first frame that draws from it, in each texture. The art is the
// folder in ATLASPACK_ART, or else the samples.
func BenchmarkFirstFrame(b *testing.B) {
	site, textures := siteOf(b, benchmarkArt(b))
	for _, texture := range textures {
		b.Run(texture, func(b *testing.B) {
			dir := filepath.Join(site, texture)
			bundles, err := store.List(os.DirFS(dir))
			must(b, err)
			a, err := atlas.Load(os.DirFS(dir), bundles[0].Atlas)
			must(b, err)
			g := openOnGL(b, dir)
			for b.Loop() {
				h, err := g.Acquire(b.Context(), "all")
				must(b, err)
				must(b, g.Finish(h))
				g.b.Begin(batch.Screen(screenWidth, screenHeight))
				g.b.Draw(g.sprites(a.Sprites[0].Name)[0], batch.At(0, 0))
				must(b, g.b.End())
				gl.Finish()
				b.StopTimer()
				must(b, errors.Join(h.Release(), g.Update(0)))
				b.StartTimer()
			}
		})
	}
}

func benchmarkArt(b *testing.B) string {
	art, err := filepath.Abs(cmp.Or(os.Getenv("ATLASPACK_ART"), "../../testdata/sprites"))
	must(b, err)
	return art
}
