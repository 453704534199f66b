package build_test

import (
	"context"
	"fmt"
	"log"

	"github.com/atlaspack/atlaspack/atlas/build"
)

func Example() {
	result, err := build.Run(context.Background(), build.Job{
		Inputs:   []string{"../../testdata/sprites"},
		Output:   "out/game",
		Settings: build.Settings{Format: []string{"pixi"}, NoCache: new(true)},
		Mode:     build.DryRun,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Atlases[0].Detail.Files {
		fmt.Println(file.Name)
	}
	// Output:
	// game.png
	// game.json
}
