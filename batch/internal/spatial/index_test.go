package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomBox(r *rand.Rand, longest float32) Box {
	x, y := r.Float32()*2000-1000, r.Float32()*2000-1000
	return Box{x, y, x + r.Float32()*longest, y + r.Float32()*longest}
}

func TestFindMissesNothingAndAddsLittle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{0, 1, 16, 17, 257, 20_000} {
		boxes := make([]Box, count)
		for i := range boxes {
			boxes[i] = randomBox(r, 10)
		}
		if count > 1 {
			boxes[1].Left = float32(math.NaN())
		}
		index := NewIndex(boxes)
		for range 50 {
			if count > 0 {
				moved := r.Int32N(int32(count))
				boxes[moved] = randomBox(r, 10)
				index.Include(moved, boxes[moved])
			}
			area := randomBox(r, 200)
			found := index.Find(nil, area)
			for i, box := range boxes {
				if _, listed := slices.BinarySearch(found, int32(i)); box.Meets(area) && !listed {
					t.Fatalf("%v is in %v, and was not found", box, area)
				}
			}
			if len(found) > 1500 {
				t.Fatalf("found %d of %d in at most a hundredth of the area", len(found), count)
			}
		}
	}
}

func TestWithinCutsByEachSide(t *testing.T) {
	diamond := &[4]HalfPlane{{1, 1, 4}, {1, -1, 4}, {-1, 1, 4}, {-1, -1, 4}}
	for box, want := range map[Box]Box{
		{-9, -9, 9, 9}: {-4, -4, 4, 4}, {1, -9, 9, 9}: {1, -3, 4, 3}, {0, 0, 1, 1}: {0, 0, 1, 1}, {3, 3, 9, 9}: Nothing, Nothing: Nothing,
	} {
		if got := box.Within(diamond); got != want {
			t.Errorf("%v became %v, want %v", box, got, want)
		}
	}
}
