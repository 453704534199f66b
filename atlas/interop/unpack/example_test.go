package unpack_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/unpack"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func ExampleToFolder() {
	ctx := context.Background()
	hero := pack.Image{Name: "hero/idle", Image: image.NewGray(image.Rect(0, 0, 8, 8)), Pivot: &atlas.Pivot{X: 0.5, Y: 1}}
	a, err := pack.Pack(ctx, []pack.Image{hero}, nil, pack.DefaultOptions()) // or interop.Load
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "art")
	if err != nil {
		log.Fatal(err)
	}
	result, err := unpack.ToFolder(ctx, a, dir, unpack.Options{})
	_ = os.RemoveAll(dir)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Files)
	// Output: [hero/idle.png hero/idle.png.toml]
}
