package batch_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

func between(r *rand.Rand, low, high float32) float32 { return low + r.Float32()*(high-low) }

func randomPose(r *rand.Rand) pose {
	factor := func() float32 { return between(r, 0.7, 3) * float32(1-2*r.IntN(2)) }
	return pose{
		at: batch.V(between(r, 0, side), between(r, 0, side)), scale: batch.V(factor(), factor()),
		origin: batch.V(r.Float32(), r.Float32()), angle: between(r, -7, 7) * float32(r.IntN(2)),
		tint: [4]uint8{uint8(r.Uint32()), uint8(r.Uint32()), 255, uint8(min(r.IntN(600), 255))}, additive: r.IntN(5) == 0,
	}
}

func randomCamera(r *rand.Rand) batch.Camera {
	return screen.LookAt(between(r, 20, 40), between(r, 20, 40)).Zoom(between(r, 0.8, 1.5)).Rotate(between(r, -3, 3))
}

// randomAtlas packs noise with random options, often on several pages.
func randomAtlas(r *rand.Rand) (*atlas.Atlas, []*image.NRGBA) {
	images := make([]*image.NRGBA, 1+r.IntN(12))
	for i := range images {
		images[i] = noise(r, 16)
	}
	options := pack.DefaultOptions()
	options.Effort, options.MaxSize = pack.Fast, image.Pt(24+r.IntN(24), 24+r.IntN(24))
	options.Padding, options.Rotate, options.Premultiply = r.IntN(4), atlas.Rotation(r.IntN(3)), r.IntN(3) == 0
	return packed(options, images...), images
}

func TestVisiblePixelsSurviveThroughGL(t *testing.T) {
	b := newBatch(t, nil)
	for seed := range uint64(150) {
		a, images := randomAtlas(rand.New(rand.NewPCG(seed, 1)))
		sheet := must(b.Upload(a))
		sheet.SetFilter(batch.Filter(seed % 2))
		want := newReference(batch.Nearest)
		got := render(t, b, func() {
			for i, m := range images {
				p := poseAt(float32(i%4*16), float32(i/4*16))
				b.Draw(must(sheet.Sprite(fmt.Sprint(i))), p.op())
				want.draw(m, p, screen)
			}
		})
		wantImage(t, got, want.image(), 0, nil)
		wantCalls(t, b)
		sheet.Release()
	}
}

func TestPackedSpritesDrawAsTheirSourcesWould(t *testing.T) {
	b := newBatch(t, nil)
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 2))
		a, images := randomAtlas(r)
		sheet, filter := must(b.Upload(a)), batch.Filter(seed%2)
		sheet.SetFilter(filter)
		want := newReference(filter)
		got := render(t, b, func() {
			for i, m := range images {
				p, camera := randomPose(r), randomCamera(r)
				b.SetCamera(camera)
				b.Draw(must(sheet.Sprite(fmt.Sprint(i))), p.op())
				want.draw(m, p, camera)
			}
		})
		if len(want.unsure) > side*side/2 && !coarse() {
			t.Fatalf("seed %d leaves too few pixels to compare", seed)
		}
		wantImage(t, got, want.image(), offGrid(5), want.unsure)
		wantCalls(t, b)
		sheet.Release()
	}
}

func TestFlipAboutACentrePivot(t *testing.T) {
	b := newBatch(t, nil)
	f, a := letterF(), packed(pack.DefaultOptions(), letterF())
	a.Sprites[0].Pivot = &atlas.Pivot{X: 0.5, Y: 0.5}
	sprite := must(must(b.Upload(a)).Sprite("0"))
	got := render(t, b, func() { b.Draw(sprite, batch.At(4, 4).FlipX()) })
	for y := range 8 {
		for x := range 8 {
			wantPixel(t, got, x, y, f.At(7-x, y))
		}
	}
	wantPixel(t, render(t, b, func() { b.Draw(sprite, batch.At(4, 4).FlipY()) }), 1, 6, f.At(1, 1))
	wantPixel(t, render(t, b, func() { b.Draw(sprite, batch.At(0, 0).Origin(0, 0)) }), 1, 1, f.At(1, 1))
}

// An odd size about its centre puts every texel edge on a pixel centre.
func TestNearestKeepsEveryTexelOnATie(t *testing.T) {
	b := newBatch(t, crisp)
	m := letterF().SubImage(image.Rect(1, 1, 4, 4)).(*image.NRGBA)
	sprite, target := must(b.NewTexture("odd", m)).Sprite(), must(b.NewTarget("target", side, side))
	direct := render(t, b, func() { b.Draw(sprite, batch.At(2, 2).Origin(0.5, 0.5)) })
	for y := range 4 {
		for x := range 4 {
			wantPixel(t, direct, x, y, m.At(x+1, y+1))
		}
	}
	wantImage(t, direct, render(t, b, func() {
		b.SetTarget(target)
		b.Draw(sprite, batch.At(2, 2).Origin(0.5, 0.5))
		b.SetTarget(nil)
		b.Draw(target.Sprite(), batch.At(0, 0))
	}), 0, nil)
}

