package blockwrite_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/blocktest"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/blockwrite"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

var formats = []container.Format{container.BC7, container.ASTC4x4, container.ASTC6x6}

func picture(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		m.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return m
}

// balls is like game art: shaded and grainy discs of many colours, some grey,
// with dark outlines and edges that are hard or soft, on a clear ground.
func balls(side int, seed uint64) *image.NRGBA {
	random := rand.New(rand.NewPCG(seed, 1))
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for n := range side * side / 600 {
		centre, radius := image.Pt(random.IntN(side), random.IntN(side)), 5+random.IntN(14)
		hue, grain := [3]int{random.IntN(256), random.IntN(256), random.IntN(256)}, 1+random.IntN(12)
		if n%5 == 0 {
			hue = [3]int{hue[0], hue[0], hue[0]}
		}
		for i := range 4 * radius * radius {
			d := image.Pt(i%(2*radius)-radius, i/(2*radius)-radius)
			depth, p := (radius*radius-d.X*d.X-d.Y*d.Y)*128/radius, centre.Add(d) // in 256ths of a pixel
			light, alpha := 170-80*(d.X+d.Y)/radius/2+random.IntN(grain), 255
			if depth < 400 {
				light = 40
			}
			if n%2 == 0 {
				alpha = max(min(depth, 255), int(m.NRGBAAt(p.X, p.Y).A))
			}
			if depth > 0 {
				m.SetNRGBA(p.X, p.Y, color.NRGBA{uint8(hue[0] * light >> 8), uint8(hue[1] * light >> 8), uint8(hue[2] * light >> 8), uint8(alpha)})
			}
		}
	}
	return m
}

func encode(t testing.TB, format container.Format, page *codec.Page, o codec.Options) codec.Encoded {
	t.Helper()
	encoded, err := blockwrite.Encoder(format)(t.Context(), page, &o)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

// A roundTrip encodes a page at the default effort, and has Mesa decode it.
type roundTrip func(*codec.Page) *image.NRGBA

func eachFormat(t *testing.T, test func(*testing.T, container.Format, roundTrip)) {
	for _, format := range formats {
		t.Run(format.String(), func(t *testing.T) {
			gltest.Context(t, 1, 1)
			test(t, format, func(page *codec.Page) *image.NRGBA {
				return blocktest.Decode(t, format, page.Size, encode(t, format, page, codec.Options{Effort: codec.Good}).Levels[0])
			})
		})
	}
}

func TestEachEffortIsMoreFaithfulAndReportsItsLoss(t *testing.T) {
	least := map[container.Format]float64{container.BC7: 41, container.ASTC4x4: 43, container.ASTC6x6: 33}
	art := balls(142, 1) // not a whole number of blocks
	eachFormat(t, func(t *testing.T, format container.Format, _ roundTrip) {
		page, before := codec.PageOf(art), least[format]
		page.Cells[0].Sprite = art.Rect.Inset(3)
		for _, effort := range []codec.Effort{codec.Fast, codec.Good, codec.Best} {
			encoded := encode(t, format, page, codec.Options{Effort: effort})
			loss := page.Measure(0, art, blocktest.Decode(t, format, page.Size, encoded.Levels[0]))
			if encoded.Losses[0] != loss || loss.Decibels() <= before {
				t.Errorf("effort %d reports %v and has %v, which is %.2f dB; want over %.2f", effort, encoded.Losses[0], loss, loss.Decibels(), before)
			}
			before = loss.Decibels()
		}
	})
}

func TestFlatColoursAreExact(t *testing.T) {
	// Squares of 12 pixels are whole blocks, and these have every value in each channel.
	art := picture(192, 192, func(x, y int) color.NRGBA {
		n := uint8(y/12*16 + x/12)
		return color.NRGBA{n, 255 - n, n * 7, max(n*3, 1)}
	})
	eachFormat(t, func(t *testing.T, _ container.Format, trip roundTrip) {
		if err := testart.SameVisible(trip(codec.PageOf(art)), art); err != nil {
			t.Error(err)
		}
	})
}

func TestClearStaysClearAndOpaqueStaysOpaque(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	noise := picture(120, 120, func(x, y int) color.NRGBA {
		// Further right more is opaque, and further down more is clear.
		c := color.NRGBA{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32())}
		if random.IntN(100) < x {
			c.A = 255
		}
		if random.IntN(100) < y-20 {
			c.A = 0
		}
		return c
	})
	eachFormat(t, func(t *testing.T, _ container.Format, trip roundTrip) {
		for name, art := range map[string]*image.NRGBA{"balls": balls(192, 2), "noise": noise} {
			for _, premultiplied := range []bool{false, true} {
				page := codec.PageOf(art)
				page.Premultiplied = premultiplied
				got, strays := trip(page), 0
				for i := 3; i < len(art.Pix); i += 4 {
					if want := art.Pix[i]; (want == 0 || want == 255) && got.Pix[i] != want {
						strays++
					}
				}
				if strays > 0 {
					t.Errorf("%s, premultiplied %v: %d pixels did not", name, premultiplied, strays)
				}
			}
		}
	})
}

