package build

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/internal/watch"
)

// BenchmarkWatch times a save of one of 5,000 sprites until the new files are
// in place, beside a cold build of the same.
func BenchmarkWatch(b *testing.B) {
	random, files := rand.New(rand.NewPCG(1, 2)), tree{}
	for i := range 5000 {
		m := testart.Solid(30+random.IntN(40), 30+random.IntN(40), color.NRGBA{A: 255})
		for p := 0; p < len(m.Pix); p += 4 {
			m.Pix[p] = uint8(random.IntN(8) << 5)
		}
		files[fmt.Sprintf("art/%d/sprite-%d.png", i/50, i)] = pngOf(m)
	}
	files["art/hero.png"] = tile(50, 0)
	workspace(b, files)
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			mustRun(b, Job{Inputs: []string{"art"}, Output: b.TempDir() + "/game", Settings: Settings{NoCache: new(true)}})
		}
	})
	b.Run("repaint", func(b *testing.B) {
		w := watchJob(b, watch.Usual, artJob(Settings{}))
		must(b, w.next())
		for n := 1; b.Loop(); n++ {
			b.StopTimer()
			time.Sleep(50 * time.Millisecond)
			b.StartTimer()
			write(b, tree{"art/hero.png": tile(50, n)})
			must(b, w.next())
		}
	})
}
