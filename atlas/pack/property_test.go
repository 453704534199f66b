package pack_test

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

const largestSide = 32

func randomImages(r *rand.Rand, prefix string, n int) []pack.Image {
	images := make([]pack.Image, n)
	for i := range images {
		m := testart.Random(r, largestSide)
		if i > 0 && r.IntN(6) == 0 {
			m = images[r.IntN(i)].Image.(*image.NRGBA)
		}
		images[i] = pack.Image{Name: fmt.Sprintf("%s%c%d", prefix, 'a'+r.IntN(9), i), Image: m, NoTrim: r.IntN(8) == 0}
	}
	return images
}

func randomOptions(r *rand.Rand) pack.Options {
	o := pack.DefaultOptions()
	sides := []int{largestSide, largestSide + 1, 48, 100, 4096}
	o.MaxSize = image.Pt(sides[r.IntN(len(sides))], sides[r.IntN(len(sides))])
	o.Padding, o.Bleed, o.Rotate = r.IntN(6), r.IntN(3), atlas.Rotation(r.IntN(3))
	o.NoDedupe, o.POT, o.Square = r.IntN(4) == 0, r.IntN(4) == 0, r.IntN(4) == 0
	o.Effort, o.Align, o.MipLevels = pack.Effort(r.IntN(2)), []int{1, 1, 4}[r.IntN(3)], r.IntN(2)*r.IntN(3)
	return o
}

func encode(t *testing.T, a *atlas.Atlas, embed bool) []atlas.File {
	t.Helper()
	files, err := pack.Encode(t.Context(), a, pack.Naming{Name: "game", Embed: embed}, pack.Fast)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func reload(t *testing.T, a *atlas.Atlas, embed bool) *atlas.Atlas {
	t.Helper()
	files, fsys := encode(t, a, embed), fstest.MapFS{}
	for _, f := range files {
		fsys["in/"+f.Name] = &fstest.MapFile{Data: f.Data}
	}
	loaded, err := atlas.Load(fsys, "in/"+files[len(files)-1].Name)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// checkAtlas holds an atlas to what packing promises of pixels, gutters and gaps.
func checkAtlas(t *testing.T, a *atlas.Atlas, images []pack.Image, o pack.Options) {
	t.Helper()
	for _, m := range images {
		s, err := a.Sprite(m.Name)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := a.Extract(s)
		if err := testart.SameVisible(got, m.Image.(*image.NRGBA)); err != nil {
			t.Fatalf("%s: %v", m.Name, err)
		}
		for i, companion := range m.Companions {
			got, _ := a.ExtractCompanion(s, i)
			if err := testart.SameVisible(got.SubImage(s.Kept()).(*image.NRGBA), companion.(*image.NRGBA).SubImage(s.Kept()).(*image.NRGBA)); err != nil {
				t.Fatalf("%s's companion: %v", m.Name, err)
			}
		}
		checkGutter(t, a, s, m.Image.(*image.NRGBA))
	}
	for i, s := range a.Sprites {
		for _, other := range a.Sprites[:i] {
			if s.Page == other.Page && (s.Rect != other.Rect || o.NoDedupe) && s.Rect.Inset(-o.Padding).Overlaps(other.Rect) && o.Padding%2 == 0 {
				t.Fatalf("%+v is too near %+v", s, other)
			}
		}
	}
	for _, page := range a.Pages {
		w, h := page.Size.X, page.Size.Y
		if w > o.MaxSize.X || h > o.MaxSize.Y || o.Square && w != h || o.POT && w&(w-1)|h&(h-1) != 0 || w%o.Align != 0 || h%o.Align != 0 {
			t.Fatalf("a page is %v", page.Size)
		}
	}
}

func checkGutter(t *testing.T, a *atlas.Atlas, s *atlas.Sprite, source *image.NRGBA) {
	t.Helper()
	page, kept, around := a.Pages[s.Page].Image, s.Kept(), s.Kept().Inset(-a.Gutter)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			at := image.Pt(x, y).Sub(kept.Min)
			switch s.Rotation {
			case atlas.Clockwise:
				at = image.Pt(kept.Dy()-1-at.Y, at.X)
			case atlas.CounterClockwise:
				at = image.Pt(at.Y, kept.Dx()-1-at.X)
			}
			at = at.Add(s.Rect.Min)
			got, want := page.NRGBAAt(at.X, at.Y), source.NRGBAAt(min(max(x, 0), s.Size.X-1), min(max(y, 0), s.Size.Y-1))
			if at.In(page.Rect) && got != want && got.A|want.A != 0 {
				t.Fatalf("%s: the gutter at %d,%d is %v, want %v", s.Name, x, y, got, want)
			}
		}
	}
}

func TestVisiblePixelsSurvive(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 1))
			images, o := randomImages(r, "", 1+r.IntN(20)), randomOptions(r)
			if seed%5 == 0 {
				o.Companions = []string{"_n"}
				size := images[0].Image.Bounds().Size()
				images[0].Companions = []image.Image{testart.Solid(size.X, size.Y, green)}
			}
			checkAtlas(t, reload(t, mustPack(t, images, o), seed%2 == 0), images, o)
		})
	}
}

func TestSameInputSameBytes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 2))
		images, o := randomImages(r, "", 60), randomOptions(r)
		runtime.GOMAXPROCS(1)
		want := encode(t, mustPack(t, images, o), false)
		runtime.GOMAXPROCS(7)
		r.Shuffle(len(images), reflect.Swapper(images))
		if got := encode(t, mustPack(t, images, o), false); !reflect.DeepEqual(got, want) {
			t.Errorf("seed %d differs", seed)
		}
	}
}

func TestKeepLayoutLeavesSpritesInPlace(t *testing.T) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 3))
			images, o := randomImages(r, "", 2+r.IntN(20)), randomOptions(r)
			before := mustPack(t, images, o)
			o.KeepLayout = before
			if again := mustPack(t, images, o); !reflect.DeepEqual(encode(t, again, false), encode(t, before, false)) {
				t.Fatal("with no edit, the files changed")
			}
			stay := slices.Clone(images[2:])
			images[1].Image = testart.Random(r, largestSide)
			images = append(images[1:], randomImages(r, "new/", r.IntN(8))...)
			after := mustPack(t, images, o)
			checkAtlas(t, after, images, o)
			for _, m := range stay {
				was, _ := before.Sprite(m.Name)
				if is, _ := after.Sprite(m.Name); is.Page != was.Page || is.Rect != was.Rect {
					t.Errorf("%s moved from %v to %v", m.Name, was.Rect, is.Rect)
				}
			}
			// Under other options what cannot stay must move.
			o = randomOptions(r)
			o.KeepLayout = after
			checkAtlas(t, mustPack(t, images, o), images, o)
		})
	}
}

// The sum changes only with the way that sprites are scaled and cut.
func TestScaledPixelsAreTheSameOnEveryCPU(t *testing.T) {
	sum, images := sha256.New(), randomImages(rand.New(rand.NewPCG(4, 4)), "", 100)
	for _, scale := range []float64{0.333, 0.5, 0.75, 1.5} {
		for _, nearest := range []bool{false, true} {
			a := mustPack(t, images, with(func(o *pack.Options) { o.Scale, o.Nearest, o.Effort = scale, nearest, pack.Fast }))
			for i := range a.Sprites {
				m, _ := a.Extract(&a.Sprites[i])
				sum.Write(m.Pix)
			}
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != "65bce94991583198" {
		t.Errorf("the sum is %s", got)
	}
}