func TestColourBesideArtIsKept(t *testing.T) {
	// The art ends inside a block on the left, and with one on the right.
	art := picture(48, 12, func(x, y int) color.NRGBA {
		if x < 7 || x >= 24 {
			return color.NRGBA{}
		}
		return color.NRGBA{255, uint8(200 + 4*y), 255, 255}
	})
	eachFormat(t, func(t *testing.T, _ container.Format, trip roundTrip) {
		got := trip(codec.PageOf(art))
		for y := range 12 {
			for _, x := range []int{6, 24} {
				if c := got.NRGBAAt(x, y); c.A != 0 || min(c.R, c.B) < 245 || c.G < uint8(190+4*y) || c.G > uint8(210+4*y) {
					t.Errorf("at %d,%d a filter would read %v beside %v", x, y, c, art.NRGBAAt(7, y))
				}
			}
		}
	})
}

func TestHiddenColourMattersOnlyInData(t *testing.T) {
	art, hidden := balls(96, 3), balls(96, 3)
	for i := 0; i < len(art.Pix); i += 4 {
		if art.Pix[i+3] == 0 {
			copy(hidden.Pix[i:], []byte{uint8(i / 4 % 96 * 2), uint8(i / 4 / 96 * 2), 200})
		}
	}
	eachFormat(t, func(t *testing.T, _ container.Format, trip roundTrip) {
		page := codec.PageOf(hidden)
		asColour := trip(page)
		if !bytes.Equal(asColour.Pix, trip(codec.PageOf(art)).Pix) {
			t.Error("colour under clear pixels changed the blocks")
		}
		page.Cells[0].Data = true
		if kept, lost := page.Measure(0, hidden, trip(page)).Decibels(), page.Measure(0, hidden, asColour).Decibels(); kept < 28 || lost > 15 {
			t.Errorf("the data has %.1f dB, and as colour %.1f", kept, lost)
		}
	})
}

func TestMipLevelsAverageByAlphaAndKeepCellsApart(t *testing.T) {
	red, green := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
	art := picture(96, 48, func(x, y int) color.NRGBA {
		if x >= 48 {
			return green
		}
		if (x+y)%2 == 0 {
			return color.NRGBA{B: 255}
		}
		return red
	})
	eachFormat(t, func(t *testing.T, format container.Format, _ roundTrip) {
		page := codec.PageOf(art, image.Rect(0, 0, 48, 48), image.Rect(48, 0, 96, 48))
		levels := encode(t, format, page, codec.Options{MipLevels: 2}).Levels
		for level := 1; level <= 2; level++ {
			want := picture(96>>level, 48>>level, func(x, _ int) color.NRGBA {
				if x >= 48>>level {
					return green
				}
				return color.NRGBA{255, 0, 0, 128}
			})
			if err := testart.SameVisible(blocktest.Decode(t, format, want.Rect.Size(), levels[level]), want); err != nil {
				t.Errorf("level %d: %v", level, err)
			}
		}
	})
}

