// Command game draws one frame on whichever API it is built for, and prints what it sees.
package main

import (
	"embed"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
)

//go:embed out
var art embed.FS

func main() {
	openWindow()
	b := must(batch.New(nil))
	sheet := must(b.Upload(must(atlas.Load(art, "out/game.atlas.json"))))
	picture := must(b.NewTarget("picture", 8, 8))
	b.Begin(batch.Screen(8, 8))
	b.SetTarget(picture)
	b.Clear(batch.RGB(0, 0, 255))
	b.Draw(must(sheet.Sprite("hero")), batch.At(4, 4))
	check(b.End())
	pixels := must(picture.Read())
	fmt.Println(pixels.At(3, 3), pixels.At(4, 4), b.Stats().DrawCalls)
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
