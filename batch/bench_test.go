package batch_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// A stage has one of everything to draw with.
type stage struct {
	*batch.Batch
	owner    testing.TB            // of any further batch
	sprites  [16][16]*batch.Sprite // by sheet
	walk     *batch.Animation
	font     *batch.Font
	material *batch.Material
	target   *batch.Texture
	items    []item
}

type item struct {
	x, y, angle float32
	tint        batch.Color
}

func goFace(size float64) *opentype.Face {
	return must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: size, DPI: 72})).(*opentype.Face)
}

func newStage(b *batch.Batch, items int) *stage {
	r := rand.New(rand.NewPCG(1, 1))
	page := solid(32, 32, red)
	a := &atlas.Atlas{Scale: 1, Pages: []atlas.Page{{Size: page.Rect.Max, Picture: atlas.Picture{Image: page}}}}
	a.Animations = []atlas.Animation{{Name: "walk"}}
	for i := range 16 {
		a.Sprites = append(a.Sprites, atlas.Sprite{
			Name: fmt.Sprint(i), Rect: image.Rect(0, 0, 8, 8).Add(image.Pt(i%4*8, i/4*8)), Size: image.Pt(8, 8),
			Borders: &atlas.Borders{Left: 2, Top: 2, Right: 2, Bottom: 2},
		})
		if i < 8 {
			a.Animations[0].Frames = append(a.Animations[0].Frames, atlas.Frame{Sprite: fmt.Sprint(i), Duration: time.Second / 8})
		}
	}
	s := &stage{Batch: b, font: b.NewFont(goFace(14)), target: must(b.NewTarget("target", side, side))}
	for i := range s.sprites {
		sheet := must(b.Upload(a))
		for j := range s.sprites[i] {
			s.sprites[i][j] = must(sheet.Sprite(fmt.Sprint(j)))
		}
		s.walk = must(sheet.Animation("walk"))
	}
	s.material = must(b.NewMaterial("dim", batch.MaterialOptions{Fragment: dimShader}))
	for range items {
		s.items = append(s.items, item{between(r, 0, 1280), between(r, 0, 720), r.Float32(), batch.RGB(uint8(r.Uint32()), 9, 9)})
	}
	return s
}

const dimShader = "uniform float light = 1.0;\nvec4 shade(vec2 uv, vec4 tint) { return sprite(uv) * tint * vec4(vec3(light), 1.0); }"

func (s *stage) plain() { s.drawItems(s.items) }

func (s *stage) drawItems(items []item) {
	for i := range items {
		it := &items[i]
		s.Draw(s.sprites[0][i%16], batch.At(it.x, it.y).Rotate(it.angle).Tint(it.tint))
	}
}

// each makes a way of drawing from what it does for one item.
func each(draw func(s *stage, i int, it *item)) func(*stage) func() {
	return func(s *stage) func() {
		return func() {
			for i := range s.items {
				draw(s, i, &s.items[i])
			}
		}
	}
}

func (s *stage) one(sheet, i int, it *item) { s.Draw(s.sprites[sheet][i%16], batch.At(it.x, it.y)) }

