package main

import (
	"math"
	"time"

	"github.com/atlaspack/atlaspack/batch"
)

// sink is how far feet go into a tile, whose turf starts below its top.
const sink = 7

// A world is a level with its art looked up.
type world struct {
	*stage
	*level
	moteCount    int
	sky          *sky
	props, tiles []piece
	hero         clip
	glow, spark  *batch.Sprite
}

type piece struct {
	prop
	clip clip
}

func game(s *stage, sprites int) (func(time.Duration), error) {
	w, h := newWorld(s, &forest, sprites), newHUD(s)
	return func(t time.Duration) {
		w.draw(t)
		s.Scope("hud", func() { h.draw(t, forest.caption) })
	}, s.err
}

func newWorld(s *stage, l *level, motes int) *world {
	w := &world{stage: s, level: l, moteCount: motes, hero: s.clip("hero/run"), glow: s.sprite("particles/glow"), spark: s.sprite("particles/spark")}
	if l.outside {
		w.sky = newSky(s)
	}
	for _, p := range l.props {
		w.props = append(w.props, w.find(p))
	}
	for row, line := range l.grid {
		for column, kind := range []byte(line) {
			place := prop{x: float32(column) + 0.5, y: float32(row + 1)}
			if kind == '#' || kind == 'T' || kind == '=' {
				place.name = l.tileName(column, row)
				w.tiles = append(w.tiles, w.find(place))
			}
			// Water runs in behind its banks, and below its surface only the deep shows.
			switch wet := kind == '~' || l.at(column-1, row) == '~' || l.at(column+1, row) == '~'; {
			case kind == 'o':
				place.name, place.animated, place.floats = "items/coin", true, true
				w.props = append(w.props, w.find(place))
			case wet && l.at(column, row-1) == ' ':
				place.name, place.animated = l.tileset+"water", true
				w.props = append(w.props, w.find(place))
			}
		}
	}
	return w
}

func (w *world) find(p prop) piece {
	if p.animated {
		return piece{p, w.clip(p.name)}
	}
	return piece{p, still{w.sprite(p.name)}}
}

func (w *world) draw(t time.Duration) {
	if w.sky != nil {
		w.Scope("sky", func() { w.sky.draw(t) })
	}
	w.Scope("props", func() { w.drawProps(t) })
	w.Scope("motes", func() { w.drawMotes(seconds(t)) })
	w.Scope("tiles", func() {
		for i := range w.tiles {
			p := &w.tiles[i]
			w.stage.draw(p.clip.At(t), batch.At(p.x*tile, p.y*tile).Origin(0.5, 1))
		}
	})
	w.Scope("hero", func() { w.drawHero(t) })
	w.Scope("lights", func() { w.drawLights(seconds(t)) })
}

func (w *world) drawProps(t time.Duration) {
	for row := range w.grid {
		for column := range len(w.grid[row]) {
			if w.at(column, row) == '~' && w.at(column, row-1) == '~' {
				w.DrawRect(batch.R(float32(column-1)*tile, float32(row)*tile, 3*tile, tile), batch.RGB(0x3f, 0x86, 0xd6))
				w.drawn()
			}
		}
	}
	for i := range w.props {
		p := &w.props[i]
		beat := seconds(t)/6 + phase(i)
		x, y := (p.x+p.roam*sway(beat))*tile, p.y*tile+sink
		if p.floats {
			y += 5 * sway(3*beat)
		}
		op := batch.At(x, y)
		if sprite := p.clip.At(t); sprite.Pivot() == (batch.Vec{}) {
			op = op.Origin(0.5, 1)
		}
		if p.roam > 0 && sway(beat+0.25) < 0 {
			op = op.FlipX()
		}
		w.stage.draw(p.clip.At(t), op)
	}
}

