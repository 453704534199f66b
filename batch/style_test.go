package batch_test

import (
	"context"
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

func TestClipsFlashesAndMaterialsMixInOneCall(t *testing.T) {
	b := newBatch(t, nil)
	// It is a second tint, which the reference can stand in for.
	dimmer := shaded(b, "", "sprite(uv) * tint * spriteData().w")
	for seed := range uint64(60) {
		r := rand.New(rand.NewPCG(seed, 17))
		a, images := randomAtlas(r)
		sheet, want := must(b.Upload(a)), newReference(batch.Linear)
		got := render(t, b, func() {
			for i, m := range images {
				p := randomPose(r)
				p.flash = [4]uint8{uint8(r.Uint32()), 255, 0, uint8(r.IntN(2) * r.IntN(256))}
				want.clip = image.Rect(r.IntN(20), r.IntN(20), side-r.IntN(20), side-r.IntN(20))
				op := p.op()
				b.SetMaterial(nil)
				if r.IntN(2) == 0 {
					b.SetMaterial(dimmer)
					p.tint[3] /= 2
				}
				b.SetData(0, 0, 0, 0.5)
				b.SetFlash(batch.RGBA(p.flash[0], p.flash[1], p.flash[2], p.flash[3]))
				b.PushClip(rectOf(want.clip))
				b.Draw(must(sheet.Sprite(a.Sprites[i].Name)), op)
				b.PopClip()
				want.draw(m, p, screen)
			}
		})
		wantImage(t, got, want.image(), offGrid(5), want.unsure)
		wantCalls(t, b)
		sheet.Release()
	}
}

func TestEachSpriteHasItsOwnData(t *testing.T) {
	b := newBatch(t, nil)
	sprite, painter := swatch(b, "white", white), shaded(b, "", "spriteData()")
	layer := must(b.Retain("layer", func() {
		b.Draw(sprite, batch.At(16, 0))
		b.SetData(1, 1, 1, 1)
		b.Draw(sprite, batch.At(20, 0))
	}))
	wantRow(t, render(t, b, func() {
		b.SetMaterial(painter)
		b.Draw(sprite, batch.At(0, 0))
		b.SetData(1, 0, 0, 1)
		b.DrawRect(batch.R(4, 0, 4, 4), batch.White)
		b.Flush()
		b.DrawCropped(sprite, batch.R(0, 0, 4, 4), batch.At(8, 0))
		b.SetData(0, 1, 0, 1)
		b.Draw(sprite, batch.At(12, 0))
		b.DrawRetained(layer)
	}), blank, red, red, green, green, white)
}

func TestALongListSendsOnlyTheRowsInSight(t *testing.T) {
	b := newBatch(t, nil)
	row := swatch(b, "row", red)
	list := func() {
		b.DrawRect(batch.R(0, 0, side, side), batch.RGB(0, 0, 255))
		b.PushClip(batch.R(0, 10, 20, 40))
		for i := range 500 {
			y := float32(4*i - 1000)
			b.PushClip(batch.R(0, y, 2, 4))
			b.Draw(row, batch.At(0, y))
			b.PopClip()
			b.Draw(row, batch.At(8, y))
		}
		b.PopClip()
	}
	render(t, b, list)
	want := solid(side, side, blue)
	fill(want, image.Rect(0, 10, 2, 50), red)
	fill(want, image.Rect(8, 10, 12, 50), red)
	wantImage(t, render(t, b, list), (*image.RGBA)(want), 0, nil)
	wantCalls(t, b)
	if sent := b.Stats().BytesUploaded; sent > 2000 {
		t.Errorf("%d bytes were sent for 11 rows", sent)
	}
}

func TestPlainSpritesShareACallWithOneThatAdds(t *testing.T) {
	b := newBatch(t, nil)
	for _, fragment := range []string{"", dimShader} {
		add := must(b.NewMaterial("add", batch.MaterialOptions{Blend: batch.BlendAdd, Fragment: fragment}))
		wantRow(t, render(t, b, func() {
			b.DrawRect(batch.R(0, 0, 8, 4), batch.RGB(255, 0, 0))
			b.SetMaterial(add)
			b.DrawRect(batch.R(0, 0, 8, 4), batch.RGB(0, 255, 255))
			b.SetMaterial(nil)
			b.DrawRect(batch.R(4, 0, 4, 4), batch.RGB(0, 0, 255))
		}), white, blue)
		wantCalls(t, b)
	}
}

func TestAFaultyMaterialSparesThePlainSpritesAmongIt(t *testing.T) {
	b := newBatch(t, nil)
	sprite, faulty := swatch(b, "red", red), shaded(b, "uniform Texture ramp;", "clamped(ramp, uv)")
	wantError(t, tryFrame(b, func() {
		for i, m := range []*batch.Material{nil, faulty, nil} {
			b.SetMaterial(m)
			b.Draw(sprite, batch.At(float32(4*i), 0))
		}
	}), "has no texture")
	wantRow(t, gltest.Pixels(), red, blank, red)
}

func TestASortKeyTakesThePlaceOfY(t *testing.T) {
	b := newBatch(t, nil)
	b.SortByY(0, true)
	wantRow(t, render(t, b, func() {
		b.SetSortKey(10)
		b.DrawRect(batch.R(0, 0, 12, 30), batch.RGB(255, 0, 0))
		b.DrawCropped(swatch(b, "green", green), batch.R(0, 0, 4, 4), batch.At(4, 0))
		b.SetSortKey(batch.NoSortKey)
		b.DrawRect(batch.R(8, 0, 4, 11), batch.RGB(0, 0, 255))
		b.DrawRect(batch.R(0, 0, 16, 9), batch.White)
	}), red, green, blue, white)
}

func TestANormalTurnsWithItsSprite(t *testing.T) {
	b := newBatch(t, nil)
	options := pack.DefaultOptions()
	options.Companions = []string{"_n"}
	rightAndUp := solid(4, 4, color.NRGBA{128 + 76, 128 + 51, 128 + 88, 255}) // 0.6, 0.4, 0.69
	a := must(pack.Pack(context.Background(), []pack.Image{{Name: "a", Image: solid(4, 4, white), Companions: []image.Image{rightAndUp}}}, []atlas.Animation{}, options))
	sprite := must(must(b.Upload(a)).Sprite("a"))
	normals := must(b.NewMaterial("normals", batch.MaterialOptions{
		Companions: []string{"_n"}, Fragment: "vec4 shade(vec2 uv, vec4 tint) { return vec4(worldNormal(0, uv) * 0.5 + 0.5, 1); }",
	}))
	at := batch.At(2, 2).Origin(0.5, 0.5)
	for want, draw := range map[[3]float64]func(){
		{0.6, -0.4, 0.69}:  func() { b.SetCamera(screen.Rotate(1).LookAt(2, 2).Zoom(99)); b.Draw(sprite, at) },
		{-0.6, -0.4, 0.69}: func() { b.Draw(sprite, at.FlipX().Scale(3, 1)) },
		{0.6, 0.4, 0.69}:   func() { b.DrawNineSlice(withBorders(b, a), 4, 4, at.FlipY()) },
		{0.4, 0.6, 0.69}:   func() { b.Draw(sprite, at.Rotate(math.Pi/2)) },
		{-0.6, 0.4, 0.69}:  func() { b.DrawQuad(sprite, sprite.Corners(batch.R(0, 0, 4, 4), at.Rotate(math.Pi)), batch.White) },
		{0, 0, 1}:          func() { b.Draw(swatch(b, "no map", white), at) },
	} {
		got := render(t, b, func() { b.SetMaterial(normals); draw() }).RGBAAt(1, 1)
		for i, channel := range []uint8{got.R, got.G, got.B} {
			if math.Abs(float64(channel)/127.5-1-want[i]) > 0.02 {
				t.Errorf("got %v, want the normal %v", got, want)
			}
		}
	}
}

func withBorders(b *batch.Batch, a *atlas.Atlas) *batch.Sprite {
	a.Sprites[0].Borders = &atlas.Borders{Left: 1, Top: 1, Right: 1, Bottom: 1}
	return must(must(b.Upload(a)).Sprite(a.Sprites[0].Name))
}

func TestTheWorldPositionIsTheSameOnATarget(t *testing.T) {
	b := newBatch(t, nil)
	target, camera := must(b.NewTarget("target", side, side)), screen.LookAt(100, 150).Zoom(0.5).Rotate(1)
	positions := shaded(b, "", "vec4(worldPosition() / 255.0, 0, 1)")
	want := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		world := camera.ToWorld(batch.V(float32(i%side)+0.5, float32(i/side)+0.5))
		want.SetRGBA(i%side, i/side, color.RGBA{uint8(world.X + 0.5), uint8(world.Y + 0.5), 0, 255})
	}
	for _, surface := range []*batch.Texture{nil, target} {
		got := render(t, b, func() {
			b.SetTarget(surface)
			b.SetCamera(camera)
			b.SetMaterial(positions)
			b.DrawRect(batch.R(0, 0, 300, 300), batch.White)
		})
		if surface != nil {
			got = must(target.Read())
		}
		wantImage(t, got, want, 1, nil)
	}
}

func TestAMaterialKeepsTheNamesThatItHadTaken(t *testing.T) {
	b := newBatch(t, nil)
	materials := map[string]string{
		"uniform vec2 scale, worldPosition = vec2(1, 0);":           "vec4(worldPosition, 0, 1)",
		"vec4 spriteData(float red) { return vec4(red, 0, 0, 1); }": "spriteData(1.0)",
		"#define worldNormal vec4(1, 0, 0, 1)":                      "worldNormal",
		"// vec4 spriteData() is the library's":                     "spriteData() + vec4(1, 0, 0, 1)",
	}
	if gl.Built == gl.Desktop { // GLSL ES reserves the word
		materials["float sample = 1.0;"] = "vec4(sample, 0, 0, 1)"
	}
	for declarations, result := range materials {
		wantRow(t, render(t, b, func() {
			b.SetMaterial(shaded(b, declarations, result))
			inRow(b, swatch(b, "a", white), swatch(b, "b", white))()
		}), red, red)
	}
}
