// Package blockwrite encodes a page in BC7 or ASTC. It does what the two have in
// common, and what depends on knowing the sprites; packages bc7write and
// astcwrite then encode one block at a time.
//
//   - band.go cuts the page into the units that are shared among cores and cached.
//   - picture.go reads a unit's pixels, and halves them for each mip level.
//   - source.go decides how much each texel of a block matters.
//   - worker.go encodes the blocks, and memo.go recalls those seen before.
package blockwrite

import (
	"bytes"
	"context"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astcwrite"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7write"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/linefit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

type block = [container.BlockBytes]byte

// A blockEncoder encodes one block after another. What it makes of one does not
// depend on those before.
type blockEncoder interface {
	Encode(*linefit.Block) block
}

// A blockFormat is what differs between the formats.
type blockFormat struct {
	newEncoder func(codec.Effort) blockEncoder
	solid      func(color [4]uint8) block // exact
	decode     func(block, texels []byte)
}

var blockFormats = map[container.Format]*blockFormat{
	container.BC7:     {func(e codec.Effort) blockEncoder { return bc7write.New(e) }, bc7write.Solid, bc7.Decode},
	container.ASTC4x4: {func(e codec.Effort) blockEncoder { return astcwrite.New(4, e) }, astc.Solid, astc.Decode4x4},
	container.ASTC6x6: {func(e codec.Effort) blockEncoder { return astcwrite.New(6, e) }, astc.Solid, astc.Decode6x6},
}

// Encoder returns the encoder of a format. It makes [codec.Encoded.Levels].
func Encoder(format container.Format) codec.Encoder {
	return func(ctx context.Context, page *codec.Page, o *codec.Options) (codec.Encoded, error) {
		j := &job{blockFormat: blockFormats[format], page: page, options: o}
		j.texture = container.Texture{Format: format, Size: page.Size}
		return j.run(ctx)
	}
}

// A job is the encoding of one page.
type job struct {
	*blockFormat
	page    *codec.Page
	options *codec.Options
	texture container.Texture
	memo    memo
}

func (j *job) run(ctx context.Context) (codec.Encoded, error) {
	bands, err := j.bands()
	if err != nil {
		return codec.Encoded{}, err
	}
	j.clearLevels()
	j.memo.blocks = len(j.texture.Levels[0]) / container.BlockBytes
	bandLosses := make([]codec.Loss, len(bands))
	err = parallel.For(ctx, len(bands), func(w *worker, i int) error {
		b := &bands[i]
		chunk, err := j.options.Cached(j.texture.Format.String(), j.digest(b), func() (codec.Chunk, error) { return w.encodeBand(j, b) })
		if err != nil {
			return err
		}
		j.place(b, chunk.Data)
		bandLosses[i] = chunk.Losses[0]
		j.options.Advance(b.area.Dx() * b.area.Dy())
		return nil
	})
	losses := make([]codec.Loss, len(j.page.Cells))
	for i, loss := range bandLosses {
		losses[bands[i].cell].Add(loss)
	}
	return codec.Encoded{Levels: j.texture.Levels, Losses: losses}, err
}

// clearLevels makes each level, of clear blocks.
func (j *job) clearLevels() {
	clearBlock := j.solid([4]uint8{})
	for level := range 1 + j.options.MipLevels {
		blocks := j.texture.Format.Blocks(j.texture.LevelSize(level))
		j.texture.Levels = append(j.texture.Levels, bytes.Repeat(clearBlock[:], blocks.X*blocks.Y))
	}
}