func TestNoNeighbourShows(t *testing.T) {
	b := newBatch(t, nil)
	dot := solid(32, 32, blank)
	fill(dot, image.Rect(13, 13, 18, 18), red)
	for _, levels := range []int{0, 1, 3} {
		for padding := range 3 {
			options := pack.DefaultOptions()
			options.Padding, options.MipLevels, options.NoDedupe, options.MaxSize = padding, levels, true, image.Pt(96, 96)
			images := []*image.NRGBA{solid(8, 8, red), dot}
			for range 20 {
				images = append(images, solid(8, 8, green))
			}
			sheet := must(b.Upload(packed(options, images...)))
			got := render(t, b, func() {
				for i := range 40 {
					sheet.SetFilter(batch.Filter(i % 2))
					scale := float32(math.Pow(1.13, float64(i-30)))
					b.Draw(must(sheet.Sprite(fmt.Sprint(i/2%2))), batch.At(float32(i%7)*8.3+5, float32(i/7)*9.1+5).Rotate(math.Pi/4).Scale(scale, scale))
					b.Flush()
				}
			})
			for i := 0; i < len(got.Pix); i += 4 {
				if p := got.Pix[i : i+4]; p[1] != 0 || p[0] != p[3] {
					t.Fatalf("%d mip levels, padding %d: pixel %d is %v, not pure red", levels, padding, i/4, p)
				}
			}
		}
	}
}

func TestExactlyTheDeclaredMipLevelsAreUsed(t *testing.T) {
	b := newBatch(t, nil)
	stripes := solid(32, 32, color.NRGBA{A: 255})
	for x := 0; x < 32; x += 8 {
		fill(stripes, image.Rect(x, 0, x+4, 32), white)
	}
	for levels, want := range map[int]uint8{0: 255, 2: 255, 3: 128} {
		options := pack.DefaultOptions()
		options.MipLevels = levels
		sprite := must(must(b.Upload(packed(options, stripes))).Sprite("0"))
		got := render(t, b, func() { b.Draw(sprite, batch.At(0.25, 0).Scale(0.125, 0.125)) })
		wantPixel(t, got, 1, 1, color.Gray{want})
	}
}

func TestASmallPageIsClampedInALargeLayer(t *testing.T) {
	b := newBatch(t, nil)
	a := swatches("small", red, "large", green)
	a.MipLevels, a.Gutter = 2, 4
	a.Pages[1] = atlas.Page{Size: image.Pt(30, 30), Picture: atlas.Picture{Image: solid(30, 30, green)}}
	small := must(must(b.Upload(a)).Sprite("small"))
	wantPixel(t, render(t, b, func() { b.Draw(small, batch.At(0, 0).Scale(16, 16)) }), 63, 63, red)
	wantPixel(t, render(t, b, func() { b.Draw(small, batch.At(-0.4, -0.4).Scale(0.25, 0.25)) }), 0, 0, red)
}

func TestAScaledAtlasDrawsAtSourceSize(t *testing.T) {
	b := newBatch(t, nil)
	options := pack.DefaultOptions()
	options.Scale = 0.5
	sprite := must(must(b.Upload(packed(options, solid(16, 8, red)))).Sprite("0"))
	got := render(t, b, func() { b.Draw(sprite, batch.At(0, 0)) })
	wantRow(t, got, red, red, red, red, blank)
	wantPixel(t, got, 15, 7, red)
	wantPixel(t, got, 15, 8, blank)
	if sprite.Size() != batch.V(16, 8) {
		t.Errorf("size %v", sprite.Size())
	}
}

func TestTilesMeetAtAnyScale(t *testing.T) {
	b := newBatch(t, nil)
	options := pack.DefaultOptions()
	for _, options.Scale = range []float64{0.27, 0.35, 0.5} {
		sprite := must(must(b.Upload(packed(options, solid(15, 9, red)))).Sprite("0"))
		for _, draw := range []func(){
			func() { b.Draw(sprite, batch.At(0, 0)) },
			func() { b.DrawCropped(sprite, batch.R(0, 0, 99, 99), batch.At(0, 0)) },
			func() { b.DrawTiled(sprite, batch.R(7, 7, 15, 9), batch.At(0, 0)) },
		} {
			got := render(t, b, draw)
			wantPixel(t, got, 14, 8, red)
			wantPixel(t, got, 15, 8, blank)
			wantPixel(t, got, 14, 9, blank)
		}
	}
}

