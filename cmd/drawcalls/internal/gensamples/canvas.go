package main

import (
	"image"
	"image/color"
	"math"
)

// A paint is red, green, blue and alpha from 0 to 1, premultiplied.
type paint [4]float64

func rgb(hex uint32) paint {
	return paint{float64(hex>>16) / 255, float64(hex>>8&0xff) / 255, float64(hex&0xff) / 255, 1}
}

func (p paint) mix(other paint, t float64) paint {
	for i := range p {
		p[i] += (other[i] - p[i]) * t
	}
	return p
}

func (p paint) faded(alpha float64) paint { return paint{}.mix(p, alpha) }
func (p paint) shaded() paint             { return p.mix(rgb(0x4a2466), 0.26) }
func (p paint) lit() paint                { return p.mix(rgb(0xfffbd8), 0.36) }

var (
	ink    = rgb(0x2b1b3a)
	white  = rgb(0xffffff)
	cream  = rgb(0xfff1d6)
	orange = rgb(0xff8f3c)
	gold   = rgb(0xffcb3d)
	red    = rgb(0xf04a5e)
	pink   = rgb(0xff9ab8)
	violet = rgb(0x9a6ee8)
	blue   = rgb(0x4fc8f5)
	teal   = rgb(0x25b5a5)
	green  = rgb(0x5fc45c)
	lime   = rgb(0xa4e04c)
	wood   = rgb(0xc4834e)
	bark   = rgb(0x8a5340)
	stone  = rgb(0x9a94b8)
)

const outlineWidth = 2.2

type canvas struct {
	width, height int
	pixels        []paint
}

func newCanvas(width, height int) *canvas {
	return &canvas{width, height, make([]paint, width*height)}
}

// wash lays a paint, which may vary from place to place, over the canvas.
func (c *canvas) wash(at func(x, y float64) paint) {
	for i := range c.pixels {
		over := at(float64(i%c.width)+0.5, float64(i/c.width)+0.5)
		for channel, value := range over {
			c.pixels[i][channel] = value + c.pixels[i][channel]*(1-over[3])
		}
	}
}

func (c *canvas) fill(s shape, p paint) {
	c.wash(func(x, y float64) paint { return p.faded(clamp(0.5 - s(x, y))) })
}

// flat fills and outlines s.
func (c *canvas) flat(s shape, p paint) {
	c.fill(s.grown(outlineWidth), ink)
	c.fill(s, p)
}

// solid is flat with light from the top left, on a form of the given depth.
func (c *canvas) solid(s shape, p paint, depth float64) {
	c.flat(s, p)
	c.fill(s.without(s.moved(-depth/2, -depth)), p.shaded())
	c.fill(s.without(s.moved(depth/4, depth/2)), p.lit())
}

// halo fades from the outline of s to nothing over the given reach.
func (c *canvas) halo(s shape, p paint, reach float64) {
	c.wash(func(x, y float64) paint { return p.faded(math.Pow(clamp(1-s(x, y)/reach), 2.5)) })
}

func (c *canvas) eye(x, y, size float64) {
	c.fill(oval(x, y, size*0.8, size), ink)
	c.fill(circle(x+size*0.2, y-size*0.4, size*0.36), white)
}

func (c *canvas) image() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, c.width, c.height))
	toByte := func(v float64) uint8 { return uint8(clamp(v)*255 + 0.5) }
	for i, p := range c.pixels {
		if alpha := toByte(p[3]); alpha > 0 {
			m.SetNRGBA(i%c.width, i/c.width, color.NRGBA{toByte(p[0] / p[3]), toByte(p[1] / p[3]), toByte(p[2] / p[3]), alpha})
		}
	}
	return m
}
