package main

import "math"

// A shape gives a point's distance from its outline in pixels, negative inside.
type shape func(x, y float64) float64

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

func clamp(v float64) float64 { return min(max(v, 0), 1) }

func circle(cx, cy, radius float64) shape {
	return func(x, y float64) float64 { return length(x-cx, y-cy) - radius }
}

// oval is exact only near the outline, which is where it matters.
func oval(cx, cy, rx, ry float64) shape {
	return func(x, y float64) float64 {
		u, v := (x-cx)/rx, (y-cy)/ry
		r := length(u, v)
		if r < 1e-6 {
			return -min(rx, ry)
		}
		return r * (r - 1) / length(u/rx, v/ry)
	}
}

func box(left, top, right, bottom, corner float64) shape {
	return func(x, y float64) float64 {
		dx, dy := max(left-x, x-right)+corner, max(top-y, y-bottom)+corner
		return length(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - corner
	}
}

// limb joins two circles.
func limb(x0, y0, r0, x1, y1, r1 float64) shape {
	dx, dy := x1-x0, y1-y0
	return func(x, y float64) float64 {
		t := clamp(((x-x0)*dx + (y-y0)*dy) / (dx*dx + dy*dy))
		return length(x-x0-t*dx, y-y0-t*dy) - r0 - t*(r1-r0)
	}
}

func line(x0, y0, x1, y1, width float64) shape { return limb(x0, y0, width/2, x1, y1, width/2) }

// polygon takes its corners as x, y, x, y, ...
func polygon(xy ...float64) shape {
	var edges []shape
	for i := 0; i < len(xy); i += 2 {
		edges = append(edges, line(xy[i], xy[i+1], xy[(i+2)%len(xy)], xy[(i+3)%len(xy)], 0))
	}
	outline := union(edges...)
	return func(x, y float64) float64 {
		distance := outline(x, y)
		for i := 0; i < len(xy); i += 2 {
			x0, y0, x1, y1 := xy[i], xy[i+1], xy[(i+2)%len(xy)], xy[(i+3)%len(xy)]
			if (y0 > y) != (y1 > y) && x < x0+(y-y0)*(x1-x0)/(y1-y0) {
				distance = -distance
			}
		}
		return distance
	}
}

func star(cx, cy, outer, inner float64, points int) shape {
	var xy []float64
	for i := range 2 * points {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(points))
		radius := [2]float64{outer, inner}[i%2]
		xy = append(xy, cx+radius*sin, cy-radius*cos)
	}
	return polygon(xy...)
}

// below is everything under a gently sloping curve.
func below(curve func(x float64) float64) shape {
	return func(x, y float64) float64 { return (curve(x) - y) / length(1, curve(x+0.5)-curve(x-0.5)) }
}

func under(top float64) shape { return func(_, y float64) float64 { return top - y } }

func union(parts ...shape) shape { return melt(0, parts...) }

// melt is a union whose joints are filled in over the given reach.
func melt(reach float64, parts ...shape) shape {
	return func(x, y float64) float64 {
		distance := parts[0](x, y)
		for _, part := range parts[1:] {
			d := part(x, y)
			overlap := reach - math.Abs(d-distance)
			distance = min(distance, d)
			if overlap > 0 {
				distance -= overlap * overlap / (4 * reach)
			}
		}
		return distance
	}
}

func (s shape) within(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), other(x, y)) }
}

func (s shape) without(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), -other(x, y)) }
}

func (s shape) grown(by float64) shape { return func(x, y float64) float64 { return s(x, y) - by } }

func (s shape) stroke(width float64) shape {
	return func(x, y float64) float64 { return math.Abs(s(x, y)) - width/2 }
}

func (s shape) moved(dx, dy float64) shape {
	return func(x, y float64) float64 { return s(x-dx, y-dy) }
}

// turned rotates clockwise about a point.
func (s shape) turned(cx, cy, radians float64) shape {
	sin, cos := math.Sincos(radians)
	return func(x, y float64) float64 { return s(cx+(x-cx)*cos+(y-cy)*sin, cy-(x-cx)*sin+(y-cy)*cos) }
}

// mirrored shows what is right of the axis on both its sides.
func (s shape) mirrored(axis float64) shape {
	return func(x, y float64) float64 { return s(axis+math.Abs(x-axis), y) }
}