func TestAnySizeHasWholeLevels(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for trial := range 60 {
		format, art := formats[trial%3], testart.Random(random, 50)
		texture := container.Texture{Format: format, Size: art.Rect.Size()}
		levels := encode(t, format, codec.PageOf(art), codec.Options{MipLevels: trial % 4}).Levels
		for i := range 1 + trial%4 {
			if len(levels[i]) != format.Bytes(texture.LevelSize(i)) {
				t.Fatalf("level %d of %v in %v has %d bytes", i, texture.Size, format, len(levels[i]))
			}
		}
	}
}

func TestACellOffTheGridIsRefused(t *testing.T) {
	page := codec.PageOf(balls(48, 1), image.Rect(4, 0, 12, 8))
	if _, err := blockwrite.Encoder(container.BC7)(t.Context(), page, &codec.Options{MipLevels: 1}); err == nil {
		t.Error("it was encoded")
	}
}

type countingCache struct {
	sync.Mutex
	records map[[16]byte][]byte
	puts    int
}

func (c *countingCache) Get(key [16]byte) []byte {
	c.Lock()
	defer c.Unlock()
	return c.records[key]
}

func (c *countingCache) Put(key [16]byte, parts ...[]byte) {
	c.Lock()
	defer c.Unlock()
	c.records[key], c.puts = bytes.Join(parts, nil), c.puts+1
}

func TestOnlyARepaintedSpriteIsEncodedAgain(t *testing.T) {
	row := func(seeds ...uint64) *codec.Page {
		m := image.NewNRGBA(image.Rect(0, 0, 48*len(seeds), 48))
		var places []image.Rectangle
		for i, seed := range seeds {
			places = append(places, image.Rect(48*i, 0, 48*i+48, 48))
			pixel.Blit(m, places[i].Min, balls(48, seed), pixel.NoTurn)
		}
		return codec.PageOf(m, places...)
	}
	cache := &countingCache{records: map[[16]byte][]byte{}}
	for _, format := range formats {
		encode(t, format, row(1, 2, 3), codec.Options{MipLevels: 1, Cache: cache})
		cache.puts = 0
		got := encode(t, format, row(3, 4, 1), codec.Options{MipLevels: 1, Cache: cache})
		want := encode(t, format, row(3, 4, 1), codec.Options{MipLevels: 1})
		if cache.puts != 1 || !slices.EqualFunc(got.Levels, want.Levels, bytes.Equal) || !slices.Equal(got.Losses, want.Losses) {
			t.Errorf("%v: %d sprites were encoded, or the result differs from a fresh one", format, cache.puts)
		}
	}
}

// The sums change with any change to an encoder. They must not depend on the CPU,
// the number of cores, or the purego tag.
func TestTheSameBytesEverywhere(t *testing.T) {
	art := image.NewNRGBA(image.Rect(0, 0, 288, 288)) // large enough for two bands
	pixel.Blit(art, image.Pt(5, 170), balls(110, 4), pixel.NoTurn)
	sums := map[container.Format]uint64{container.BC7: 0x37a6dc900c85176b, container.ASTC4x4: 0xb1c1d7d113b980c3, container.ASTC6x6: 0xf06e17bd36c21eda}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for format, want := range sums {
		for _, cores := range []int{1, 3} {
			runtime.GOMAXPROCS(cores)
			levels := encode(t, format, codec.PageOf(art), codec.Options{Effort: codec.Good, MipLevels: 1}).Levels
			if got := xxh3.Hash(bytes.Join(levels, nil)); got != want {
				t.Errorf("%v on %d cores has the sum %#x, want %#x", format, cores, got, want)
			}
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	page := codec.PageOf(balls(480, 1))
	for _, format := range formats {
		b.Run(format.String(), func(b *testing.B) {
			b.SetBytes(4 * 480 * 480)
			for b.Loop() {
				encode(b, format, page, codec.Options{Effort: codec.Good})
			}
		})
	}
}
