package main

import "math"

func (f folder) props() {
	f.add("props/forest/tree", 192, 240, tree)
	f.add("props/forest/pine", 128, 208, pine)
	f.add("props/forest/cottage", 224, 208, cottage)
	f.add("props/forest/bush", 96, 56, func(c *canvas) {
		c.solid(melt(3, circle(24, 42, 17), circle(48, 32, 23), circle(73, 42, 16)), green.mix(teal, 0.4), 6)
		c.fill(union(circle(28, 39, 3), circle(46, 24, 3), circle(56, 39, 3), circle(74, 38, 3)), pink)
	})
	f.add("props/forest/flower", 32, 48, func(c *canvas) {
		c.flat(union(line(16, 20, 16, 48, 3), oval(22, 37, 6, 2.5).turned(22, 37, -0.6)), green)
		c.flat(star(16, 16, 7, 1, 5).grown(4.5), pink)
		c.fill(circle(16, 16, 4), gold)
	})
	f.add("props/forest/fence", 96, 56, func(c *canvas) {
		c.solid(union(box(4, 20, 92, 27, 2), box(4, 38, 92, 45, 2)), wood.shaded(), 2)
		for _, x := range []float64{18, 48, 78} {
			c.solid(polygon(x-5, 60, x-5, 14, x, 7, x+5, 14, x+5, 60).grown(1), wood.lit(), 3)
		}
	})
	f.add("props/cave/crystal", 96, 96, func(c *canvas) { crystals(c, blue) })
	f.add("props/cave/amethyst", 96, 96, func(c *canvas) { crystals(c, violet.mix(pink, 0.4)) })
	f.add("props/cave/spikes", 96, 112, func(c *canvas) {
		c.solid(melt(8, limb(24, 116, 16, 22, 56, 2), limb(52, 116, 20, 54, 8, 2), limb(78, 116, 12, 80, 74, 2)), rgb(0x6b62a4), 6)
	})
	f.add("props/mushroom", 48, 48, func(c *canvas) {
		c.solid(limb(24, 26, 5, 24, 44, 7), cream, 3)
		toadstoolCap(c, 24, 27, 19)
	})
	f.add("props/rock", 64, 40, func(c *canvas) {
		c.solid(polygon(10, 42, 16, 18, 34, 11, 49, 21, 55, 42).grown(4), stone, 6)
	})
	f.add("props/sign", 64, 72, func(c *canvas) {
		c.solid(box(26, 6, 35, 76, 3), bark, 2)
		c.solid(polygon(7, 16, 46, 16, 57, 28, 46, 40, 7, 40).grown(2), wood, 3)
		c.fill(union(line(15, 24, 41, 24, 2.5), line(15, 32, 33, 32, 2.5)), bark.shaded())
	})
	f.add("props/crate", 64, 64, func(c *canvas) {
		c.solid(box(5, 7, 59, 61, 4), wood, 3)
		c.flat(box(15, 17, 49, 51, 1), bark)
		c.flat(line(14, 52, 50, 16, 8).within(box(14, 16, 50, 52, 1)), wood)
	})
	f.add("props/chest", 80, 64, chest)
	f.add("props/lantern", 64, 128, lantern)
	f.animate("props/fire", 6, 72, 80, campfire)
}

func tree(c *canvas) {
	c.solid(melt(12, limb(96, 130, 10, 96, 232, 14), oval(96, 242, 28, 8), limb(98, 178, 6, 128, 140, 4)), bark, 9)
	leaves := melt(4, circle(96, 52, 44), circle(50, 82, 38), circle(142, 80, 39), circle(66, 122, 36), circle(126, 120, 36), circle(96, 90, 40))
	c.solid(leaves, green.mix(teal, 0.25), 16)
	for _, at := range [][2]float64{{76, 52}, {128, 72}, {48, 98}, {100, 108}} {
		c.fill(circle(at[0], at[1], 9).stroke(2.6).within(under(at[1]+4)), teal.shaded())
	}
	for _, at := range [][2]float64{{106, 42}, {72, 86}, {146, 98}, {66, 128}, {122, 128}} {
		c.solid(circle(at[0], at[1], 5.5), red, 2)
	}
}