func TestZeroDrawsNothing(t *testing.T) {
	b := newBatch(t, nil)
	sprite := swatch(b, "red", red)
	got := render(t, b, func() {
		b.Draw(sprite, batch.At(1, 1).Scale(0, 0))
		b.Draw(sprite, batch.At(1, 1).Scale(0, 1))
		b.Draw(sprite, batch.At(1, 1).Tint(batch.White.Fade(0)))
		b.Draw(sprite, batch.At(1, 1).Tint(batch.Color{}))
		b.Draw(sprite, batch.Op{})
		b.DrawLine(batch.V(3, 3), batch.V(3, 3), 2, batch.White)
		b.DrawTiled(sprite, batch.R(0, 0, 0, 9), batch.At(0, 0))
		b.SetCamera(screen.Zoom(0))
		b.Draw(sprite, batch.At(1, 1))
	})
	wantImage(t, got, image.NewRGBA(got.Rect), 0, nil)
}

func TestOverlappingPairsKeepTheirOrder(t *testing.T) {
	b := newBatch(t, nil)
	under, over := swatch(b, "under", red), swatch(b, "over", green)
	for _, byY := range []bool{false, true} {
		b.SortByY(1, byY)
		got := render(t, b, func() {
			for i := range 500 {
				b.SetLayer(1 - i%2)
				op := batch.At(float32(i%32*2), float32(i/32*4)).Scale(0.5, 1)
				b.Draw(under, op)
				b.Draw(over, op)
			}
		})
		for i := range 500 {
			wantPixel(t, got, i%32*2, i/32*4, green)
		}
		wantCalls(t, b)
	}
}

func TestAMillionSpritesFromThirtyPagesAreOneCall(t *testing.T) {
	if gl.Built == gl.WebGL {
		t.Skip("Chromium's software GL takes 20 s over them")
	}
	b := newBatch(t, nil)
	var pages []any
	for i := range 30 {
		pages = append(pages, fmt.Sprint(i), color.NRGBA{uint8(8 * i), 0, 255, 255})
	}
	sheet := must(b.Upload(swatches(pages...)))
	first := must(sheet.Sprite("0"))
	got := render(t, b, func() {
		for range 1_000_000 - 30 {
			b.Draw(first, batch.At(-9, -9))
		}
		for i := range 30 {
			b.Draw(must(sheet.Sprite(fmt.Sprint(i))), batch.At(float32(2*i), 0))
		}
	})
	for i := range 30 {
		wantPixel(t, got, 2*i, 0, pages[2*i+1].(color.NRGBA))
	}
	if stats := b.Stats(); stats.DrawCalls != 1 || stats.Sprites != 1_000_000 || stats.TextureBinds != 1 {
		t.Errorf("%+v", stats)
	}
}

func TestSnappingKeepsArtSharpAndTilesJoined(t *testing.T) {
	b := newBatch(t, nil)
	f := must(must(b.Upload(packed(pack.DefaultOptions(), letterF()))).Sprite("0"))
	want := render(t, b, func() { b.Draw(f, batch.At(11, 10)) })
	wantImage(t, render(t, b, func() {
		b.SetCamera(screen.LookAt(31.7, 32.1).Snap())
		b.Draw(f, batch.At(10.4, 10.3))
	}), want, 0, nil)

	tile := swatch(b, "tile", color.NRGBA{255, 0, 0, 128})
	got := render(t, b, func() {
		b.SetCamera(screen.LookAt(32.3, 31.6).Zoom(1.37).Snap())
		for i := range 256 {
			b.Draw(tile, batch.At(float32(i%16*4), float32(i/16*4)))
		}
	})
	for i := range side * side {
		wantPixel(t, got, i%side, i/side, color.RGBA{128, 0, 0, 128})
	}
}

func TestCameraConvertsBothWays(t *testing.T) {
	camera := batch.Screen(200, 100).LookAt(10, 20).Zoom(2).Rotate(math.Pi / 2)
	world, onScreen := batch.V(10, 25), batch.V(110, 50) // what lies below is seen to the right
	near := func(a, b batch.Vec) bool { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) < 1e-4 }
	if !near(camera.ToScreen(world), onScreen) || !near(camera.ToWorld(onScreen), world) {
		t.Errorf("got %v and %v", camera.ToScreen(world), camera.ToWorld(onScreen))
	}
}

func TestAMinimisedWindowIsNoError(t *testing.T) {
	b := newBatch(t, nil)
	b.Begin(batch.Screen(0, 0))
	b.Draw(swatch(b, "red", red), batch.At(0, 0))
	check(b.End())
	wantRow(t, gltest.Pixels(), blank)
}

