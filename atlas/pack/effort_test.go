package pack_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/pack"
)

// frames returns a few animations, of pixel art or of painting, in which each
// frame is the one before with some pixels changed.
func frames(r *rand.Rand) (images []pack.Image) {
	for animation := range 2 + r.IntN(4) {
		m, painted := image.NewNRGBA(image.Rect(0, 0, 16+r.IntN(48), 16+r.IntN(48))), r.IntN(2) == 0
		for frame := range 1 + r.IntN(4) {
			m = &image.NRGBA{Pix: bytes.Clone(m.Pix), Stride: m.Stride, Rect: m.Rect}
			for i := range m.Rect.Dx() * m.Rect.Dy() {
				x, y, n := i%m.Rect.Dx(), i/m.Rect.Dx(), r.IntN(6)
				switch {
				case frame > 0 && r.IntN(10) > 0:
				case painted:
					m.SetNRGBA(x, y, color.NRGBA{byte(3*x + y + n), byte(x*y/9 + r.IntN(3)), byte(2*y + r.IntN(3)), 255})
				default:
					m.SetNRGBA(x, y, color.NRGBA{byte(n * 37), byte(n * n * 11), byte(200 - n*91), 255})
				}
			}
			images = append(images, pack.Image{Name: fmt.Sprint("a", animation, "/", frame), Image: m})
		}
	}
	return images
}

// Which sprites a denser layout puts side by side is chance, and Good has no time
// to find out. So only its bytes may exceed those of the effort below.
func TestMoreEffortTakesNoMoreAreaOrBytes(t *testing.T) {
	type byEffort [pack.Best + 1]int
	falls := func(n byEffort) bool {
		return n[pack.Fast] >= n[pack.Good] && n[pack.Good] >= n[pack.Best] && n[pack.Best] > 0
	}
	for seed := range uint64(16) {
		r := rand.New(rand.NewPCG(seed, 0))
		images, o := frames(r), pack.DefaultOptions()
		o.MaxSize = image.Pt(128, 128).Mul(1 + 7*r.IntN(2))
		var areas, own byEffort
		for o.Effort = pack.Fast; o.Effort <= pack.Best; o.Effort++ {
			a, err := pack.Pack(t.Context(), images, nil, o)
			if err != nil {
				t.Fatal(err)
			}
			for _, page := range a.Pages {
				areas[o.Effort] += page.Size.X * page.Size.Y
			}
			var sizes byEffort
			for effort := range pack.Best + 1 {
				files, err := pack.Encode(t.Context(), a, pack.Naming{Name: "game"}, effort)
				if err != nil {
					t.Fatal(err)
				}
				for _, page := range files[:len(a.Pages)] {
					sizes[effort] += len(page.Data)
				}
			}
			own[o.Effort] = sizes[o.Effort]
			if !falls(sizes) {
				t.Errorf("seed %d: one layout takes %v bytes, from fast to best", seed, sizes)
			}
		}
		if own[pack.Best] > own[pack.Good] {
			t.Errorf("seed %d: the efforts take %v bytes, from fast to best", seed, own)
		}
		if !falls(areas) {
			t.Errorf("seed %d: the areas are %v, from fast to best", seed, areas)
		}
	}
}