func (w *world) drawHero(t time.Duration) {
	const tilesPerSecond = 3.4
	first, last := w.route[0].x, w.route[len(w.route)-1].x
	trip := 2*fraction(t.Seconds()*tilesPerSecond/float64(2*(last-first))) - 1 // -1 to 0 is the way there
	x := last - (last-first)*float32(math.Abs(float64(trip)))
	leg := 1
	for leg < len(w.route)-1 && w.route[leg].x < x {
		leg++
	}
	from, to := w.route[leg-1], w.route[leg]
	along := (x - from.x) / (to.x - from.x)
	y := from.y + (to.y-from.y)*along - 4*to.jump*along*(1-along)
	if to.jump > 0 {
		t = 650 * time.Millisecond // holds the frame at full stride
	}
	op := batch.At(x*tile, y*tile+sink).Origin(0.5, 1)
	if trip >= 0 {
		op = op.FlipX()
	}
	w.stage.draw(w.hero.At(t), op)
}

func (w *world) shine(sprite *batch.Sprite, x, y, scale float32, colour batch.Color, strength float32) {
	w.stage.draw(sprite, batch.At(x, y).Origin(0.5, 0.5).Scale(scale, scale).Tint(colour.Fade(strength).Additive()))
}

func (w *world) drawLights(now float32) {
	for i, l := range w.lights {
		w.shine(w.glow, l.x*tile, l.y*tile, l.size, l.colour, 0.62+0.08*sway(3*now+phase(i)))
		for j := range l.embers {
			age := fraction(float64(now/2 + phase(j)))
			drift := phase(j * j)
			w.shine(w.spark, l.x*tile+110*(drift-0.5)*age+8*sway(2*age+drift), l.y*tile-150*age, 0.65*(1-age), l.colour, 1)
		}
	}
}

func (w *world) drawMotes(now float32) {
	for i := range w.moteCount {
		x, y := scatter(i)
		beat := now/7 + phase(i)
		w.shine(w.glow, x*width+26*sway(beat), 570-300*y*y+18*sway(2*beat+x), 0.16+0.2*phase(3*i), w.motes, 0.55+0.45*sway(3*beat))
	}
}

// A sky is the backdrop of the levels out of doors.
type sky struct {
	*stage
	dusk, star, moon, cloud, mountains, hills *batch.Sprite
}

func newSky(s *stage) *sky {
	return &sky{s, s.sprite("sky/dusk"), s.sprite("particles/spark"), s.sprite("sky/moon"), s.sprite("sky/cloud"), s.sprite("sky/mountains"), s.sprite("sky/hills")}
}

func (s *sky) draw(t time.Duration) {
	const horizon, stars, clouds = 560, 46, 5
	now, dusk := seconds(t), s.dusk.Size()
	s.stage.draw(s.dusk, batch.At(0, 0).Scale(width/dusk.X, horizon/dusk.Y))
	for i := range stars {
		x, y := scatter(i)
		size := (0.2 + 0.35*phase(i)) * (1 - y/2) * (1 + 0.25*sway(now/2+phase(5*i)))
		s.stage.draw(s.star, batch.At(x*width+40*phase(7*i), y*280).Origin(0.5, 0.5).Scale(size, size).Tint(cream.Additive()))
	}
	s.stage.draw(s.moon, batch.At(700, 100).Origin(0.5, 0.5))
	for i := range clouds {
		size := 0.7 + 0.5*phase(i)
		x := fraction(float64(float32(i)/clouds+0.02+now*size/160))*(width+260) - 260
		s.stage.draw(s.cloud, batch.At(x, 120+150*phase(2*i+1)).Scale(size, size).Tint(batch.RGBA(0xf4, 0xb8, 0xdc, 0x90)))
	}
	band := func(sprite *batch.Sprite, bottom, scale float32) {
		s.DrawTiled(sprite, batch.Rect{W: width / scale, H: sprite.Size().Y}, batch.At(0, bottom).Origin(0, 1).Scale(scale, scale))
		s.drawn()
	}
	band(s.mountains, horizon+20, 1.5)
	band(s.hills, horizon+48, 1.25)
}
