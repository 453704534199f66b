package batch_test

import (
	"image"
	"math"
	"math/cmplx"

	"github.com/atlaspack/atlaspack/batch"
)

// A reference draws source images on the CPU, in the plainest way.
type reference struct {
	pixels  [side][side][4]float64
	nearest bool
	clip    image.Rectangle
	// unsure holds the pixels whose centre is so close to an edge that a
	// rasteriser may put it on either side.
	unsure map[image.Point]bool
}

func newReference(filter batch.Filter) *reference {
	return &reference{nearest: filter == batch.Nearest, clip: image.Rect(0, 0, side, side), unsure: map[image.Point]bool{}}
}

// A pose is an Op whose fields the reference can read.
type pose struct {
	at, scale, origin batch.Vec
	angle             float32
	tint, flash       [4]uint8
	skew              batch.Vec
	additive          bool
}

func poseAt(x, y float32) pose {
	return pose{at: batch.V(x, y), scale: batch.V(1, 1), tint: [4]uint8{255, 255, 255, 255}}
}

func (p pose) op() batch.Op {
	tint := batch.RGBA(p.tint[0], p.tint[1], p.tint[2], p.tint[3])
	if p.additive {
		tint = tint.Additive()
	}
	return batch.At(p.at.X, p.at.Y).Scale(p.scale.X, p.scale.Y).Rotate(p.angle).Origin(p.origin.X, p.origin.Y).Tint(tint)
}

func (r *reference) draw(m *image.NRGBA, p pose, camera batch.Camera) {
	doubt := 0.03 // in texels
	if coarse() {
		doubt = 0.12
	}
	w, h := float64(m.Rect.Dx()), float64(m.Rect.Dy())
	near := func(a, b float64) bool { return math.Abs(a-b) < doubt }
	skewX, skewY := float64(p.skew.X), float64(p.skew.Y)
	for y := r.clip.Min.Y; y < r.clip.Max.Y; y++ {
		for x := r.clip.Min.X; x < r.clip.Max.X; x++ {
			world := camera.ToWorld(batch.V(float32(x)+0.5, float32(y)+0.5))
			local := complex(float64(world.X-p.at.X), float64(world.Y-p.at.Y)) * cmplx.Rect(1, -float64(p.angle))
			u, v := real(local)/float64(p.scale.X), imag(local)/float64(p.scale.Y)
			u, v = (u-skewX*v)/(1-skewX*skewY)+float64(p.origin.X)*w, (v-skewY*u)/(1-skewX*skewY)+float64(p.origin.Y)*h
			if min(u, v, w-u, h-v) < -doubt/2 {
				continue
			}
			if near(u, 0) || near(v, 0) || near(u, w) || near(v, h) || r.nearest && (near(u, math.Round(u)) || near(v, math.Round(v))) {
				r.unsure[image.Pt(x, y)] = true
			}
			r.blend(&r.pixels[y][x], r.sample(m, u, v), p)
		}
	}
}

func (r *reference) sample(m *image.NRGBA, u, v float64) (mixed [4]float64) {
	if r.nearest {
		u, v = math.Floor(u)+0.5, math.Floor(v)+0.5
	}
	left, top := math.Floor(u-0.5), math.Floor(v-0.5)
	for _, y := range []float64{top, top + 1} {
		for _, x := range []float64{left, left + 1} {
			weight := (1 - math.Abs(u-0.5-x)) * (1 - math.Abs(v-0.5-y))
			c := m.NRGBAAt(min(max(int(x), 0), m.Rect.Dx()-1), min(max(int(y), 0), m.Rect.Dy()-1))
			for i, channel := range premultiplied([4]uint8{c.R, c.G, c.B, c.A}) {
				mixed[i] += weight * channel
			}
		}
	}
	return mixed
}

func premultiplied(c [4]uint8) [4]float64 {
	alpha := float64(c[3]) / 255
	return [4]float64{float64(c[0]) / 255 * alpha, float64(c[1]) / 255 * alpha, float64(c[2]) / 255 * alpha, alpha}
}

func (r *reference) blend(under *[4]float64, texel [4]float64, p pose) {
	tint := premultiplied(p.tint)
	if p.additive {
		tint[3] = 0
	}
	for i := range texel {
		texel[i] *= tint[i]
	}
	flash, strength := premultiplied(p.flash), max(texel[0], texel[1], texel[2], texel[3])
	for i := range 3 {
		texel[i] = texel[i]*(1-flash[3]) + flash[i]*strength
	}
	for i := range under {
		under[i] = min(texel[i]+under[i]*(1-texel[3]), 1)
	}
}

func (r *reference) image() *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range m.Pix {
		m.Pix[i] = uint8(math.Round(255 * r.pixels[i/4/side][i/4%side][i%4]))
	}
	return m
}
