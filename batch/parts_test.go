package batch_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// cutOuts returns translucent figures that are worth storing in parts: a
// cross of noise, stripes and flat colour, and then mirrored and turned copies.
func cutOuts(r *rand.Rand) []*image.NRGBA {
	w, h := 48+r.IntN(16), 48+r.IntN(16)
	first := solid(w, h, blank)
	paint := func(area image.Rectangle, shade func(x, y int) uint8) {
		for i := range area.Dx() * area.Dy() {
			x, y := area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()
			first.SetNRGBA(x, y, color.NRGBA{shade(x, y), 200 - shade(x, y)/2, 90, 160})
		}
	}
	noisy := func(int, int) uint8 { return uint8(r.IntN(128)) }
	paint(image.Rect(r.IntN(3), 20, w-r.IntN(3), 28+r.IntN(6)), func(_, y int) uint8 { return uint8(y * 37 % 128) })
	paint(image.Rect(20, r.IntN(3), 30+r.IntN(6), h), noisy)
	paint(image.Rect(0, 0, 6, 7), noisy)
	paint(image.Rect(w-9, h-12, w, h-r.IntN(3)), func(int, int) uint8 { return 77 })
	mirrored, turned := solid(w, h, blank), solid(h, w, blank)
	for i := range w * h {
		c := first.NRGBAAt(i%w, i/w)
		mirrored.SetNRGBA(w-1-i%w, i/w, c)
		turned.SetNRGBA(i/w, w-1-i%w, c)
	}
	return []*image.NRGBA{first, mirrored, turned}
}

// packBothWays packs images, each with itself as its normal map, as whole sprites and in parts.
func packBothWays(t *testing.T, options pack.Options, images []*image.NRGBA) (whole, inParts *atlas.Atlas) {
	t.Helper()
	var named []pack.Image
	for i, m := range images {
		named = append(named, pack.Image{Name: fmt.Sprint(i), Image: m})
		if options.Companions != nil {
			named[i].Companions = []image.Image{m}
		}
	}
	whole = must(pack.Pack(context.Background(), named, nil, options))
	options.Mesh = true
	inParts = must(pack.Pack(context.Background(), named, nil, options))
	if !inParts.HasParts() {
		t.Fatal("no sprite was cut into parts")
	}
	for i, m := range images {
		whole.Sprites[i].Borders, inParts.Sprites[i].Borders = bordersFor(m), bordersFor(m)
	}
	return whole, inParts
}

// differences counts the pixels with a channel that is off by more than tolerance.
func differences(got, want *image.RGBA, tolerance int) (count int) {
	for i := 0; i < len(got.Pix); i += 4 {
		worst := 0
		for c := i; c < i+4; c++ {
			d := int(got.Pix[c]) - int(want.Pix[c])
			worst = max(worst, d, -d)
		}
		if worst > tolerance {
			count++
		}
	}
	return count
}

func TestPartsDrawAsTheirSourcesWould(t *testing.T) {
	b := newBatch(t, nil)
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 10))
		options, images := pack.DefaultOptions(), cutOuts(r)
		options.Rotate, options.MaxSize = atlas.Rotation(r.IntN(3)), image.Pt(70+r.IntN(60), 70+r.IntN(60))
		_, a := packBothWays(t, options, images)
		sheet, filter := must(b.Upload(a)), batch.Filter(seed%2)
		sheet.SetFilter(filter)
		want, i := newReference(filter), r.IntN(len(images))
		p, camera := randomPose(r), randomCamera(r)
		got := render(t, b, func() {
			b.SetCamera(camera)
			b.Draw(must(sheet.Sprite(fmt.Sprint(i))), p.op())
		})
		want.draw(images[i], p, camera)
		wantImage(t, got, want.image(), offGrid(3), want.unsure)
		sheet.Release()
	}
}

func TestPartsGiveTheSamePictureThroughEveryMethod(t *testing.T) {
	b := newBatch(t, nil)
	anywhere := must(b.NewMaterial("anywhere", batch.MaterialOptions{Companions: []string{"_n"}, Fragment: `
		vec4 shade(vec2 uv, vec4 tint) { return 0.5 * (sprite(1.2 - 1.4 * uv.yx) + companion(0, uv + 0.1).a * tint); }`}))
	area := batch.R(3, 5, 41, 37)
	methods := map[string]func(*batch.Sprite, batch.Op){
		"whole":      b.Draw,
		"small":      func(s *batch.Sprite, op batch.Op) { b.Draw(s, op.Scale(0.15, 0.15)) },
		"cropped":    func(s *batch.Sprite, op batch.Op) { b.DrawCropped(s, area, op) },
		"few tiles":  func(s *batch.Sprite, op batch.Op) { b.DrawTiled(s, batch.R(30, 20, 70, 70), op) },
		"many tiles": func(s *batch.Sprite, op batch.Op) { b.DrawTiled(s, batch.R(30, 20, 400, 400), op) },
		"nine-slice": func(s *batch.Sprite, op batch.Op) { b.DrawNineSlice(s, 70, 45, op) },
		"skewed":     func(s *batch.Sprite, op batch.Op) { b.DrawSkewed(s, batch.V(0.4, 0.1), op) },
		"clipped": func(s *batch.Sprite, op batch.Op) {
			b.DrawRect(batch.R(0, 0, 1, 1), batch.White)
			b.PushClip(area)
			b.SetFlash(batch.RGBA(255, 0, 0, 99))
			b.Draw(s, op)
			b.PopClip()
		},
		"projected": func(s *batch.Sprite, op batch.Op) {
			b.SetCamera(screen.Project(tilted))
			b.Draw(s, op)
		},
		"snapped": func(s *batch.Sprite, _ batch.Op) {
			b.SetCamera(screen.Zoom(1.7).Snap())
			b.Draw(s, batch.At(3.3, 1.6))
		},
		"retained": func(s *batch.Sprite, op batch.Op) {
			layer := must(b.Retain("layer", func() { b.Draw(s, op) }))
			b.DrawRetained(layer)
			layer.Release()
		},
	}
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 11))
		options := pack.DefaultOptions()
		options.Companions, options.MipLevels, options.MaxSize = []string{"_n"}, int(seed%3/2), image.Pt(80, 80)
		whole, inParts := packBothWays(t, options, cutOuts(r))
		sheets, name := []*batch.Sheet{must(b.Upload(whole)), must(b.Upload(inParts))}, fmt.Sprint(r.IntN(3))
		op := batch.At(between(r, 20, 40), between(r, 20, 40)).Origin(0.5, 0.5).Rotate(between(r, 0, 7)).Scale(between(r, 1.2, 2), -1.7)
		for method, draw := range methods {
			for _, material := range []*batch.Material{nil, anywhere} {
				picture := func(sheet *batch.Sheet) *image.RGBA {
					return render(t, b, func() {
						b.SetMaterial(material)
						draw(must(sheet.Sprite(name)), op)
					})
				}
				// On the canvas's own edge, a pixel may fall to either side.
				if off := differences(picture(sheets[1]), picture(sheets[0]), offGrid(4)); off > 2 {
					t.Errorf("seed %d, %s, material %v: %d pixels differ", seed, method, material != nil, off)
				}
				wantCalls(t, b)
			}
		}
	}
}