// ways prepare a stage, and return what draws its items in one frame.
var ways = []struct {
	name    string
	prepare func(*stage) func()
}{
	{"sprites", func(s *stage) func() { return s.plain }},
	{"8-atlases", each(func(s *stage, i int, it *item) { s.one(i%8, i, it) })},
	{"16-atlases", each(func(s *stage, i int, it *item) { s.one(i/50%16, i, it) })},
	{"animations", each(func(s *stage, i int, it *item) {
		s.Draw(s.walk.At(time.Duration(i)*17*time.Millisecond), batch.At(it.x, it.y))
	})},
	{"cropped", each(func(s *stage, i int, it *item) {
		s.DrawCropped(s.sprites[0][i%16], batch.R(1, 1, 5, 5), batch.At(it.x, it.y))
	})},
	{"tiled", each(func(s *stage, i int, it *item) {
		s.DrawTiled(s.sprites[0][i%16], batch.R(it.x, 0, 20, 20), batch.At(it.x, it.y))
	})},
	{"nine-slices", each(func(s *stage, i int, it *item) { s.DrawNineSlice(s.sprites[0][i%16], 20, 12, batch.At(it.x, it.y)) })},
	{"quads", each(func(s *stage, i int, it *item) {
		s.DrawQuad(s.sprites[0][i%16], [4]batch.Vec{{X: it.x}, {X: it.x + 5}, {X: it.x + 9, Y: 9}, {X: it.x, Y: 9}}, it.tint)
	})},
	{"rects", each(func(s *stage, _ int, it *item) { s.DrawRect(batch.R(it.x, it.y, 8, 8), it.tint) })},
	{"lines", each(func(s *stage, _ int, it *item) { s.DrawLine(batch.V(it.x, it.y), batch.V(it.x+9, it.y+5), 2, it.tint) })},
	{"circles", each(func(s *stage, _ int, it *item) { s.DrawCircle(batch.V(it.x, it.y), 4, it.tint) })},
	{"skewed", each(func(s *stage, i int, it *item) {
		s.DrawSkewed(s.sprites[0][i%16], batch.V(it.angle, 0), batch.At(it.x, it.y))
	})},
	{"parts-as-quads", func(s *stage) func() { return s.inParts(2) }},
	{"parts-looked-up", func(s *stage) func() { return s.inParts(0.1) }},
	{"text", func(s *stage) func() { return s.text("The quick brown fox.") }},
	{"cyrillic", func(s *stage) func() { return s.text(strings.Repeat("Съешь ещё ", 2)) }},
	{"layers", each(func(s *stage, i int, it *item) {
		s.SetLayer(i % 7)
		s.one(0, i, it)
	})},
	{"y-sorted", func(s *stage) func() {
		s.SortByY(0, true)
		return s.plain
	}},
	{"material", func(s *stage) func() {
		return func() {
			check(s.material.Set("light", float32(s.Stats().Sprites%7)))
			s.SetMaterial(s.material)
			s.plain()
		}
	}},
	{"material-or-plain", each(func(s *stage, i int, it *item) {
		s.SetMaterial([]*batch.Material{nil, s.material}[i%2])
		s.one(0, i, it)
	})},
	{"data-each", each(func(s *stage, i int, it *item) {
		s.SetMaterial(s.material)
		s.SetData(it.angle, 0, 0, 0)
		s.one(0, i, it)
	})},
	{"flash-each", each(func(s *stage, i int, it *item) {
		s.SetFlash(it.tint)
		s.one(0, i, it)
	})},
	{"billboards", each(func(s *stage, i int, it *item) {
		if i == 0 {
			s.SetCamera(batch.Screen(1280, 720).Project(tilted))
		}
		s.SetDepth(it.angle)
		s.one(0, i, it)
	})},
	{"sort-key-each", func(s *stage) func() {
		s.SortByY(0, true)
		return each(func(s *stage, i int, it *item) {
			s.SetSortKey(it.x)
			s.one(0, i, it)
		})(s)
	}},
	{"one-clip", func(s *stage) func() {
		return func() {
			s.SetCamera(batch.Screen(1280, 720).Fit(1000, 720))
			s.plain()
		}
	}},
	{"uniform-each", each(func(s *stage, i int, it *item) {
		s.SetMaterial(s.material)
		check(s.material.Set("light", it.angle))
		s.one(0, i, it)
	})},
	{"clip-each", each(func(s *stage, i int, it *item) {
		s.PushClip(batch.R(it.x, it.y, 4, 4))
		s.one(0, i, it)
		s.PopClip()
	})},
	{"flush-each", each(func(s *stage, i int, it *item) {
		s.one(0, i, it)
		s.Flush()
	})},
	{"target", func(s *stage) func() {
		return func() {
			s.SetTarget(s.target)
			s.Clear(batch.White)
			s.plain()
			s.SetTarget(nil)
			s.Draw(s.target.Sprite(), batch.At(0, 0))
		}
	}},
	{"retained", func(s *stage) func() {
		layer := must(s.Retain("map", s.plain))
		return func() { s.DrawRetained(layer) }
	}},
	{"retained-scrolling", func(s *stage) func() {
		tiles := int(math.Sqrt(float64(len(s.items))))
		layer, frame := tileMap(s.Batch, s.sprites[0][0], tiles), 0
		return func() {
			frame++
			s.SetCamera(batch.Screen(1280, 720).Zoom(16).LookAt(float32(40+frame%(2*tiles)), 40))
			check(layer.Set(0, s.sprites[0][frame%2], batch.At(0, 0)))
			check(layer.Substitute(s.sprites[0][0], s.sprites[0][frame/8%2]))
			s.DrawRetained(layer)
		}
	}},
	{"restore-state", func(s *stage) func() {
		s.Batch = anotherBatch(s.owner, &batch.Options{RestoreState: true})
		return each(func(s *stage, _ int, it *item) { s.DrawRect(batch.R(it.x, it.y, 8, 8), it.tint) })(s)
	}},
	{"scopes-off", func(s *stage) func() { return s.scoped }},
	{"scopes-on", func(s *stage) func() {
		s.StartProfile(nil)
		return s.scoped
	}},
}

