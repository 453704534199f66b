package main

import (
	"cmp"
	"errors"
	"time"

	"golang.org/x/image/font/gofont/gobold"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/text"
)

const (
	groundLayer = iota
	unitLayer
	nameLayer
)

// litUnit lights a sprite by its normal map, and dyes it in the colour of its
// team, which is the sprite's data.
const litUnit = `
uniform vec3 lamp;

vec4 shade(vec2 uv, vec4 tint) {
	vec4 texel = sprite(uv) * tint;
	vec3 dyed = mix(texel.rgb, spriteData().rgb * dot(texel.rgb, vec3(0.5, 0.7, 0.2)), spriteData().a);
	vec3 toLamp = normalize(lamp - vec3(worldPosition(), 0.0));
	return vec4(dyed * (0.55 + 0.75 * max(dot(worldNormal(0, uv), toLamp), 0.0)), texel.a);
}`

const vignette = `
vec4 shade(vec2 uv, vec4 tint) {
	vec2 away = uv - 0.5;
	return sprite(uv) * vec4(mix(vec3(1.05, 1.0, 0.95), vec3(0.35, 0.3, 0.6), 2.0 * dot(away, away)), 1.0);
}`

// A battle is a whole strategy game's frame.
type battle struct {
	*stage
	field     *field
	units     []unit
	rosters   *rosters
	font      *text.Font
	lit, post *batch.Material
	picture   *batch.Texture // of the world, for post
}

func newBattle(s *stage, units int) (func(time.Duration), error) {
	a, err := sampleAtlas("battle")
	if err != nil {
		return nil, err
	}
	if err := s.upload(a); err != nil {
		return nil, err
	}
	b := &battle{stage: s, units: muster(s, units)}
	face, err := text.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	var errs [5]error
	b.font, errs[0] = text.NewFont(s.Batch, face)
	b.lit, errs[1] = s.NewMaterial("lit", batch.MaterialOptions{Fragment: litUnit, Companions: []string{"_n"}})
	b.post, errs[2] = s.NewMaterial("vignette", batch.MaterialOptions{Fragment: vignette})
	b.picture, errs[3] = s.NewTarget("world", max(s.size.X, 1), max(s.size.Y, 1))
	b.field, errs[4] = newField(s)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	for _, resource := range []interface{ Release() }{b.font, b.lit, b.post, b.picture, b.field} {
		s.onRelease(resource.Release)
	}
	b.rosters = newRosters(s, b.font, b.units)
	s.SortByY(unitLayer, true)
	s.update = b.update
	return b.draw, s.err
}

func (b *battle) update(t, _ time.Duration) error {
	turn := seconds(t) / 5
	return cmp.Or(b.field.update(t), b.lit.Set("lamp", battleCentre+700*sway(turn+0.25), battleCentre+400*sway(turn), 260))
}

func (b *battle) draw(t time.Duration) {
	now, screen := seconds(t), cameraFor(b.size)
	b.SetTarget(b.picture)
	b.SetCamera(screen.LookAt(battleCentre+160*sway(now/23), battleCentre+90*sway(now/17)).Zoom(0.95 + 0.35*sway(now/11)))
	b.Scope("map", func() { b.DrawRetained(b.field.Retained) })
	b.Scope("units", func() {
		for i := range b.units {
			b.drawUnit(&b.units[i], t)
		}
	})

	b.SetTarget(nil)
	b.SetLayer(groundLayer)
	b.Scope("post", func() {
		b.SetCamera(batch.Screen(b.size.X, b.size.Y))
		b.SetMaterial(b.post)
		b.Draw(b.picture.Sprite(), batch.At(0, 0))
		b.SetMaterial(nil)
	})
	b.SetCamera(screen)
	b.Scope("lists", func() { b.rosters.draw(t) })
}

func (b *battle) drawUnit(u *unit, t time.Duration) {
	const barWidth, barHeight = 40, 5
	feet, facing := u.place(t)
	sprite := u.clip.At(t + u.lag)

	b.SetLayer(unitLayer)
	b.SetSortKey(feet.Y)
	b.SetMaterial(b.lit)
	b.SetData(u.dye[0], u.dye[1], u.dye[2], 0.8)
	b.SetFlash(batch.White.Fade(u.hurt(t)))
	b.Draw(sprite, batch.At(feet.X, feet.Y).Origin(0.5, 1).Scale(facing*u.scale, u.scale))
	b.SetFlash(batch.Color{})
	b.SetData(0, 0, 0, 0)
	b.SetMaterial(nil)

	bar := batch.R(feet.X-barWidth/2, feet.Y-u.scale*sprite.Size().Y-barHeight, barWidth, barHeight)
	b.DrawRect(bar, shade)
	b.DrawRect(batch.R(bar.X+1, bar.Y+1, (bar.W-2)*u.health(t), bar.H-2), lime)

	b.SetLayer(nameLayer)
	b.font.Draw(u.name, text.Style{Size: 11, Outline: 1.2, OutlineColor: shade}, batch.At(feet.X, bar.Y).Origin(0.5, 1).Tint(cream))
}
