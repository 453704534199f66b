package pack_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/internal/testart/figures"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func meshed(side int) pack.Options {
	o := maxSize(side, side)
	o.Mesh = true
	return o
}

// meshArea packs the images with meshes, checks them, and returns the pages' area.
func meshArea(t *testing.T, o pack.Options, images ...image.Image) int {
	t.Helper()
	a := mustPack(t, lettered(images...), o)
	checkMeshes(t, a, lettered(images...), o)
	usage, _ := a.Usage()
	return int(usage.Area)
}

func TestPortraitsThatDifferInTheFaceCostLittleMoreThanOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	painted := func(at func(x, y int) color.NRGBA) *image.NRGBA {
		m := image.NewNRGBA(image.Rect(0, 0, 200, 250))
		for i := range 200 * 250 {
			m.SetNRGBA(i%200, i/200, at(i%200, i/200))
		}
		return m
	}
	for name, c := range map[string]struct {
		body  *image.NRGBA
		turns int
	}{
		"noise":    {figures.Noise(r, 200, 250), 8},
		"gradient": {painted(func(x, y int) color.NRGBA { return color.NRGBA{uint8(x), uint8(y), 9, 255} }), 8},
		// Only its place says which bit of a pattern is which.
		"pattern": {painted(func(x, y int) color.NRGBA { return shade((x + 3*y) % 7) }), 1},
	} {
		var portraits []image.Image
		for i := range 10 {
			m := image.NewNRGBA(image.Rect(0, 0, 240, 290))
			at := image.Pt(r.IntN(40), r.IntN(40))
			pixel.Blit(m, at, c.body, pixel.NoTurn)
			pixel.Blit(m, at.Add(image.Pt(85, 40)), figures.Noise(r, 30, 30), pixel.NoTurn)
			portraits = append(portraits, figures.Turned(m, pixel.Turn(i%c.turns)))
		}
		if area := meshArea(t, meshed(4096), portraits...); area > 200*250*3/2 {
			t.Errorf("of %s, they take %d pixels", name, area)
		}
	}
}

func TestMirroredAndTurnedSpritesCostNothing(t *testing.T) {
	for i, m := range figures.Random(rand.New(rand.NewPCG(8, 8)), 12, 96) {
		var all []image.Image
		for turn := range pixel.Turn(8) {
			all = append(all, figures.Turned(m, turn))
		}
		if one, eight := meshArea(t, meshed(4096), m), meshArea(t, meshed(4096), all...); eight != one {
			t.Errorf("figure %d takes %d pixels, and %d in every orientation", i, one, eight)
		}
	}
}

func TestFlatAndStripedPartsTakeALine(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	stripes := figures.Noise(r, 300, 200)
	pixel.Extend(stripes, image.Rect(0, 0, 1, 200))
	for most, m := range map[int]image.Image{9: testart.Solid(500, 400, red), 3 * 202: stripes} {
		if area := meshArea(t, meshed(4096), m); area > most {
			t.Errorf("%v takes %d pixels, want %d", m.Bounds(), area, most)
		}
	}
}

func TestAHollowIsNeitherStoredNorDrawn(t *testing.T) {
	frame := figures.Noise(rand.New(rand.NewPCG(3, 3)), 200, 200)
	pixel.Blit(frame, image.Pt(10, 10), image.NewNRGBA(image.Rect(0, 0, 180, 180)), pixel.NoTurn)
	drawn := 0
	for _, part := range mustPack(t, lettered(frame), meshed(4096)).Sprites[0].Quads() {
		drawn += part.Area.Dx() * part.Area.Dy()
	}
	if visible := 200*200 - 180*180; drawn > visible*11/10 || meshArea(t, meshed(4096), frame) > visible*3/2 {
		t.Errorf("%d pixels are drawn, of %d visible", drawn, visible)
	}
}

func TestFineArtTakesATriangleFor64PixelsAtMost(t *testing.T) {
	hatching := figures.Noise(rand.New(rand.NewPCG(9, 9)), 400, 400)
	for i := range 400 * 400 {
		if (i%400+i/400)%36 != 0 {
			hatching.Pix[4*i+3] = 0
		}
	}
	s := mustPack(t, lettered(hatching), meshed(4096)).Sprites[0]
	if triangles := len(s.Mesh(0).Triangles); triangles < 100 || triangles > 400*400/64 {
		t.Errorf("it has %d triangles", triangles)
	}
}

func TestWhatDoesNotPayOrMustNotBeCutStaysPlain(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	images := lettered(figures.Noise(r, 64, 64), testart.Solid(40, 40, red), testart.Solid(41, 40, red), testart.Solid(42, 40, red))
	images[1].NoTrim, images[2].KeepColor, images[3].Borders = true, true, &atlas.Borders{}
	if a := mustPack(t, images, meshed(64)); a.HasParts() || !a.Mesh {
		t.Errorf("got %+v", a.Sprites)
	}
}

func TestAnImageLargerThanAPageIsCutAcrossPages(t *testing.T) {
	images := lettered(figures.Noise(rand.New(rand.NewPCG(5, 5)), 300, 170))
	if _, err := pack.Pack(t.Context(), images, nil, maxSize(128, 128)); err == nil || !strings.Contains(err.Error(), "--mesh") {
		t.Errorf("without meshes got %v", err)
	}
	for _, images[0].NoTrim = range []bool{false, true} {
		a := reload(t, mustPack(t, images, meshed(128)), false)
		checkMeshes(t, a, images, meshed(128))
		if parts := len(a.Sprites[0].Parts); parts != 6 {
			t.Errorf("it has %d parts", parts)
		}
	}
	if _, err := pack.Pack(t.Context(), images, nil, meshed(2)); err == nil || !strings.Contains(err.Error(), "max-size") {
		t.Errorf("on pages of 2×2 got %v", err)
	}
}

func TestAFamilyLargerThanAPageSharesWithinEachPage(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	body := figures.Noise(r, 100, 100)
	var family []image.Image
	for range 26 {
		m := figures.Turned(body, pixel.NoTurn)
		pixel.Blit(m, image.Pt(30, 30), figures.Noise(r, 40, 40), pixel.NoTurn)
		family = append(family, m)
	}
	if area := meshArea(t, meshed(200), family...); area > 26*100*100/3 {
		t.Errorf("they take %d pixels", area)
	}
}

func BenchmarkMesh(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, families := range []int{20, 200} {
		var images []pack.Image
		for i := range families {
			images = append(images, randomFigures(r, fmt.Sprint(i, "/"), 25)...)
		}
		for _, mesh := range []bool{false, true} {
			b.Run(fmt.Sprintf("sprites=%d/mesh=%t", len(images), mesh), func(b *testing.B) {
				for b.Loop() {
					mustPack(b, images, with(func(o *pack.Options) { o.Mesh = mesh }))
				}
			})
		}
	}
}