// inParts draws a sprite of nine parts, which fill a ninth of it, at a scale.
func (s *stage) inParts(scale float32) func() {
	a := cracked()
	for i := range a.Sprites[0].Parts {
		area := &a.Sprites[0].Parts[i].Area
		*area = image.Rectangle{area.Min, area.Min.Add(area.Size().Div(3))}
	}
	sprite := must(must(s.Upload(a)).Sprite("cracked"))
	return each(func(s *stage, _ int, it *item) { s.Draw(sprite, batch.At(it.x, it.y).Scale(scale, scale)) })(s)
}

func (s *stage) text(twentyCharacters string) func() {
	return func() {
		for _, it := range s.items[:len(s.items)/20] {
			s.DrawText(s.font, twentyCharacters, batch.At(it.x, it.y).Tint(it.tint))
		}
	}
}

func (s *stage) scoped() {
	for i := 0; i < len(s.items); i += 100 {
		s.Scope("hundred", func() { s.drawItems(s.items[i : i+100]) })
	}
}

func (s *stage) frame(draw func()) {
	s.Begin(batch.Screen(1280, 720))
	draw()
	check(s.End())
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	for _, way := range ways {
		t.Run(way.name, func(t *testing.T) {
			s := newStage(newBatch(t, nil), 500)
			s.owner = t
			draw := way.prepare(s)
			frame := func() {
				s.frame(draw)
				gl.Finish()
			}
			for range 3 {
				frame()
			}
			most := 0.0
			if gl.Built == gl.WebGL && slices.Contains([]string{"target", "restore-state", "scopes-on"}, way.name) {
				most = 4 // they ask for objects, and Go allocates for each that JavaScript gives it
			}
			if allocations := testing.AllocsPerRun(3, frame); allocations > most {
				t.Errorf("%v allocations a frame", allocations)
			}
		})
	}
}

// Run with GALLIUM_NOOP=1 to time the CPU's side of a frame alone.
func BenchmarkFrame(b *testing.B) {
	for _, way := range ways {
		for _, items := range []int{100, 100_000} {
			b.Run(fmt.Sprint(way.name, "/", items), func(b *testing.B) {
				gltest.Context(b, 1280, 720)
				s := newStage(anotherBatch(b, nil), items)
				s.owner = b
				draw := way.prepare(s)
				for range 4 {
					s.frame(draw)
				}
				b.ReportAllocs()
				best := time.Hour
				for b.Loop() {
					start := time.Now()
					s.frame(draw)
					best = min(best, time.Since(start))
				}
				b.ReportMetric(float64(best)/float64(items), "best-ns/item")
			})
		}
	}
}

func BenchmarkUpload(b *testing.B) {
	page := image.NewNRGBA(image.Rect(0, 0, 4096, 4096))
	r := rand.New(rand.NewPCG(1, 1))
	for i := 3; i < len(page.Pix); i += 4 {
		page.Pix[i] = [...]uint8{0, 255, 255, uint8(r.Uint32())}[i/256%4]
	}
	for _, levels := range []int{0, 3} {
		b.Run(fmt.Sprint("mip-levels/", levels), func(b *testing.B) {
			batcher := newBatch(b, nil)
			a := &atlas.Atlas{Scale: 1, MipLevels: levels, Pages: []atlas.Page{{Size: page.Rect.Max, Picture: atlas.Picture{Image: page}}}}
			worst := time.Hour
			for b.Loop() {
				sheet := must(batcher.Stage("large", a))
				var slowest time.Duration
				for progress := 0.0; progress < 1; {
					start := time.Now()
					progress = must(sheet.Step())
					slowest = max(slowest, time.Since(start))
				}
				worst = min(worst, slowest)
				sheet.Release()
			}
			b.ReportMetric(worst.Seconds()*1000, "slowest-step-ms")
		})
	}
}
