package pixel

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"
)

func TestASparseCanvasResizesAsAWholeOneDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		from, to := image.Pt(1+r.IntN(40), 1+r.IntN(40)), image.Pt(1+r.IntN(40), 1+r.IntN(40))
		s := Sparse{image.NewNRGBA(image.Rect(r.IntN(from.X+1), r.IntN(from.Y+1), r.IntN(from.X+1), r.IntN(from.Y+1))), from}
		for at := range s.Part.Pix {
			s.Part.Pix[at] = byte(r.Uint32())
		}
		data := i%2 == 0
		got, want := Straight(s.Resize(to, data)), Sparse{Straight(s), from}.Resize(to, data).Part
		if got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
			t.Fatalf("%v of %v differs at %v", s.Part.Rect, from, to)
		}
	}
}
