package batch_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
	"github.com/atlaspack/atlaspack/batch"
)

// withRandomSprites runs try on the first sprite of many random atlases.
func withRandomSprites(t *testing.T, try func(*batch.Batch, *rand.Rand, *batch.Sprite, *image.NRGBA, *reference)) {
	b := newBatch(t, nil)
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 3))
		a, images := randomAtlas(r)
		a.Sprites[0].Borders = bordersFor(images[0])
		sheet, want := must(b.Upload(a)), newReference(batch.Filter(seed%2))
		sheet.SetFilter(batch.Filter(seed % 2))
		got := render(t, b, func() { try(b, r, must(sheet.Sprite("0")), images[0], want) })
		wantImage(t, got, want.image(), offGrid(3), want.unsure)
		sheet.Release()
	}
}

func bordersFor(m *image.NRGBA) *atlas.Borders {
	w, h := m.Rect.Dx(), m.Rect.Dy()
	return &atlas.Borders{Left: w / 2, Right: w / 5, Top: h / 4, Bottom: h / 3}
}

func part(m *image.NRGBA, r image.Rectangle) *image.NRGBA {
	sub := *m.SubImage(r).(*image.NRGBA)
	sub.Rect = sub.Rect.Sub(r.Min)
	return &sub
}

func rectOf(r image.Rectangle) batch.Rect {
	return batch.R(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()))
}

func TestCroppedDrawsAsThePartAloneWould(t *testing.T) {
	withRandomSprites(t, func(b *batch.Batch, r *rand.Rand, s *batch.Sprite, m *image.NRGBA, want *reference) {
		x, y := r.IntN(m.Rect.Dx()), r.IntN(m.Rect.Dy())
		crop, p := image.Rect(x, y, x+1+r.IntN(m.Rect.Dx()-x), y+1+r.IntN(m.Rect.Dy()-y)), randomPose(r)
		b.DrawCropped(s, rectOf(crop), p.op())
		want.draw(part(m, crop), p, screen)
	})
}

func TestCroppingPastTheEdgeAddsNothing(t *testing.T) {
	b := newBatch(t, nil)
	got := render(t, b, func() { b.DrawCropped(swatch(b, "red", red), batch.R(-4, 0, 20, 20), batch.At(0, 0)) })
	wantRow(t, got, blank, red, blank)
}

func TestTiledDrawsAsTilesSideBySideWould(t *testing.T) {
	withRandomSprites(t, func(b *batch.Batch, r *rand.Rand, s *batch.Sprite, m *image.NRGBA, want *reference) {
		w, h := m.Rect.Dx(), m.Rect.Dy()
		scrollX, scrollY := r.IntN(w), r.IntN(h)
		b.DrawTiled(s, batch.R(float32(scrollX+w*100_000), float32(scrollY-3*h), 22, 22), batch.At(0, 0).Scale(3, 3))
		for y := -scrollY; y < 22; y += h {
			for x := -scrollX; x < 22; x += w {
				p := poseAt(float32(3*x), float32(3*y))
				p.scale = batch.V(3, 3)
				want.draw(m, p, screen)
			}
		}
	})
}

// The panels are trimmed and turned, as imported ones may be.
func TestNineSliceStretchesAsTheUnpackedPanelDoes(t *testing.T) {
	withRandomSprites(t, func(b *batch.Batch, r *rand.Rand, s *batch.Sprite, m *image.NRGBA, want *reference) {
		w, h, edge := 16+r.IntN(40), 16+r.IntN(40), bordersFor(m)
		b.DrawNineSlice(s, float32(w), float32(h), batch.At(3+float32(w), 5).Origin(1, 0))
		cuts := func(first, last, size int) [4]int { return [4]int{0, first, size - last, size} }
		u, x := cuts(edge.Left, edge.Right, m.Rect.Dx()), cuts(edge.Left, edge.Right, w)
		v, y := cuts(edge.Top, edge.Bottom, m.Rect.Dy()), cuts(edge.Top, edge.Bottom, h)
		for cell := range 9 {
			i, j := cell%3, cell/3
			if from := image.Rect(u[i], v[j], u[i+1], v[j+1]); !from.Empty() {
				p := poseAt(float32(3+x[i]), float32(5+y[j]))
				p.scale = batch.V(float32(x[i+1]-x[i])/float32(from.Dx()), float32(y[j+1]-y[j])/float32(from.Dy()))
				want.draw(part(m, from), p, screen)
			}
		}
	})
}