// cracked returns a sprite of one translucent colour in parts that meet in T-junctions.
func cracked() *atlas.Atlas {
	a := swatches("cracked", color.NRGBA{255, 0, 0, 128})
	s := &a.Sprites[0]
	a.Gutter, s.Rect, s.Size = 1, image.Rectangle{}, image.Pt(60, 60)
	for i := range 9 {
		edges := [4]int{0, 19 + 3*(i/3), 41 - 2*(i/3), 60}
		s.Parts = append(s.Parts, atlas.Part{Area: image.Rect(edges[i%3], 20*(i/3), edges[i%3+1], 20*(i/3+1)), Rect: image.Rect(1, 1, 2, 2)})
	}
	return a
}

func TestOneSpriteMayHavePartsInSeveralArrays(t *testing.T) {
	b := newBatch(t, nil)
	colors := []color.NRGBA{red, green}
	a := wholePages(0, []image.Point{{40, 40}, {3, 3}}, func(size image.Point) atlas.Picture {
		return atlas.Picture{Image: solid(size.X, size.Y, colors[3/size.X])}
	})
	s := &a.Sprites[0]
	a.Gutter, s.Rect, s.Size = 1, image.Rectangle{}, image.Pt(12, 1)
	for x := range 12 {
		s.Parts = append(s.Parts, atlas.Part{Area: image.Rect(x, 0, x+1, 1), Page: x % 2, Rect: image.Rect(1, 1, 2, 2)})
	}
	if arrays := a.ArrayLayout(atlas.PNG, 1024).Arrays; len(arrays) != 2 {
		t.Fatalf("the arrays are %v", arrays)
	}
	got := render(t, b, inRow(b, must(must(b.Upload(a)).Sprite("0"))))
	for x := range 12 {
		wantPixel(t, got, x, 0, colors[x%2])
	}
}

func TestPartsAreWatertight(t *testing.T) {
	for _, samples := range []int{0, 4} {
		t.Run(fmt.Sprint(samples, " samples"), func(t *testing.T) {
			b, r := newBatch(t, nil), rand.New(rand.NewPCG(1, 12))
			sprite := must(must(b.Upload(cracked())).Sprite("cracked"))
			layer := must(b.Retain("layer", func() { b.Draw(sprite, batch.At(32, 32).Origin(0.5, 0.5).Scale(3, 3)) }))
			resolve := drawOn(t, gl.RGBA8, samples)
			for i := range 200 {
				op := batch.At(32+float32(i%4)/4, 32).Origin(0.5, 0.5).Scale(between(r, 2.2, 4), 3).Rotate(between(r, 0, 7) * float32(i%5))
				check(tryFrame(b, func() {
					if i%7 > 0 {
						b.Draw(sprite, op)
						return
					}
					b.SetCamera(screen.Rotate(between(r, 0, 7)))
					b.DrawRetained(layer)
				}))
				wantImage(t, resolve(), (*image.RGBA)(solid(side, side, color.NRGBA{128, 0, 0, 128})), 0, nil)
			}
		})
	}
}

func TestHandlesFollowReloadsInAndOutOfParts(t *testing.T) {
	b, r := newBatch(t, nil), rand.New(rand.NewPCG(1, 14))
	sheet := must(b.Upload(swatches("0", red)))
	sprite, op := must(sheet.Sprite("0")), batch.At(-20, -20).Scale(2, 2)
	layer := must(b.Retain("layer", func() { b.Draw(sprite, op) }))
	tinted := shaded(b, "", "sprite(uv) * tint")
	for i := range 12 {
		whole, inParts := packBothWays(t, pack.DefaultOptions(), cutOuts(r))
		fixed := must(b.Upload(whole))
		want := render(t, b, func() { b.Draw(must(fixed.Sprite("0")), op) })
		wantImage(t, render(t, b, func() {
			b.SetMaterial([]*batch.Material{nil, tinted}[i/2%2])
			[]func(){func() { b.Draw(sprite, op) }, func() { b.DrawRetained(layer) }}[i%2]()
			check(sheet.Replace(must(b.Upload([]*atlas.Atlas{inParts, inParts, whole}[i%3]))))
		}), want, 2, nil)
	}
}
