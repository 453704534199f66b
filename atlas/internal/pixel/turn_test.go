package pixel

import (
	"image"
	"slices"
	"testing"
)

func laidDown(m *image.NRGBA, turn Turn) *image.NRGBA {
	out := image.NewNRGBA(image.Rectangle{Max: turn.Size(m.Rect.Size())})
	Blit(out, image.Point{}, m, turn)
	return out
}

func TestTurnsAgreeWithBlit(t *testing.T) {
	m := image.NewNRGBA(image.Rect(5, 7, 8, 9))
	for i := range m.Pix {
		m.Pix[i] = byte(i)
	}
	for first := range Turn(8) {
		once := laidDown(m, first)
		at := first.Within(image.Rect(5, 7, 6, 8), m.Rect).Min
		if once.NRGBAAt(at.X, at.Y) != m.NRGBAAt(5, 7) {
			t.Errorf("turn %d does not take the first pixel to %v", first, at)
		}
		if !slices.Equal(laidDown(once, first.Inverse()).Pix, m.Pix) {
			t.Errorf("turn %d is not undone", first)
		}
		for second := range Turn(8) {
			if !slices.Equal(laidDown(once, second).Pix, laidDown(m, first.Then(second)).Pix) {
				t.Errorf("turns %d and %d do not make %d", first, second, first.Then(second))
			}
		}
	}
}
