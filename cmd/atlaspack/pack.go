package main

import (
	"math"

	"github.com/spf13/cobra"
)

func newPackCommand() *cobra.Command {
	var flags jobFlags
	cmd := &cobra.Command{
		Use:   "pack INPUT...",
		Short: "Pack folders and files of art into an atlas",
		Long: `Pack folders and files of art into an atlas.

With -o out/game it writes out/game.png, then game-1.png and so on if one page
is not enough, and out/game.atlas.json. A sprite's name is its path under the
input folder, without the extension. The word "pack" may be left out.`,
		Example: `  atlaspack pack art -o out/game
  atlaspack pack art -o out/game --format pixi --scale 1,0.5
  atlaspack pack art -o out/game --embed --watch`,
		Args: arguments(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, inputs []string) error {
			return flags.run(cmd, loadInputs(inputs))
		},
	}
	flags.add(cmd, "`path` of the atlas, without an extension (default: the input folder's name)")
	return cmd
}
