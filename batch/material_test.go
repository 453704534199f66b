package batch_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
	"github.com/atlaspack/atlaspack/batch"
)

func shaded(b *batch.Batch, uniforms, result string) *batch.Material {
	return must(b.NewMaterial("test", batch.MaterialOptions{Fragment: uniforms + "\nvec4 shade(vec2 uv, vec4 tint) { return " + result + "; }"}))
}

func TestSharedAndClonedMaterials(t *testing.T) {
	b := newBatch(t, nil)
	sprite, shared := swatch(b, "white", white), shaded(b, "uniform vec3 paint = vec3(1, 0, 0);", "vec4(paint, 1)")
	private := shared.Clone("private")
	row := func(materials ...*batch.Material) func() {
		return func() {
			for i, m := range materials {
				b.SetMaterial(m)
				b.Draw(sprite, batch.At(float32(4*i), 0))
			}
		}
	}
	wantRow(t, render(t, b, row(shared, shared, shared)), red, red, red)
	wantCalls(t, b)
	check(shared.Set("paint", 0, 1, 0))
	wantRow(t, render(t, b, row(shared, shared, private, nil)), green, green, red, white)
	wantCalls(t, b, batch.CauseMaterial)
	shared.Release()
	wantRow(t, render(t, b, row(private)), red)
	if err := tryFrame(b, row(shared)); !errors.Is(err, batch.ErrReleased) {
		t.Errorf("got %v", err)
	}
}

func TestAChangeDoesNotReachSpritesAlreadySubmitted(t *testing.T) {
	b := newBatch(t, nil)
	sprite, m := swatch(b, "white", white), shaded(b, "uniform vec4 add; uniform Texture base;", "clamped(base, uv) + add")
	reds, greens := must(b.NewTexture("red", solid(1, 1, red))), must(b.NewTexture("green", solid(1, 1, green)))
	check(m.SetTexture("base", reds))
	got := render(t, b, func() {
		b.SetMaterial(m)
		b.SetLayer(1) // so it is drawn last, too
		b.Draw(sprite, batch.At(0, 0))
		b.SetLayer(0)
		check(m.SetTexture("base", greens))
		b.Draw(sprite, batch.At(4, 0))
		check(m.Set("add", 1, 0, 1, 0))
		b.Draw(sprite, batch.At(8, 0))
		m.Release()
		reds.Release()
	})
	wantRow(t, got, red, green, white)
}

func TestUniformsOfEveryType(t *testing.T) {
	b := newBatch(t, nil)
	m := shaded(b, "uniform int origin; uniform bool on; uniform mat2 view; uniform vec2 list[4]; uniform ivec2 pair; uniform float unused;",
		"vec4(float(origin + pair.y) / 255.0, on ? view[1][0] : 0.0, list[1].y, 1)")
	check(errors.Join(m.Set("origin", 3), m.Set("on", 1), m.Set("view", 0, 0, 1, 0), m.Set("pair", 0, 4), m.Set("unused", 1),
		m.Set("list", 0, 0, 0, 0.2, 0, 0, 0, 0)))
	wantRow(t, render(t, b, func() {
		b.SetMaterial(m)
		b.DrawRect(batch.R(0, 0, 4, 4), batch.White)
	}), color.NRGBA{7, 255, 51, 255})
	wantError(t, m.Set("viev", 1), `material "test" has no uniform "viev"`, `"view"`)
	wantError(t, m.Set("tint", 1), `no uniform "tint"`)
	wantError(t, m.Set("view", 1), "takes 4 numbers, not 1")
	wantError(t, m.SetTexture("view", must(b.NewTarget("t", 1, 1))), "use Set")
}

func TestAMaterialSeesTheUntrimmedSprite(t *testing.T) {
	b := newBatch(t, nil)
	sprite := must(must(b.Upload(packed(pack.DefaultOptions(), letterF()))).Sprite("0"))
	want := render(t, b, func() { b.Draw(sprite, batch.At(4, 3)) })
	wantImage(t, render(t, b, func() {
		b.SetMaterial(shaded(b, "", "sprite(uv - vec2(4, 3) / spriteSize())"))
		b.Draw(sprite, batch.At(0, 0))
	}), want, 0, nil)
}

