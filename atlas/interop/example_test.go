package interop_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func ExampleExport() {
	spine, err := interop.Lookup("spine")
	if err != nil {
		log.Fatal(err)
	}
	formats := []interop.Format{spine}
	needs, err := interop.Plan(formats, interop.Request{Rotate: true})
	if err != nil {
		log.Fatal(err)
	}
	options := pack.DefaultOptions()
	options.Rotate = needs.Rotation
	images := []pack.Image{{Name: "gem", Image: image.NewGray(image.Rect(0, 0, 8, 8))}}
	a, err := pack.Pack(context.Background(), images, nil, options)
	if err != nil {
		log.Fatal(err)
	}
	a.Pages[0].File = "game.png" // as pack.Encode sets it
	files, err := interop.Export(formats, a, "game", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(needs.Rotation, files[0].Name)
	// Output: ccw game.atlas
}

func ExampleLoadMetadata() {
	assets := fstest.MapFS{"ui.atlas": {Data: []byte("ui.png\nsize:64,64\nbutton\nbounds:2,2,40,20\nsplit:4,4,6,6\n")}}

	a, err := interop.LoadMetadata(assets, "ui.atlas") // Load also decodes the pages
	if err != nil {
		log.Fatal(err)
	}
	button, err := a.Sprite("button")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(button.Rect, *button.Borders)
	// Output: (2,2)-(42,22) {4 6 4 6}
}
