package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
)

// The programs in cmd/bench/peers draw this same scene: change them with it.
const (
	benchRegions = 16
	benchCell    = 32
	benchShifts  = 64 // each frame starts one further into the table of poses
)

type pose struct {
	x, y, angle float32
	tint        batch.Color
}

// benchAtlas is four rows of four grey squares.
func benchAtlas() (*atlas.Atlas, error) {
	page := image.NewNRGBA(image.Rect(0, 0, 4*benchCell, 4*benchCell))
	a := &atlas.Atlas{Scale: 1, Pages: []atlas.Page{{Size: page.Rect.Max, Picture: atlas.Picture{Image: page}}}}
	for i := range benchRegions {
		rect := image.Rect(0, 0, benchCell, benchCell).Add(image.Pt(i%4, i/4).Mul(benchCell))
		draw.Draw(page, rect, image.NewUniform(color.Gray{uint8(255 - 8*i)}), image.Point{}, draw.Src)
		a.Sprites = append(a.Sprites, atlas.Sprite{Name: fmt.Sprint(i), Rect: rect, Size: rect.Size()})
	}
	return a, nil
}

func benchPoses(count int) []pose {
	state := uint32(1)
	random24 := func() uint32 {
		state = state*1664525 + 1013904223
		return state >> 8
	}
	upTo := func(most float32) float32 { return float32(random24()) / (1 << 24) * most }
	poses := make([]pose, count)
	for i := range poses {
		x, y, angle, tint := upTo(width), upTo(height), upTo(2*math.Pi), random24()
		poses[i] = pose{x, y, angle, batch.RGB(uint8(tint>>16), uint8(tint>>8), uint8(tint))}
	}
	return poses
}

func bench(s *stage, sprites int) (func(time.Duration), error) {
	if len(s.atlas.Sprites) == 0 {
		return nil, errors.New("the atlas has no sprites")
	}
	var regions [benchRegions]*batch.Sprite
	for i := range regions {
		regions[i] = s.sprite(s.atlas.Sprites[i%len(s.atlas.Sprites)].Name)
	}
	poses := benchPoses(sprites + benchShifts)
	return func(t time.Duration) {
		drawPoses(s.Batch, &regions, poses[t/tick%benchShifts:][:sprites], s.mode == naiveMode)
	}, s.err
}

func drawPoses(b *batch.Batch, regions *[benchRegions]*batch.Sprite, poses []pose, flushEach bool) {
	for i := range poses {
		p := &poses[i]
		b.Draw(regions[i%benchRegions], batch.At(p.x, p.y).Origin(0.5, 0.5).Rotate(p.angle).Tint(p.tint))
		if flushEach {
			b.Flush()
		}
	}
}
