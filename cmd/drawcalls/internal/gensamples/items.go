package main

import "math"

func (f folder) items() {
	f.animate("items/coin", 6, 48, 48, coin)
	f.add("items/gem", 48, 48, func(c *canvas) {
		c.flat(polygon(14, 9, 34, 9, 43, 20, 24, 42, 5, 20), blue)
		c.fill(polygon(31, 20, 43, 20, 24, 42), blue.shaded())
		c.fill(polygon(14, 9, 34, 9, 43, 20, 5, 20), blue.lit())
		c.fill(polygon(24, 9, 31, 20, 17, 20), white.faded(0.8))
	})
	f.add("items/star", 56, 56, func(c *canvas) {
		c.solid(star(28, 30, 21, 11, 5).grown(3), gold, 4)
		c.eye(23, 29, 3)
		c.eye(33, 29, 3)
	})
	f.add("items/key", 56, 48, func(c *canvas) {
		c.solid(union(circle(15, 24, 8).stroke(6), line(24, 24, 49, 24, 6), line(47, 25, 47, 33, 5), line(39, 25, 39, 31, 5)), gold, 2)
	})
	f.add("items/potion", 48, 56, func(c *canvas) {
		c.solid(box(19, 4, 29, 14, 2), wood, 2)
		c.flat(melt(3, circle(24, 36, 16), box(18, 12, 30, 26, 1), line(17, 13, 31, 13, 4)), white.mix(blue, 0.3))
		c.fill(circle(24, 36, 13.5).within(under(31)), red.mix(violet, 0.3))
		c.fill(union(circle(28, 38, 2.4), circle(21, 43, 1.6), line(15, 33, 18, 27, 3)), white.faded(0.85))
	})
	f.add("items/apple", 48, 48, func(c *canvas) {
		c.flat(line(24, 16, 22, 6, 2), bark)
		c.solid(oval(29, 29, 12, 14).turned(29, 29, 0.2).mirrored(24), red, 4)
		c.flat(oval(32, 9, 6, 3).turned(32, 9, -0.5), green)
		c.fill(line(14, 26, 16, 22, 3), white.faded(0.8))
	})
}

func coin(c *canvas, phase float64) {
	width := max(math.Abs(math.Cos(phase/2)), 0.22)
	c.solid(oval(24, 24, 16*width, 16), gold, 3)
	c.fill(oval(24, 24, 11*width, 11).stroke(1.6), orange)
	c.fill(oval(24, 24, 2.6*width, 6), orange)
}

func (f folder) particles() {
	f.add("particles/glow", 64, 64, func(c *canvas) { c.halo(circle(32, 32, 0), white, 32) })
	f.add("particles/spark", 32, 32, func(c *canvas) {
		c.halo(circle(16, 16, 0), white.faded(0.7), 16)
		c.fill(star(16, 16, 13, 3.2, 4), white)
	})
	f.add("particles/smoke", 48, 48, func(c *canvas) {
		c.halo(melt(4, circle(20, 26, 7), circle(29, 26, 6), circle(25, 19, 6)), white.faded(0.8), 10)
	})
}

func (f folder) ui() {
	heart := limb(20, 31, 2.5, 27.5, 15, 8.5).mirrored(20)
	f.add("ui/heart", 40, 40, func(c *canvas) {
		c.solid(heart, red, 3)
		c.fill(circle(12, 13, 2.5), white.faded(0.85))
	})
	f.add("ui/heart_empty", 40, 40, func(c *canvas) { c.flat(heart, stone.mix(ink, 0.5)) })
	f["ui/coin"], f["ui/gem"] = f["items/coin_1"], f["items/gem"]

	f.nineSlice("ui/panel", 64, 64, 22, func(c *canvas) {
		c.solid(box(3, 3, 61, 61, 14), wood, 3)
		c.flat(box(10, 10, 54, 54, 7), rgb(0x3a2a55))
	})
	f.nineSlice("ui/button", 56, 48, 18, func(c *canvas) { c.solid(box(3, 3, 53, 45, 12), teal, 5) })
	f.nineSlice("ui/bar", 32, 24, 10, func(c *canvas) { c.solid(box(3, 3, 29, 21, 7), white, 4) })
}
