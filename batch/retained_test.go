package batch_test

import (
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

// tileMap retains a square of 4×4 tiles, row by row.
func tileMap(b *batch.Batch, tile *batch.Sprite, tiles int) *batch.Retained {
	return must(b.Retain("map", func() {
		for i := range tiles * tiles {
			b.Draw(tile, batch.At(float32(i%tiles*4), float32(i/tiles*4)))
		}
	}))
}

func TestARetainedLayersCostFollowsTheView(t *testing.T) {
	b := newBatch(t, nil)
	layer, uploads := tileMap(b, swatch(b, "grass", green), 300), 0
	const inView = side / 4 * side / 4
	for frame := range 100 {
		got := render(t, b, func() {
			b.SetCamera(screen.LookAt(500+float32(frame), 600))
			b.DrawRetained(layer)
		})
		wantPixel(t, got, 0, 0, green)
		wantPixel(t, got, side-1, side-1, green)
		if stats := b.Stats(); stats.Sprites > 4*inView || stats.DrawCalls != 1 {
			t.Fatalf("%+v for %d tiles in view", stats, inView)
		} else if stats.BytesUploaded > 0 {
			uploads++
		}
	}
	if uploads > 15 {
		t.Errorf("%d of 100 scrolling frames uploaded", uploads)
	}
	render(t, b, func() {
		b.SetCamera(screen.LookAt(-500, 0))
		b.DrawRetained(layer)
	})
	if stats := b.Stats(); stats.Sprites != 0 || stats.DrawCalls != 0 {
		t.Errorf("%+v for none in view", stats)
	}
}

func TestALargeRetainedLayerShowsAllThatIsInView(t *testing.T) {
	b, r := newBatch(t, nil), rand.New(rand.NewPCG(1, 16))
	sprites := []*batch.Sprite{swatch(b, "red", color.NRGBA{255, 0, 0, 99}), must(b.NewTexture("wide", solid(15, 3, green))).Sprite()}
	poses, shown := make([]pose, 1500), make([]*batch.Sprite, 1500)
	place := func(i int) {
		poses[i], shown[i] = randomPose(r), sprites[r.IntN(2)]
		poses[i].at = batch.V(between(r, -200, 200), between(r, -200, 200))
	}
	for i := range poses {
		place(i)
	}
	scene := func() {
		for i, p := range poses {
			b.SetLayer(i % 3)
			b.SetFlash(batch.RGBA(0, 0, 255, uint8(i%2*99)))
			b.Draw(shown[i], p.op())
			if i%10 == 0 {
				b.DrawRing(batch.V(float32(i/4-200), float32(i%370-200)), 9, 2, batch.White)
			}
		}
	}
	layer := must(b.Retain("scatter", scene))
	for frame := range 30 {
		for range frame % 3 * 20 {
			i := r.IntN(len(poses))
			place(i)
			check(layer.Set(i, shown[i], poses[i].op()))
		}
		cameras := []batch.Camera{randomCamera(r).LookAt(between(r, -200, 200), between(r, -200, 200)), screen.Project(tilted)}
		twoViews := func(draw func()) func() {
			return func() {
				for i, camera := range cameras {
					b.SetCamera(screen)
					b.PushClip(batch.R(0, float32(32*i), side, 32))
					b.SetCamera(camera)
					draw()
					b.PopClip()
				}
			}
		}
		wantImage(t, render(t, b, twoViews(func() { b.DrawRetained(layer) })), render(t, b, twoViews(scene)), 0, nil)
	}
}

func TestATileIsChangedAndAnimated(t *testing.T) {
	b := newBatch(t, nil)
	grass, water, wave := swatch(b, "grass", green), swatch(b, "water", blue), swatch(b, "wave", white)
	for _, tiles := range []int{4, 100} {
		layer := tileMap(b, grass, tiles)
		draw := func() { b.DrawRetained(layer) }
		wantRow(t, render(t, b, draw), green, green, green, green)
		check(layer.Set(1, water, batch.At(4, 0)))
		check(layer.Set(2, water, batch.At(8, 0)))
		check(layer.Set(3, grass, batch.At(12, 0).Scale(0, 0)))
		wantRow(t, render(t, b, draw), green, blue, blue, blank)
		check(layer.Substitute(water, wave))
		wantRow(t, render(t, b, draw), green, white, white, blank)
		check(layer.Substitute(water, water))
		wantRow(t, render(t, b, draw), green, blue, blue, blank)
		wantError(t, layer.Set(tiles*tiles, grass, batch.At(0, 0)), `retained layer "map"`, "none numbered")
		wantError(t, layer.Substitute(water, nil), "nil or zero Sprite")
		layer.Release()
		wantError(t, layer.Set(0, grass, batch.At(0, 0)), "released")
	}
}

func TestALargerSubstituteIsSeenFromFartherAway(t *testing.T) {
	b := newBatch(t, nil)
	sapling, tree := swatch(b, "sapling", green), must(b.NewTexture("tree", solid(500, 4, red))).Sprite()
	layer := tileMap(b, sapling, 40)
	draw := func() {
		b.SetCamera(screen.LookAt(450, 32))
		b.DrawRetained(layer)
	}
	wantRow(t, render(t, b, draw), blank)
	check(layer.Substitute(sapling, tree))
	wantRow(t, render(t, b, draw), red)
}

func TestALostTileLeavesTheRestOfItsMap(t *testing.T) {
	b := newBatch(t, nil)
	sheet := must(b.Upload(swatches("a", red, "b", green)))
	layer := must(b.Retain("map", inRow(b, must(sheet.Sprite("a")), must(sheet.Sprite("b")))))
	draw := func() { b.DrawRetained(layer) }
	check(sheet.Replace(must(b.Upload(swatches("b", blue)))))
	wantError(t, tryFrame(b, draw), `retained layer "map": sprite "a"`)
	wantRow(t, gltest.Pixels(), blank, blue)
	check(sheet.Replace(must(b.Upload(swatches("a", white, "b", blue)))))
	wantRow(t, render(t, b, draw), white, blue)

	check(sheet.Replace(must(b.Upload(swatches("b", blue)))))
	check(layer.Set(0, must(sheet.Sprite("b")), batch.At(0, 0)))
	wantRow(t, render(t, b, draw), blue, blue)
}

// A window holds some tiles from just outside its area, and none may outlive its sprite.
func TestAReplacedTilesSpriteCanBeReleased(t *testing.T) {
	b := newBatch(t, nil)
	const tiles = 50
	grass := swatch(b, "grass", green)
	layer := tileMap(b, grass, tiles)
	for x := side / 4; x < side/4+12; x++ {
		flag, op := must(b.NewTexture("flag", solid(4, 4, red))), batch.At(float32(4*x), 0)
		check(layer.Set(x, flag.Sprite(), op))
		check(layer.Set(tiles, grass, batch.At(0, float32(4+x%2))))
		render(t, b, func() { b.DrawRetained(layer) })
		check(layer.Set(x, grass, op))
		flag.Release()
		wantRow(t, render(t, b, func() { b.DrawRetained(layer) }), green)
	}
}
