package pack_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/atlaspack/atlaspack/atlas/pack"
)

func Example() {
	star := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	star.Set(4, 5, color.White)
	images := []pack.Image{{Name: "star", Image: star}}

	ctx := context.Background()
	a, err := pack.Pack(ctx, images, nil, pack.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("kept", a.Sprites[0].Kept())

	files, err := pack.Encode(ctx, a, pack.Naming{Name: "game"}, pack.Good)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range files {
		fmt.Println(f.Name)
	}
	// Output:
	// kept (4,5)-(5,6)
	// game.png
	// game.atlas.json
}
