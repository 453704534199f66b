package batch_test

import (
	"fmt"
	"image"
	"os"
	"time"

	"golang.org/x/image/font/basicfont"

	"github.com/atlaspack/atlaspack/batch"
)

func ExampleCamera() {
	camera := batch.Screen(640, 480).LookAt(1000, 500).Zoom(2)
	fmt.Println(camera.ToWorld(batch.V(0, 0)), camera.ToScreen(batch.V(1010, 500)))
	// Output: {840 380} {340 240}
}

// A world and its interface in one draw call.
func ExampleBatch_SetLayer() {
	b, sheet := openGame()
	defer closeGame(b, sheet)
	hero, panel := must(sheet.Sprite("hero/idle")), must(sheet.Sprite("ui/panel"))
	run, elapsed := must(sheet.Animation("hero/run")), 250*time.Millisecond

	const ground, actors, ui = 0, 1, 2
	b.SortByY(actors, true)
	screen := batch.Screen(640, 480)
	b.Begin(screen.LookAt(100, 80).Zoom(3).Snap())
	b.SetLayer(actors)
	b.Draw(run.At(elapsed), batch.At(100, 80).FlipX())
	b.Draw(hero, batch.At(90, 70).Tint(batch.RGB(255, 160, 0).Fade(0.5).Additive()))
	b.SetLayer(ground)
	b.DrawRect(batch.R(0, 0, 200, 160), batch.RGB(40, 90, 40))
	b.SetLayer(ui)
	b.SetCamera(screen)
	b.DrawNineSlice(panel, 200, 48, batch.At(8, 8))
	check(b.End())
	fmt.Println(b.Stats().DrawCalls) // 1
}

func ExampleBatch_DrawText() {
	b, sheet := openGame()
	defer closeGame(b, sheet)

	font := b.NewFont(basicfont.Face7x13)
	defer font.Release()
	message := font.Wrap("The cave is dark, and something in it breathes.", 200)
	b.Begin(batch.Screen(640, 480))
	b.DrawText(font, message, batch.At(320, 240).Origin(0.5, 0.5).Tint(batch.RGB(255, 220, 0)))
	check(b.End())
}

func ExampleBatch_NewMaterial() {
	b, sheet := openGame()
	defer closeGame(b, sheet)
	hero := must(sheet.Sprite("hero/idle"))
	units := []struct{ x, y, red, green, blue, hurt, health float32 }{{100, 80, 1, 0, 0, 0, 1}, {140, 80, 0, 0, 1, 0.5, 0.3}}

	dyed := must(b.NewMaterial("dyed", batch.MaterialOptions{Fragment: `
	uniform float light;
	vec4 shade(vec2 uv, vec4 tint) {
		return sprite(uv) * tint * vec4(spriteData().rgb * light, 1.0);
	}`}))
	defer dyed.Release()
	check(dyed.Set("light", 0.8))
	b.Begin(batch.Screen(640, 480))
	for _, u := range units {
		b.SetMaterial(dyed)
		b.SetData(u.red, u.green, u.blue, 0)
		b.SetFlash(batch.White.Fade(u.hurt))
		b.Draw(hero, batch.At(u.x, u.y))
		b.SetFlash(batch.Color{})
		b.SetMaterial(nil)
		b.DrawRect(batch.R(u.x, u.y-6, 32*u.health, 4), batch.RGB(0, 200, 0))
	}
	check(b.End())
	fmt.Println(b.Stats().DrawCalls) // 1
}

func ExampleBatch_Retain() {
	b, sheet := openGame()
	defer closeGame(b, sheet)
	grass, water, elapsed := must(sheet.Sprite("tiles/grass")), must(sheet.Animation("hero/run")), time.Second

	field := must(b.Retain("field", func() {
		for i := range 100 * 100 {
			b.Draw(grass, batch.At(float32(i%100*16), float32(i/100*16)))
		}
	}))
	defer field.Release()
	check(field.Set(5050, water.At(0), batch.At(50*16, 50*16)))
	check(field.Substitute(water.At(0), water.At(elapsed)))
	b.Begin(batch.Screen(640, 480).LookAt(800, 800))
	b.DrawRetained(field)
	check(b.End())
}

func ExampleBatch_SetTarget() {
	b, sheet := openGame()
	defer closeGame(b, sheet)
	hero := must(sheet.Sprite("hero/idle"))

	small := must(b.NewTarget("small", 160, 120))
	defer small.Release()
	small.SetFilter(batch.Nearest)
	b.Begin(batch.Screen(640, 480))
	b.SetTarget(small)
	b.Clear(batch.RGB(0, 0, 0))
	b.Draw(hero, batch.At(80, 60))
	b.SetTarget(nil)
	b.Draw(small.Sprite(), batch.At(0, 0).Scale(4, 4))
	check(b.End())
}

func ExampleCamera_Project() {
	a := swatches("hero/idle", red)
	// A perspective with a right angle of view, from 1 to 100, and a point before it.
	projection := [16]float32{0: 0.75, 5: 1, 10: -101.0 / 99, 11: -1, 14: -200.0 / 99}
	inView := struct{ x, y, z float32 }{0, -1, -5}

	b := must(batch.New(&batch.Options{UseViewport: true, UseDepthTest: true, RestoreState: true}))
	sheet := must(b.Upload(a))
	hero := must(sheet.Sprite("hero/idle"))
	b.Begin(batch.Screen(640, 480).Project(projection))
	b.SetDepth(inView.z)
	b.Draw(hero, batch.At(inView.x, inView.y).Origin(0.5, 1).Scale(0.01, -0.01))
	check(b.End())
	closeGame(b, sheet)
}

func ExampleDynamic() {
	b, sheet := openGame()
	defer closeGame(b, sheet)
	downloaded := image.NewNRGBA(image.Rect(0, 0, 48, 48))

	avatars := must(b.NewDynamic("avatars", nil))
	defer avatars.Release()
	avatar := must(avatars.Add("player 1", downloaded))
	b.Begin(batch.Screen(640, 480))
	b.Draw(avatar, batch.At(8, 8))
	check(b.End())
	check(avatars.Remove(avatar))
}

func ExampleBatch_Report() {
	b, sheet := openGame()
	defer closeGame(b, sheet)
	hero, grass := must(sheet.Sprite("hero/idle")), must(sheet.Sprite("tiles/grass"))

	b.Begin(batch.Screen(640, 480))
	b.Draw(grass, batch.At(0, 0))
	b.Flush()
	b.Draw(hero, batch.At(90, 90))
	check(b.End())
	fmt.Print(b.Report())
}

func ExampleBatch_Scope() {
	b, sheet := openGame()
	defer closeGame(b, sheet)
	hero := must(sheet.Sprite("hero/idle"))
	file := must(os.Create("trace.json"))

	b.StartProfile(nil)
	b.Begin(batch.Screen(640, 480))
	b.Scope("world", func() {
		b.Scope("actors", func() { b.Draw(hero, batch.At(320, 240)) })
	})
	check(b.End())
	capture := b.StopProfile()
	check(capture.WriteChromeTrace(file))

	check(file.Close())
}
