package main

import "math"

const tileSide = 64

// wave repeats every period pixels.
func wave(x, period float64) float64 { return math.Sin(2 * math.Pi * x / period) }

func (f folder) tiles() {
	f.terrain("tiles/forest/", rgb(0x96593f), green)
	f.terrain("tiles/cave/", rgb(0x4d4478), rgb(0x8f86cf))
	f.animate("tiles/forest/water", 6, tileSide, tileSide, func(c *canvas, phase float64) {
		water := below(func(x float64) float64 { return 12 + 2.5*wave(x+phase*32/(2*math.Pi), 32) })
		c.fill(water, white.mix(blue, 0.3))
		c.fill(water.moved(0, 4), rgb(0x4aa8e8))
		c.fill(water.moved(16, 24), rgb(0x3f86d6))
		c.fill(union(line(10, 26, 20, 26, 2.5), line(42, 48, 50, 48, 2.5)), white.faded(0.4))
	})
}

// terrain cuts each tile from a block that runs past its joining edges.
func (f folder) terrain(prefix string, soil, turf paint) {
	const near, far, before, past = 5, tileSide - 5, -tileSide, 2 * tileSide
	blocks := map[string]shape{
		"top_left": box(near, near, past, past, 14), "top": box(before, near, past, past, 14), "top_right": box(before, near, far, past, 14),
		"left": box(near, before, past, past, 14), "fill": box(before, before, past, past, 14), "right": box(before, before, far, past, 14),
		"ledge_left": box(near, near, past, 44, 16), "ledge": box(before, near, past, 44, 16), "ledge_right": box(before, near, far, 44, 16),
	}
	pebbles := union(oval(19, 35, 5, 3), oval(47, 54, 6, 3.6), circle(41, 33, 2), circle(15, 55, 2.2), oval(33, 12, 4, 2.5))
	fringe := below(func(x float64) float64 { return 17 + 6*math.Abs(wave(x, 2*tileSide/3.0)) })
	for name, block := range blocks {
		f.add(prefix+name, tileSide, tileSide, func(c *canvas) {
			c.flat(block, soil)
			c.fill(block.without(block.moved(-3, -6)), soil.shaded())
			c.fill(pebbles.within(block.grown(-4)), soil.mix(cream, 0.16))
			if open := block(tileSide/2, 0) > 0; !open {
				return
			}
			top := block.grown(2).without(fringe)
			c.fill(top.moved(0, 6).within(block), soil.shaded())
			c.solid(top, turf, 4)
		})
	}
}

func (f folder) sky() {
	f.add("sky/dusk", 16, 256, func(c *canvas) {
		stops := []paint{rgb(0x221c52), rgb(0x40307c), rgb(0x8a4c9c), rgb(0xee8490), rgb(0xffc48c)}
		c.wash(func(_, y float64) paint {
			whole, part := math.Modf(y / 64)
			return stops[int(whole)].mix(stops[int(whole)+1], part)
		})
	})
	f.add("sky/moon", 144, 144, func(c *canvas) {
		c.halo(circle(72, 72, 36), cream.faded(0.4), 36)
		c.fill(circle(72, 72, 40), cream)
		c.fill(union(circle(58, 60, 9), circle(86, 84, 11), circle(84, 54, 4.5), circle(58, 88, 5)), cream.mix(violet, 0.16))
	})
	f.add("sky/cloud", 192, 80, func(c *canvas) {
		cloud := melt(5, line(20, 60, 172, 60, 26), circle(60, 46, 22), circle(98, 38, 31), circle(136, 50, 19))
		c.fill(cloud, white.mix(violet, 0.3))
		c.fill(cloud.within(cloud.moved(0, -9)), white)
	})
	f.add("sky/mountains", 384, 176, func(c *canvas) {
		peaks := union(polygon(-30, 200, 112, 14, 270, 200), polygon(150, 200, 286, 62, 412, 200), under(150)).grown(5)
		snow := below(func(x float64) float64 { return 46 + x/7 + 5*wave(x, 26) })
		c.fill(peaks, rgb(0x7c54a4))
		c.fill(peaks.without(snow), rgb(0xe6b4d4))
		c.fill(peaks.within(union(polygon(112, 0, 230, 130, 150, 170, 104, 80), polygon(286, 50, 390, 150, 310, 170, 280, 110))), ink.faded(0.14))
		c.wash(func(x, y float64) paint { return rgb(0xb468a0).faded(clamp((y-70)/80) * clamp(0.5-peaks(x, y))) })
	})
	f.add("sky/hills", 384, 128, func(c *canvas) {
		ridge := func(x float64) float64 { return 76 + 13*wave(x, 384) + 6*wave(x+30, 128) }
		parts := []shape{below(ridge)}
		for i, x := range []float64{28, 52, 78, 168, 196, 268, 292, 318, 346} {
			y, height := ridge(x)+6, 38+9*float64(i*i%3)
			parts = append(parts, polygon(x-14, y, x, y-height*0.75, x+14, y), polygon(x-10, y-16, x, y-height, x+10, y-16))
		}
		c.fill(union(parts...), rgb(0x4f3c86))
	})
}
