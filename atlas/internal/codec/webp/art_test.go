package webp_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/webpread"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

func draw(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			m.SetNRGBA(x, y, at(x, y))
		}
	}
	return m
}

// wave rises and falls between 0 and 200.
func wave(t int) int { return max(t%400-200, 200-t%400) }

// painting is grainy shaded discs with soft edges, and colour bled around them.
func painting(width, height int) *image.NRGBA {
	r := rand.New(rand.NewPCG(1, 2))
	m := draw(width, height, func(x, y int) color.NRGBA {
		dx, dy, light := x%61-30, y%53-26, wave(3*x+2*y)/2+r.IntN(12)
		alpha := min(max(600-dx*dx-dy*dy, 0)*3, 255)
		return color.NRGBA{uint8(light + wave(x)/2), uint8(20 + light), uint8(light/2 + wave(y)/2), uint8(alpha)}
	})
	new(pixel.Bleeder).Bleed(m, 1)
	return m
}

// pixelArt is a few tiles in so many colours, repeated at random.
func pixelArt(width, height, colors int) *image.NRGBA {
	r := rand.New(rand.NewPCG(3, 4))
	palette := make([]color.NRGBA, colors)
	for i := 1; i < colors; i++ {
		palette[i] = color.NRGBA{uint8(i), uint8(r.Uint32()), uint8(i >> 8 * 40), 255}
	}
	var tiles [16][13][11]int
	for i := range 16 * 13 * 11 {
		tiles[i%16][i/16%13][i/16/13] = r.IntN(colors)
	}
	which := r.Perm(997)
	return draw(width, height, func(x, y int) color.NRGBA {
		return palette[tiles[which[(x/13+y/11*71)%997]%16][x%13][y%11]]
	})
}

// glow is soft light whose green crosses its red and blue again and again.
func glow(width, height int) *image.NRGBA {
	r := rand.New(rand.NewPCG(7, 8))
	return draw(width, height, func(x, y int) color.NRGBA {
		light := func(t int) uint8 { return uint8(wave(x+y) + wave(t)/40 + r.IntN(4)) }
		return color.NRGBA{light(9 * x), light(7 * y), light(5 * (x + y)), uint8(40 + wave(x))}
	})
}

// greenery is grain with all of its shading in green.
func greenery(width, height int) *image.NRGBA {
	r := rand.New(rand.NewPCG(9, 10))
	return draw(width, height, func(_, _ int) color.NRGBA {
		return color.NRGBA{0, uint8(r.IntN(16) * r.IntN(16)), 0, uint8(255 - r.IntN(8))}
	})
}

func noise(width, height int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(m.Pix)
	return m
}

// mixed has pixel art over a painting, in strips of its own.
func mixed() *image.NRGBA {
	m := painting(701, 777)
	pixel.Blit(m, image.Point{}, pixelArt(701, 420, 900), pixel.NoTurn)
	return m
}

// bled is a page of m as the default settings make it.
func bled(m *image.NRGBA, places ...image.Rectangle) *codec.Page {
	page := codec.PageOf(m, places...)
	page.Bleed = 1
	return page
}

func encode(t testing.TB, encoder codec.Encoder, page *codec.Page, o codec.Options) (file []byte, losses []codec.Loss) {
	t.Helper()
	encoded, err := encoder(t.Context(), page, &o)
	if err != nil {
		t.Fatal(err)
	}
	return bytes.Join(encoded.Parts, nil), encoded.Losses
}

func decode(t testing.TB, file []byte) *image.NRGBA {
	t.Helper()
	m, err := webpread.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// runTool runs one of libwebp's programs on a file, and returns its output.
func runTool(t testing.TB, tool string, file []byte, flags ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "" {
		t.Skipf("this needs libwebp's %s", tool)
	}
	path := filepath.Join(t.TempDir(), "page")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), tool, append(flags, "-quiet", path, "-o", "-")...).Output()
	if err != nil {
		t.Fatalf("%s: %v", tool, err)
	}
	return out
}

// wantLibwebpToAgree holds that dwebp sees the pixels of m in a file.
func wantLibwebpToAgree(t *testing.T, file []byte, m *image.NRGBA) {
	t.Helper()
	_, pix, _ := bytes.Cut(runTool(t, "dwebp", file, "-pam"), []byte("ENDHDR\n"))
	if !bytes.Equal(pix, m.Pix) {
		t.Error("libwebp decodes other pixels")
	}
}

// countingCache counts the bytes that are put in it.
type countingCache struct {
	mutex   sync.Mutex
	records map[[16]byte][]byte
	bytes   int
}

func (c *countingCache) Get(key [16]byte) []byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.records[key]
}

func (c *countingCache) Put(key [16]byte, parts ...[]byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.records[key] = bytes.Join(parts, nil)
	c.bytes += len(c.records[key])
}
