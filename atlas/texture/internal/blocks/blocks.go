// Package blocks registers the decoders of the textures that are made of blocks.
package blocks

import (
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/internal/decoder"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

// Register lets package atlas read pages in the format, whose blocks decode decodes.
func Register(format container.Format, decode func(block, pixels []byte)) {
	head := func(file []byte) (decoder.Head, error) {
		t, err := container.ReadHead(file)
		if err != nil {
			return decoder.Head{}, err
		}
		if t.Format != format || t.BottomUp {
			return decoder.Head{}, fmt.Errorf("it is not %v with the top row first: %w; pack the atlas again", format, atlas.ErrMismatch)
		}
		return decoder.Head{Size: t.Size, Stamp: stamp.Parse(t.Stamp)}, nil
	}
	decoder.Register(format.String(), decoder.Decoder{Head: head, Read: read, Block: decode})
}

func read(file []byte, pace pngread.Pace, p pause.Func) (content decoder.Content, err error) {
	head, err := container.ReadHead(file)
	if err != nil {
		return content, err
	}
	err = pace.Run(head.Size.X*head.Size.Y, func() error {
		t, err := container.ReadPausing(file, p)
		if err == nil {
			content.Levels = t.Levels
		}
		return err
	})
	return content, err
}