func pine(c *canvas) {
	c.solid(box(55, 160, 73, 214, 2), bark, 6)
	for tier := range 4 {
		y, half := 172-36*float64(tier), 54-9*float64(tier)
		hem := below(func(x float64) float64 { return y - 5 + 7*math.Abs(wave(x-64, 44)) })
		c.solid(polygon(64-half, y, 64, y-54, 64+half, y).grown(5).without(hem), teal.mix(ink, 0.18), 7)
	}
}

// toadstoolCap stands on y.
func toadstoolCap(c *canvas, x, y, radius float64) {
	dome := melt(radius/8, oval(x, y, radius*0.95, radius*0.95).without(under(y)), oval(x, y, radius, radius/6))
	c.solid(dome, red, 2+radius/10)
	spot := func(u, v, size float64) shape { return oval(x+u*radius, y-v*radius, size*radius, size*radius*0.85) }
	c.fill(union(spot(-0.5, 0.32, 0.19), spot(0.04, 0.66, 0.16), spot(0.52, 0.3, 0.16), spot(0.02, 0.16, 0.1)).within(dome), cream)
}

func cottage(c *canvas) {
	c.solid(box(162, 12, 184, 70, 3), stone, 4)
	c.solid(box(157, 5, 189, 16, 4), stone, 3)
	walls := limb(112, 110, 56, 112, 184, 70)
	c.solid(walls, cream, 14)
	c.fill(walls.within(oval(112, 112, 102, 28)), cream.shaded())
	toadstoolCap(c, 112, 108, 102)
	c.solid(box(70, 150, 112, 240, 21), wood, 4)
	c.fill(union(line(84, 156, 84, 208, 1.6), line(98, 156, 98, 208, 1.6)), bark)
	c.flat(circle(104, 184, 2), gold)
	c.solid(circle(144, 166, 17), wood, 2)
	c.flat(circle(144, 166, 11), gold.lit())
	c.fill(union(line(133, 166, 155, 166, 2.4), line(144, 155, 144, 177, 2.4)), ink)
}

func crystals(c *canvas, p paint) {
	for _, s := range []struct{ top, lean float64 }{{40, -0.55}, {32, 0.5}, {8, -0.04}} {
		place := func(part shape) shape { return part.turned(48, 102, s.lean) }
		c.flat(place(polygon(41, 104, 36, s.top+16, 48, s.top, 60, s.top+16, 55, 104)), p)
		c.fill(place(polygon(49, 104, 50, s.top+19, 60, s.top+16, 55, 104)), p.shaded())
		c.fill(place(polygon(36, s.top+16, 48, s.top, 50, s.top+19)), p.lit().lit())
	}
}

func chest(c *canvas) {
	body := union(box(7, 10, 73, 50, 16), box(7, 30, 73, 61, 3))
	c.solid(body, bark.mix(red, 0.2), 5)
	c.solid(body.within(box(56, 0, 63, 64, 0).mirrored(40)), gold, 2)
	c.fill(line(6, 33, 74, 33, 2.6), ink)
	c.solid(box(33, 27, 47, 43, 4), gold, 2)
	c.fill(limb(40, 33, 2.4, 40, 38, 1.2), ink)
}

func lantern(c *canvas) {
	c.solid(union(box(10, 6, 18, 132, 3), box(5, 12, 52, 19, 3)), bark, 3)
	c.fill(line(42, 19, 42, 30, 2.4), ink)
	c.flat(polygon(32, 36, 52, 36, 49, 58, 35, 58), gold)
	c.fill(oval(42, 48, 4.5, 7), cream)
	c.flat(union(polygon(30, 35, 42, 27, 54, 35), line(35, 60, 49, 60, 3)), stone.shaded())
}

func campfire(c *canvas, phase float64) {
	sway, leap := math.Sincos(phase)
	flame := func(size float64) shape {
		tongue := func(x, tipX, height, radius float64) shape {
			return limb(36+x*size, 68-radius*size, radius*size, 36+tipX*size, 68-height*size, 0.5)
		}
		return melt(4*size, tongue(0, 5*sway, 57+4*leap, 15), tongue(-8, -17, 36+6*sway, 9), tongue(8, 17, 38-7*leap, 9))
	}
	c.fill(flame(1).grown(1.5), red)
	c.fill(flame(0.92), orange)
	c.fill(flame(0.64), gold)
	c.fill(flame(0.36), cream)
	c.solid(line(13, 72, 56, 66, 10), bark, 3)
	c.solid(line(17, 66, 59, 72, 10), wood.shaded(), 3)
}
