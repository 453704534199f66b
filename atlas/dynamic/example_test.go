package dynamic_test

import (
	"fmt"
	"image"
	"log"

	"github.com/atlaspack/atlaspack/atlas/dynamic"
)

func Example() {
	images, err := dynamic.New(nil)
	if err != nil {
		log.Fatal(err)
	}
	uploaded := images.Version() // a texture that mirrors the empty page

	avatar, err := images.Add(image.NewNRGBA(image.Rect(0, 0, 32, 32)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(images.Rect(avatar))
	fmt.Println("to upload:", images.AppendChanges(nil, uploaded))

	if err := images.Remove(avatar); err != nil {
		log.Fatal(err)
	}
	_, err = images.Rect(avatar)
	fmt.Println(err)
	// Output:
	// (1,1)-(33,33) <nil>
	// to upload: [(0,0)-(34,34)]
	// bad image handle: its image has been removed
}
