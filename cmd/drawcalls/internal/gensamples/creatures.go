package main

import "math"

func (f folder) creatures() {
	f.animate("hero/idle", 4, 112, 104, func(c *canvas, phase float64) { fox(c, phase, 0) })
	f.animate("hero/run", 8, 112, 104, func(c *canvas, phase float64) { fox(c, phase, 1) })
	f.animate("creatures/slime", 6, 72, 80, slime)
	f.animate("creatures/bee", 4, 64, 64, bee)
	f.animate("creatures/bat", 6, 96, 72, bat)
}

// fox faces right. Its pace is 0 at rest and 1 at a run.
func fox(c *canvas, phase, pace float64) {
	bob := (1-pace)*1.2*math.Sin(phase) - pace*(2+2.5*math.Cos(2*phase))
	pose := func(s shape) shape { return s.turned(58, 84, 0.12*pace).moved(0, bob) }
	leg := func(hip, phase float64, p paint) {
		x, y := hip+pace*13*math.Sin(phase), 98-pace*7*max(math.Cos(phase), 0)
		s := melt(3, limb(hip, 84+bob, 5, x, y-1, 3.6), oval(x+2, y, 6, 3.8))
		c.flat(s, p)
		c.fill(s.within(circle(x+2, y+2, 8)), bark.shaded())
	}
	arm := func(phase float64, p paint) {
		c.flat(pose(limb(55, 72, 3.6, 55, 81, 3.4).turned(55, 71, 0.25+pace*1.1*math.Sin(phase))), p)
	}

	wag := func(s shape) shape { return pose(s.turned(48, 84, 0.16*math.Sin(phase+1)-0.3*pace)) }
	tail := melt(8, limb(47, 84, 3, 29, 73, 11), limb(27, 70, 10, 19, 52, 1))
	c.solid(wag(tail), orange, 4)
	c.fill(wag(tail.within(union(circle(15, 53, 13), circle(27, 55, 8)))), cream)

	leg(63, phase+math.Pi, orange.shaded())
	leg(53, phase, orange)
	body := oval(58, 77, 13, 13.5)
	c.solid(pose(body), orange, 3)
	c.fill(pose(body.within(oval(65, 78, 7.5, 11))), cream)
	arm(phase, orange)

	flutter := 0.25*math.Sin(2*phase)*pace + 0.9*pace
	c.solid(pose(limb(48, 65, 2.5, 39, 76, 4).turned(48, 65, flutter)), teal, 2)
	c.solid(pose(line(49, 65, 68, 66, 9)), teal, 2)
	foxHead(c, pose)
}

func foxHead(c *canvas, pose func(shape) shape) {
	for _, ear := range []shape{polygon(64, 30, 78, 13, 81, 36), polygon(42, 37, 44, 12, 60, 28)} {
		c.flat(pose(ear.grown(2.5)), orange)
		c.fill(pose(ear.grown(-2)), bark.shaded())
	}
	head := melt(6, oval(61, 45, 22, 18), limb(68, 51, 9, 86, 51, 3.5), polygon(35, 53, 46, 43, 52, 59).grown(1))
	c.solid(pose(head), orange, 4)
	c.fill(pose(head.within(melt(5, oval(50, 59, 17, 10), oval(78, 60, 20, 10)))), cream)
	c.fill(pose(oval(88, 49, 3.8, 3)), ink)
	c.fill(pose(circle(73, 52, 5).stroke(1.5).within(under(54.5))), ink)
	c.fill(pose(oval(53, 53, 4.5, 2.8)), pink)
	for _, x := range []float64{60, 75} {
		c.fill(pose(oval(x, 43.5, 3.2, 4.4)), ink)
		c.fill(pose(circle(x+0.8, 41.8, 1.5)), white)
	}
}

func slime(c *canvas, phase float64) {
	stretch, lift := 1+0.2*math.Sin(phase+0.7), 14*max(math.Sin(phase), 0)
	rx, ry := 24/stretch, 19*stretch
	y := 77 - lift - ry
	c.solid(melt(6, oval(36, y, rx*0.9, ry-1), oval(36, y+ry*0.5, rx, ry*0.45)), lime, 5)
	c.fill(oval(36-rx*0.4, y-ry*0.5, 5, 2.6).turned(36-rx*0.4, y-ry*0.5, -0.7), white.faded(0.85))
	c.eye(32, y+1, 4)
	c.eye(46, y+1, 4)
	c.fill(oval(39, y+6, 3.4, 4).within(under(y+6)), ink)
	c.fill(union(oval(25, y+7, 3.5, 2.2), oval(51, y+7, 3, 2.2)), pink)
}

func bee(c *canvas, phase float64) {
	flap := 0.4 * math.Sin(phase)
	c.flat(oval(36, 19, 6, 11).turned(33, 30, 0.3+flap), blue.lit())
	c.flat(polygon(6, 41, 16, 37, 16, 44), cream)
	body := oval(33, 40, 20, 15)
	c.solid(body, gold, 4)
	c.fill(body.grown(1).within(union(circle(52, 40, 22).stroke(5), circle(52, 40, 32).stroke(5))), ink)
	c.flat(oval(27, 18, 7, 12).turned(30, 30, -0.4+flap), white.mix(blue, 0.2))
	c.fill(union(line(45, 27, 50, 19, 2), circle(50, 19, 2.6)), ink)
	c.eye(44, 37, 3.6)
	c.fill(oval(40, 44, 3.4, 2.2), red.lit())
}

func bat(c *canvas, phase float64) {
	wing := polygon(56, 32, 74, 22, 90, 42, 58, 46).grown(1).without(union(circle(82, 48, 8), circle(67, 51, 8)))
	c.solid(wing.turned(56, 37, 0.6*math.Sin(phase)).mirrored(48), violet.shaded(), 3)
	y := 38 - 2*math.Sin(phase)
	c.solid(melt(3, circle(48, y, 14), polygon(51, y-11, 60, y-21, 60, y-5).grown(1)).mirrored(48), violet, 4)
	c.fill(circle(54, y-1, 5).mirrored(48), cream)
	c.eye(43, y-1, 3.2)
	c.eye(54, y-1, 3.2)
	c.fill(polygon(49.5, y+7, 54, y+7, 52, y+11.5).mirrored(48), white)
	c.fill(line(42, y+6.5, 54, y+6.5, 1.5), ink)
}
