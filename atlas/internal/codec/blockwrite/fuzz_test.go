package blockwrite_test

import (
	"image"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/astc"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/bc7"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
)

var decoders = map[container.Format]func(block, texels []byte){
	container.BC7: bc7.Decode, container.ASTC4x4: astc.Decode4x4, container.ASTC6x6: astc.Decode6x6,
}

// FuzzBlock takes any bytes as a block to decode, and as pixels to encode. Data
// must come out about as well as if it were all its mean colour, or better.
func FuzzBlock(f *testing.F) {
	f.Add(uint8(0), []byte("\x00\x00\x00\x00\xff\xff\xff\xff\x01"))
	f.Add(uint8(17), balls(48, 1).Pix[4000:4144])
	f.Add(uint8(1), []byte("000000000\x270")) // ends that are equally bright
	f.Fuzz(func(t *testing.T, choice uint8, pattern []byte) {
		if len(pattern) == 0 {
			return
		}
		format, effort := formats[choice%3], codec.Effort(choice/3%3)
		bounds := image.Rect(0, 0, format.Side(), format.Side())
		art, got, mean := image.NewNRGBA(bounds), image.NewNRGBA(bounds), image.NewNRGBA(bounds)
		var sums [4]int
		for i := range art.Pix {
			art.Pix[i] = pattern[i%len(pattern)]
			sums[i%4] += int(art.Pix[i])
		}
		for i := range mean.Pix {
			mean.Pix[i] = uint8(4 * sums[i%4] / len(mean.Pix))
		}
		decoders[format](art.Pix[:container.BlockBytes], got.Pix)

		page := codec.PageOf(art)
		for _, data := range []bool{false, true} {
			page.Cells[0].Data = data
			decoders[format](encode(t, format, page, codec.Options{Effort: effort}).Levels[0], got.Pix)
		}
		loss, plain := page.Measure(0, art, got), page.Measure(0, art, mean)
		if loss.Squares > 2*plain.Squares+8*loss.Pixels {
			t.Errorf("%v makes %x of %x: an error of %d, where the mean has %d", format, got.Pix, art.Pix, loss.Squares, plain.Squares)
		}
	})
}
