// Command ebitengine draws the scene of "drawcalls --scene bench" with Ebitengine.
package main

import (
	"encoding/json"
	"flag"
	"image"
	"image/color"
	"log"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	width, height = 1280, 720
	cell          = 32
	shifts        = 64
	warmUp        = 10
)

type pose struct{ x, y, angle, sin, cos, r, g, b float32 }

type game struct {
	sprites, frames int
	draw            func(screen *ebiten.Image, poses []pose)
	poses           []pose

	starts []time.Time
	before runtime.MemStats
}

func main() {
	g := &game{}
	flag.IntVar(&g.sprites, "sprites", 100_000, "sprites in a frame")
	flag.IntVar(&g.frames, "frames", 200, "frames to time")
	triangles := flag.Bool("triangles", false, "build vertices by hand, in place of a DrawImage for each sprite")
	flag.Parse()

	g.poses = makePoses(g.sprites + shifts)
	g.starts = make([]time.Time, 0, warmUp+g.frames+1)
	if *triangles {
		g.draw = withTriangles(makeTexture(), g.sprites)
	} else {
		g.draw = withImages(makeTexture())
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func (g *game) Draw(screen *ebiten.Image) { g.draw(screen, g.poses[len(g.starts)%shifts:][:g.sprites]) }

func (g *game) Update() error {
	if len(g.starts) == warmUp {
		runtime.ReadMemStats(&g.before)
	}
	if g.starts = append(g.starts, time.Now()); len(g.starts) <= warmUp+g.frames {
		return nil
	}
	var after runtime.MemStats
	runtime.ReadMemStats(&after)
	var times []float64
	for i := warmUp; i < warmUp+g.frames; i++ {
		times = append(times, 1e3*g.starts[i+1].Sub(g.starts[i]).Seconds())
	}
	slices.Sort(times)
	err := json.NewEncoder(os.Stdout).Encode(map[string]any{
		"version":  version(),
		"frame_ms": times[len(times)/2],
		"allocs":   (after.Mallocs - g.before.Mallocs) / uint64(g.frames),
	})
	if err != nil {
		return err
	}
	return ebiten.Termination
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "github.com/hajimehoshi/ebiten/v2" {
				return module.Version[len("v"):]
			}
		}
	}
	return ""
}

func makePoses(count int) []pose {
	state := uint32(1)
	random24 := func() uint32 {
		state = state*1664525 + 1013904223
		return state >> 8
	}
	upTo := func(most float32) float32 { return float32(random24()) / (1 << 24) * most }
	poses := make([]pose, count)
	for i := range poses {
		x, y, angle, tint := upTo(width), upTo(height), upTo(2*math.Pi), random24()
		sin, cos := math.Sincos(float64(angle))
		poses[i] = pose{x, y, angle, float32(sin), float32(cos), float32(tint>>16) / 255, float32(tint>>8&0xff) / 255, float32(tint&0xff) / 255}
	}
	return poses
}

func region(i int) image.Rectangle {
	return image.Rect(0, 0, cell, cell).Add(image.Pt(i&3*cell, i>>2&3*cell))
}

func makeTexture() *ebiten.Image {
	m := image.NewGray(image.Rect(0, 0, 4*cell, 4*cell))
	for y := range 4 * cell {
		for x := range 4 * cell {
			m.SetGray(x, y, color.Gray{uint8(255 - 8*(y/cell*4+x/cell))})
		}
	}
	return ebiten.NewImageFromImage(m)
}

func withImages(texture *ebiten.Image) func(*ebiten.Image, []pose) {
	var regions [16]*ebiten.Image
	for i := range regions {
		regions[i] = texture.SubImage(region(i)).(*ebiten.Image)
	}
	op := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	return func(screen *ebiten.Image, poses []pose) {
		for i, p := range poses {
			op.GeoM.Reset()
			op.GeoM.Translate(-cell/2, -cell/2)
			op.GeoM.Rotate(float64(p.angle))
			op.GeoM.Translate(float64(p.x), float64(p.y))
			op.ColorScale.Reset()
			op.ColorScale.Scale(p.r, p.g, p.b, 1)
			screen.DrawImage(regions[i&15], op)
		}
	}
}

func withTriangles(texture *ebiten.Image, sprites int) func(*ebiten.Image, []pose) {
	vertices, indexes := make([]ebiten.Vertex, 4*sprites), make([]uint32, 6*sprites)
	for i := range indexes {
		indexes[i] = uint32(i/6*4) + [...]uint32{0, 1, 2, 1, 3, 2}[i%6]
	}
	// What never changes is filled in once.
	for i := range vertices {
		corner := region(i / 4).Min.Add(image.Pt(i&1*cell, i>>1&1*cell))
		vertices[i] = ebiten.Vertex{SrcX: float32(corner.X), SrcY: float32(corner.Y), ColorA: 1}
	}
	op := &ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha}
	return func(screen *ebiten.Image, poses []pose) {
		for i, p := range poses {
			s, c := cell/2*p.sin, cell/2*p.cos
			place := func(v *ebiten.Vertex, dx, dy float32) {
				v.DstX, v.DstY, v.ColorR, v.ColorG, v.ColorB = p.x+dx, p.y+dy, p.r, p.g, p.b
			}
			quad := vertices[4*i : 4*i+4]
			place(&quad[0], s-c, -s-c)
			place(&quad[1], c+s, s-c)
			place(&quad[2], -c-s, c-s)
			place(&quad[3], c-s, s+c)
		}
		screen.DrawTriangles32(vertices, indexes, texture, op)
	}
}
