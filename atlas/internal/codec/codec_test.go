package codec_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

func TestOnScreenRoundsToTheNearest(t *testing.T) {
	for alpha := range uint32(256) {
		for v := range uint32(256) {
			times := func(v uint32) uint32 { return (v*alpha + 127) / 255 }
			got, want := codec.OnScreen(v|(255-v)<<8|v/2<<16|alpha<<24), times(v)|times(255-v)<<8|times(v/2)<<16|alpha<<24
			if got != want {
				t.Fatalf("value %d at alpha %d: got %08x, want %08x", v, alpha, got, want)
			}
		}
	}
}

func TestEqualContentHasOneDigestAnywhere(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 20, 200))
	a, b, c := image.Rect(0, 0, 4, 4), image.Rect(8, 62, 12, 66), image.Rect(8, 190, 12, 194)
	m.SetNRGBA(1, 1, color.NRGBA{R: 9, A: 255})
	m.SetNRGBA(9, 63, color.NRGBA{R: 9, A: 255})
	page := codec.PageOf(m, a, b, c)
	if page.Digest(a) != page.Digest(b) || page.Digest(a) == page.Digest(c) {
		t.Error("digests do not follow the content")
	}
	rows := image.Rect(0, 3, 20, 70)
	if got := page.Touching(rows); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("the cells that touch %v are %v", rows, got)
	}
	dirty := bytes.Repeat([]byte{7}, 1<<14)
	painted, err := page.PaintInto(&dirty, rows)
	if err != nil || !bytes.Equal(painted.Pix, pixel.Sub(m, rows).Pix[:len(painted.Pix)]) {
		t.Errorf("the rows are painted wrongly: %v", err)
	}
}

func TestHiddenColourCountsOnlyInData(t *testing.T) {
	art, decoded := image.NewNRGBA(image.Rect(0, 0, 2, 1)), image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(art.Pix, []byte{10, 0, 0, 0, 100, 0, 0, 51})
	copy(decoded.Pix, []byte{0, 0, 0, 0, 110, 0, 0, 51})
	page := codec.PageOf(art)
	if got, want := page.Measure(0, art, decoded), (codec.Loss{Squares: 4, Pixels: 1}); got != want {
		t.Errorf("as colour: got %v, want %v", got, want)
	}
	page.Cells[0].Data = true
	if got, want := page.Measure(0, art, decoded), (codec.Loss{Squares: 200, Pixels: 2}); got != want {
		t.Errorf("as data: got %v, want %v", got, want)
	}
}

type mapCache map[[16]byte][]byte

func (c mapCache) Get(key [16]byte) []byte           { return c[key] }
func (c mapCache) Put(key [16]byte, parts ...[]byte) { c[key] = bytes.Join(parts, nil) }

func TestLossesSurviveTheCache(t *testing.T) {
	o, calls := codec.Options{Cache: mapCache{}}, 0
	want := codec.Chunk{Data: []byte("blocks"), Losses: []codec.Loss{{Squares: 1 << 40, Pixels: 3}, {}}}
	for _, quality := range []int{80, 80, 50} {
		o.Quality = quality
		got, err := o.Cached("test", [16]byte{1}, func() (codec.Chunk, error) { calls++; return want, nil })
		if err != nil || !bytes.Equal(got.Data, want.Data) || !slices.Equal(got.Losses, want.Losses) {
			t.Fatalf("got %v, %v", got, err)
		}
	}
	if calls != 2 {
		t.Errorf("it was encoded %d times for two qualities", calls)
	}
}

// A column is too narrow for the assembly, so this holds it to the portable code.
func TestARowLosesWhatAColumnDoes(t *testing.T) {
	const length = 1003
	art, decoded := make([]byte, 4*length), make([]byte, 4*length)
	noise := rand.NewChaCha8([32]byte{})
	_, _ = noise.Read(art)
	_, _ = noise.Read(decoded)
	measure := func(width, height int) codec.Loss {
		shaped := func(pix []byte) *image.NRGBA {
			return &image.NRGBA{Pix: pix, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
		}
		return codec.PageOf(shaped(art)).Measure(0, shaped(art), shaped(decoded))
	}
	if row, column := measure(length, 1), measure(1, length); row != column || row.Pixels == length {
		t.Errorf("a row loses %v, and a column %v", row, column)
	}
}