func TestNineSliceHasNoHolesAtAnySize(t *testing.T) {
	b := newBatch(t, nil)
	faint := color.NRGBA{255, 0, 0, 128}
	for _, scale := range []float64{1, 0.5} {
		a := packed(pack.DefaultOptions(), solid(8, 8, faint))
		a.Scale, a.Sprites[0].Borders = scale, &atlas.Borders{Left: 4, Right: 4, Top: 3, Bottom: 1}
		panel := must(must(b.Upload(a)).Sprite("0"))
		for _, size := range []int{0, 1, 5, 8, 33} {
			want := render(t, b, func() { b.DrawRect(rectOf(image.Rect(0, 0, size, size)), batch.ColorOf(faint)) })
			wantImage(t, render(t, b, func() { b.DrawNineSlice(panel, float32(size), float32(size), batch.At(0, 0)) }), want, 0, nil)
		}
	}
}

func TestQuadDrawsTheUntrimmedPicture(t *testing.T) {
	withRandomSprites(t, func(b *batch.Batch, _ *rand.Rand, s *batch.Sprite, m *image.NRGBA, want *reference) {
		w, h := 3*s.Size().X, 2*s.Size().Y
		b.DrawQuad(s, [4]batch.Vec{batch.V(w, 0), batch.V(0, 0), batch.V(0, h), batch.V(w, h)}, batch.White)
		p := poseAt(w, 0)
		p.scale = batch.V(-3, 2)
		want.draw(m, p, screen)
	})
}

func TestShapesNeedNoTexture(t *testing.T) {
	b := newBatch(t, nil)
	got := render(t, b, func() {
		b.DrawRect(batch.R(1, 2, 3, 4), batch.RGB(255, 0, 0))
		b.DrawLine(batch.V(10, 20), batch.V(30, 20), 4, batch.RGB(0, 255, 0))
		b.DrawLine(batch.V(40, 9), batch.V(40, 1), 1, batch.RGB(0, 0, 255))
		b.DrawRect(batch.R(1, 2, 1, 1), batch.RGB(0, 255, 255).Additive())
	})
	want := solid(side, side, blank)
	fill(want, image.Rect(1, 2, 4, 6), red)
	fill(want, image.Rect(10, 18, 30, 22), green)
	fill(want, image.Rect(39, 1, 40, 9), blue)
	want.SetNRGBA(1, 2, white)
	wantImage(t, got, (*image.RGBA)(want), 0, nil)
	if stats := b.Stats(); stats.Sprites != 4 || stats.TextureBinds != 0 || stats.DrawCalls != 1 {
		t.Errorf("%+v", stats)
	}
}

func TestFewLargeTilesAndManySmallOnesDrawAlike(t *testing.T) {
	withRandomSprites(t, func(b *batch.Batch, _ *rand.Rand, s *batch.Sprite, m *image.NRGBA, want *reference) {
		w, h := s.Size().X, s.Size().Y
		b.DrawTiled(s, batch.R(0, 0, 2*w, 2*h), batch.At(-9*w+5, -9*h+5).Scale(9, 9))
		b.DrawTiled(s, batch.R(0, 0, 99*w, h), batch.At(0, 40))
		for i := range 4 {
			p := poseAt(float32(i%2-1)*9*w+5, float32(i/2-1)*9*h+5)
			p.scale = batch.V(9, 9)
			want.draw(m, p, screen)
		}
		for x := float32(0); x < side; x += w {
			want.draw(m, poseAt(x, 40), screen)
		}
	})
}

func TestSkewLeansThePictureAboutItsOrigin(t *testing.T) {
	withRandomSprites(t, func(b *batch.Batch, r *rand.Rand, s *batch.Sprite, m *image.NRGBA, want *reference) {
		p := randomPose(r)
		p.skew = batch.V(between(r, -0.6, 0.6), between(r, -0.6, 0.6))
		b.DrawSkewed(s, p.skew, p.op())
		want.draw(m, p, screen)
	})
}