func TestCompanionsAreFoundByNameAndNeverPremultiplied(t *testing.T) {
	b := newBatch(t, nil)
	upload := func(suffixes []string, maps ...image.Image) *batch.Sprite {
		options := pack.DefaultOptions()
		options.Companions, options.MaxSize, options.NoDedupe = suffixes, image.Pt(6, 6), true
		images := []pack.Image{{Name: "a", Image: solid(4, 4, white)}, {Name: "b", Image: solid(4, 4, white), Companions: maps}}
		return must(must(b.Upload(must(pack.Pack(context.Background(), images, []atlas.Animation{}, options)))).Sprite("b"))
	}
	sprites := []*batch.Sprite{
		upload([]string{"_n"}, solid(4, 4, color.NRGBA{255, 0, 0, 9})),
		upload([]string{"_e", "_n"}, solid(4, 4, blue), solid(4, 4, green)),
		upload(nil),
	}
	m := must(b.NewMaterial("lit", batch.MaterialOptions{
		Fragment: "vec4 shade(vec2 uv, vec4 tint) { return vec4(companion(1, uv).rgb, 1); }", Companions: []string{"_x", "_n"},
	}))
	wantRow(t, render(t, b, func() {
		b.SetMaterial(m)
		for i, sprite := range sprites {
			b.Draw(sprite, batch.At(float32(4*i), 0))
		}
	}), red, green, color.NRGBA{A: 255})
	wantCalls(t, b)
}

func TestBlendModes(t *testing.T) {
	b := newBatch(t, nil)
	for blend, want := range map[batch.Blend]uint8{batch.BlendNormal: 51, batch.BlendAdd: 151, batch.BlendMultiply: 20, batch.BlendScreen: 131} {
		got := render(t, b, func() {
			b.Clear(batch.RGB(100, 100, 100))
			b.SetMaterial(must(b.NewMaterial("blend", batch.MaterialOptions{Blend: blend})))
			b.DrawRect(batch.R(0, 0, 4, 4), batch.RGB(51, 51, 51))
			b.DrawRect(batch.R(4, 0, 4, 4), batch.Color{})
		})
		wantRow(t, got, color.NRGBA{want, want, want, 255}, color.NRGBA{100, 100, 100, 255})
	}
}

func TestShaderErrors(t *testing.T) {
	b := newBatch(t, nil)
	for source, want := range map[string][]string{
		"\nvec4 shade(vec2 uv, vec4 tint) {\n\treturn tnit;\n}":                                      {"line 3: ", "\treturn tnit;"},
		"\ufeffvec4 shade(vec2 uv, vec4 tint) {\r\n\treturn tnit;\r\n}":                              {"line 2: "},
		"vec4 shade(vec2 uv, vec4 tint) {":                                                           {"line 1: "},
		"vec4 shade(vec2 uv) { return vec4(1); }":                                                    {"shade"},
		"#version 330\nvoid main() {}":                                                               {"must define vec4 shade"},
		"uniform sampler2D ramp; vec4 shade(vec2 uv, vec4 tint) { return texture(ramp, uv); }":       {`"ramp"`, "Texture"},
		"uniform Block { vec4 inside; }; vec4 shade(vec2 uv, vec4 tint) { return inside; } // block": {`"inside"`},
	} {
		_, err := b.NewMaterial("broken", batch.MaterialOptions{Fragment: source})
		wantError(t, err, append(want, `material "broken"`)...)
	}
	_, err := b.NewMaterial("broken", batch.MaterialOptions{Fragment: "vec4 shade(vec2 uv, vec4 tint) { return texture(tnit, uv); }"})
	wantError(t, err, "tnit")
	if strings.Count(err.Error(), "\n") != 2 {
		t.Errorf("one slip gave:\n%v", err)
	}
	if live := b.Live(); live != (batch.Live{}) {
		t.Errorf("%+v", live)
	}
}