func TestMipLevelsBlurAsTheImageAloneWould(t *testing.T) {
	b := newBatch(t, nil)
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 8))
		dot, corner := solid(64, 64, blank), image.Pt(12+r.IntN(30), 12+r.IntN(30))
		fill(dot, image.Rectangle{corner, corner.Add(image.Pt(1+r.IntN(10), 1+r.IntN(10)))}, white)
		options := pack.DefaultOptions()
		options.MipLevels, options.Rotate = 3, atlas.Rotation(seed%3)
		alone := &atlas.Atlas{
			Scale: 1, MipLevels: 3, Pages: []atlas.Page{{Size: dot.Rect.Max, Picture: atlas.Picture{Image: dot}}},
			Sprites: []atlas.Sprite{{Name: "0", Rect: dot.Rect, Size: dot.Rect.Max}},
		}
		shrunk := func(a *atlas.Atlas) *image.RGBA {
			sprite := must(must(b.Upload(a)).Sprite("0"))
			return render(t, b, func() {
				for i := range 9 {
					scale := 0.3 - 0.025*float32(i)
					b.Draw(sprite, batch.At(float32(i%3)*20.3, float32(i/3)*20.6).Scale(scale, scale))
				}
			})
		}
		wantImage(t, shrunk(packed(options, dot, solid(9, 30, green), solid(40, 7, red), noise(r, 30))), shrunk(alone), offGrid(3), nil)
	}
}

func TestAFittedCameraLeavesBars(t *testing.T) {
	b := newBatch(t, nil)
	for camera, frame := range map[batch.Camera]image.Rectangle{
		screen.Fit(20, 10): image.Rect(0, 16, 64, 48), screen.FitWhole(20, 10): image.Rect(2, 17, 62, 47), screen.FitWhole(128, 128): image.Rect(0, 0, 64, 64),
	} {
		want := solid(side, side, blue)
		fill(want, frame, red)
		want.SetNRGBA(0, 0, green)
		wantImage(t, render(t, b, func() {
			b.SetCamera(camera.LookAt(5, 5).Zoom(2))
			b.Clear(batch.RGB(0, 0, 255))
			b.DrawRect(batch.R(-999, -999, 9999, 9999), batch.RGB(255, 0, 0))
			b.SetCamera(screen)
			b.DrawRect(batch.R(0, 0, 1, 1), batch.RGB(0, 255, 0))
		}), (*image.RGBA)(want), 0, nil)
		wantCalls(t, b)
		if corner := camera.ToScreen(batch.V(0, 0)); math.Hypot(float64(corner.X)-float64(frame.Min.X), float64(corner.Y)-float64(frame.Min.Y)) > 1e-4 {
			t.Errorf("the world's corner is at %v, want %v", corner, frame.Min)
		}
	}
}

func TestNoShaderIsLinkedInAFrame(t *testing.T) {
	if gl.Built == gl.WebGL {
		t.Skip("in a browser, each is linked when it is first needed")
	}
	b := newBatch(t, nil)
	s, inParts := newStage(b, 0), must(must(b.Upload(cracked())).Sprite("cracked"))
	before := glObjects()
	for sheets := range 9 {
		for _, material := range []*batch.Material{nil, s.material} {
			render(t, b, func() {
				b.SetMaterial(material)
				for _, sprites := range s.sprites[:sheets] {
					b.Draw(sprites[0], batch.At(0, 0))
				}
				[]func(){func() {}, inRow(b, inParts), func() { b.DrawCircle(batch.V(9, 9), 9, batch.White) }}[sheets%3]()
			})
		}
	}
	const programs = 2
	if after := glObjects(); after[programs] != before[programs] {
		t.Errorf("%d programs became %d", before[programs], after[programs])
	}
}

// GLSL promises nothing of sin and cos, and those of some GPUs are off by a pixel in two thousand.
func TestASpriteFarFromItsOriginTurnsExactly(t *testing.T) {
	b := newBatch(t, crisp)
	sprite := swatch(b, "red", red)
	for i := range 200 {
		op := batch.At(0, 0).Origin(5000, 0).Rotate(float32(i-100) * 0.37)
		corners := sprite.Corners(batch.R(0, 0, 4, 4), op)
		got := render(t, b, func() {
			b.SetCamera(screen.LookAt((corners[0].X+corners[2].X)/2, (corners[0].Y+corners[2].Y)/2).Zoom(8))
			b.Draw(sprite, op)
		})
		var sum image.Point
		drawn := 0
		for at := range side * side {
			if got.Pix[4*at] > 0 {
				sum, drawn = sum.Add(image.Pt(at%side, at/side)), drawn+1
			}
		}
		const middle = (side - 1) / 2.0
		if off := math.Hypot(float64(sum.X)/float64(drawn)-middle, float64(sum.Y)/float64(drawn)-middle); !(off < 0.5) {
			t.Fatalf("at turn %d the sprite is %.1f pixels from where Corners puts it", i, off)
		}
	}
}
