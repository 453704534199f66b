package pngfilter

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
)

// specified is the prediction as the PNG specification defines it.
func specified(f Filter, left, above, corner int) byte {
	away := func(from int) int { return max(left+above-corner-from, from-left-above+corner) }
	nearest := corner
	if away(left) <= away(above) && away(left) <= away(corner) {
		nearest = left
	} else if away(above) <= away(corner) {
		nearest = above
	}
	return byte([...]int{0, left, above, (left + above) / 2, nearest}[f])
}

func filterSlowly(f Filter, row, above []byte, step int) []byte {
	out := make([]byte, len(row))
	for i := range row {
		var left, corner byte
		if i >= step {
			left, corner = row[i-step], above[i-step]
		}
		out[i] = row[i] - specified(f, int(left), int(above[i]), int(corner))
	}
	return out
}

// checkRow holds the vector code and the portable code to the specification.
func checkRow(t *testing.T, f Filter, row, above []byte, step int) {
	t.Helper()
	filtered := filterSlowly(f, row, above, step)
	check := func(name string, want []byte, run func(dst []byte)) {
		const guard = "not to be touched"
		got := append(make([]byte, len(want)), guard...)
		if run(got[:len(want)]); string(got) != string(want)+guard {
			t.Fatalf("%s, filter %d, step %d:\n got %v\nwant %v", name, f, step, got, want)
		}
	}
	check("Undo", row, func(dst []byte) { f.Undo(dst, filtered, above, step) })
	if f != None {
		check("portable Undo", row, func(dst []byte) {
			copy(dst, row[:step])
			f.undoFrom(step, dst, filtered, above, step)
		})
	}
	if step != rgba {
		return
	}
	check("Apply", filtered, func(dst []byte) { f.Apply(dst, row, above) })
	if f != None {
		check("portable Apply", filtered, func(dst []byte) {
			copy(dst, filtered[:rgba])
			f.applyFrom(rgba, dst, row, above)
		})
	}
}

func TestEveryFilterStepAndWidth(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for f := range Paeth + 1 {
		for step := 1; step <= 8; step++ {
			for width := 1; width < 70; width++ {
				row, above := make([]byte, width*step), make([]byte, width*step)
				_, _ = random.Read(row)
				_, _ = random.Read(above)
				checkRow(t, f, row, above, step)
			}
		}
	}
}

func TestPaethOnRowsWithFlatMargins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		step, width := []int{1, 2, 3, 4, 6, 8}[r.IntN(6)], 1+r.IntN(200)
		sprite := func() []byte {
			row := bytes.Repeat([]byte{byte(r.IntN(2))}, width*step)
			from := r.IntN(len(row))
			for i := range r.IntN(len(row) - from) {
				row[from+i] = byte(r.IntN(3))
			}
			return row
		}
		checkRow(t, Paeth, sprite(), sprite(), step)
	}
}

func TestPaethOnEveryNeighbourhood(t *testing.T) {
	// Each odd pixel meets four values of left, and one each of above and corner.
	row, above := make([]byte, 512), make([]byte, 512)
	for i := range row {
		row[i] = byte(i/8*4 + i%4)
	}
	for both := range 1 << 16 {
		for i := range above {
			above[i] = byte(both >> (i / 4 % 2 * 8))
		}
		checkRow(t, Paeth, row, above, rgba)
	}
}

func BenchmarkFilters(b *testing.B) {
	row := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(row)
	above, dst := bytes.Repeat(row[:1024], 4), make([]byte, len(row))
	for f := Sub; f <= Paeth; f++ {
		b.Run(fmt.Sprint("Apply/", f), func(b *testing.B) {
			b.SetBytes(int64(len(row)))
			for b.Loop() {
				f.Apply(dst, row, above)
			}
		})
		b.Run(fmt.Sprint("Undo/", f), func(b *testing.B) {
			b.SetBytes(int64(len(row)))
			for b.Loop() {
				f.Undo(dst, row, above, rgba)
			}
		})
	}
}
