package ebitenatlas_test

import (
	"fmt"
	"image"
	"os"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// A harness runs the tests inside one Update, since pixels can be read only while a game runs.
type harness struct {
	tests *testing.M
	code  int
}

func (h *harness) Update() error {
	h.code = h.tests.Run()
	return ebiten.Termination
}

func (*harness) Draw(*ebiten.Image)         {}
func (*harness) Layout(int, int) (int, int) { return 16, 16 }

func TestMain(m *testing.M) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("CI") == "" {
		fmt.Println("skipped: Ebitengine needs a display (try xvfb-run)")
		return
	}
	h := &harness{tests: m, code: 1}
	ebiten.SetWindowSize(16, 16)
	if err := ebiten.RunGameWithOptions(h, &ebiten.RunGameOptions{InitUnfocused: true}); err != nil {
		fmt.Println(err)
	}
	os.Exit(h.code)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const side = 160

// render returns what draw puts on a clear image.
func render(draw func(dst *ebiten.Image)) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, side, side))
	dst := ebiten.NewImageWithOptions(m.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	defer dst.Deallocate()
	draw(dst)
	dst.ReadPixels(m.Pix)
	return m
}

// differing counts the pixels that are more than tolerance apart in any channel.
func differing(a, b *image.RGBA, tolerance uint8) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for j := i; j < i+4; j++ {
			if max(a.Pix[j], b.Pix[j])-min(a.Pix[j], b.Pix[j]) > tolerance {
				count++
				break
			}
		}
	}
	return count
}

func at(x, y float64) *ebiten.DrawImageOptions {
	op := new(ebiten.DrawImageOptions)
	op.GeoM.Translate(x, y)
	return op
}