func TestCirclesAreRoundAndSmoothAtAnyZoom(t *testing.T) {
	b, r := newBatch(t, nil), rand.New(rand.NewPCG(1, 18))
	for i := range 20 {
		centre, radius, width := batch.V(between(r, 20, 40), between(r, 20, 40)), between(r, 2, 20), between(r, 1, 6)
		zoom := between(r, 0.5, 3)
		camera := screen.Zoom(zoom).Rotate(between(r, 0, 6))
		got := render(t, b, func() {
			b.SetCamera(camera)
			if i%2 == 0 {
				b.DrawRing(centre, radius, width, batch.White)
			} else {
				b.DrawCircle(centre, radius, batch.White)
			}
		})
		want, middle := image.NewRGBA(got.Rect), camera.ToScreen(centre)
		for p := range side * side {
			distance := math.Hypot(float64(p%side)+0.5-float64(middle.X), float64(p/side)+0.5-float64(middle.Y))
			within := func(radius float32) float64 { return min(max(float64(radius*zoom)-distance+0.5, 0), 1) }
			cover := within(radius)
			if i%2 == 0 && width < radius {
				cover -= within(radius - width)
			}
			want.Set(p%side, p/side, color.Alpha{uint8(255*cover + 0.5)})
		}
		wantImage(t, got, want, offGrid(3), nil)
	}
}

func TestBoxesFollowTheirSpriteThroughAnOp(t *testing.T) {
	b, r := newBatch(t, crisp), rand.New(rand.NewPCG(1, 19))
	m, fist := solid(16, 12, blank), image.Rect(9, 2, 14, 6)
	fill(m, fist, red)
	a := packed(pack.DefaultOptions(), m)
	a.Sprites[0].Pivot, a.Sprites[0].Boxes = &atlas.Pivot{X: 0.5, Y: 1}, []atlas.Box{{Name: "body"}, {Name: "fist", Rect: fist}}
	sprite := must(must(b.Upload(a)).Sprite("0"))
	for range 20 {
		op := batch.At(32, 32).Scale(float32(2-4*r.IntN(2)), 1).Rotate(float32(r.IntN(4)) * math.Pi / 2)
		box, found := sprite.Box("fist", op)
		got := render(t, b, func() { b.Draw(sprite, op) })
		for i := range side * side {
			if inside := box.Contains(batch.V(float32(i%side)+0.5, float32(i/side)+0.5)); !found || inside != (got.Pix[4*i] > 0) {
				t.Fatalf("the box is %v, and pixel %d,%d is %v", box, i%side, i/side, got.Pix[4*i:][:4])
			}
		}
	}
	if _, found := sprite.Box("foot", batch.At(0, 0)); found {
		t.Error("found a box that the sprite lacks")
	}
	if box := batch.R(0, 0, 4, 4); !box.Overlaps(batch.R(3, -9, 9, 10)) || box.Overlaps(batch.R(4, 0, 4, 4)) {
		t.Error("rectangles must overlap if, and only if, they share some area")
	}
}

func TestContentLiesInsideThePaddingOrElseTheBorders(t *testing.T) {
	b := newBatch(t, nil)
	a := swatches("padded", red, "bordered", red, "plain", red)
	a.Scale, a.Sprites[0].ContentPadding = 0.5, &atlas.Borders{Left: 1, Top: 2, Right: 6, Bottom: 0}
	a.Sprites[0].Borders, a.Sprites[1].Borders = &atlas.Borders{Left: 2}, &atlas.Borders{Left: 2, Bottom: 1}
	sheet := must(b.Upload(a))
	for name, want := range map[string]batch.Rect{"padded": batch.R(12, 24, 86, 26), "bordered": batch.R(14, 20, 96, 28), "plain": batch.R(10, 20, 100, 30)} {
		if got := must(sheet.Sprite(name)).Content(batch.R(10, 20, 100, 30)); got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
	if got := must(sheet.Sprite("padded")).Content(batch.R(0, 0, 7, 9)); got != batch.R(1, 4, 0, 5) {
		t.Errorf("in too small an area, got %v", got)
	}
}
