package atlas_test

import (
	"fmt"
	"log"
	"os"

	"github.com/atlaspack/atlaspack/atlas"
)

func ExampleLoad() {
	a, err := atlas.Load(os.DirFS("testdata/v1"), "game.atlas.json")
	if err != nil {
		log.Fatal(err)
	}
	panel, err := a.Sprite("panel")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(panel.Rect, "on a page of", a.Pages[panel.Page].Image.Rect.Size())
	// Output: (1,1)-(9,9) on a page of (10,10)
}
