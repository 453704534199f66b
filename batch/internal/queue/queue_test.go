package queue

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func TestRecordSize(t *testing.T) {
	if size := unsafe.Sizeof(Record{}); size != RecordSize {
		t.Errorf("a record has %d bytes", size)
	}
}

type submission struct {
	number, layer, material, texture int32
	y                                float32
	wide                             bool
}

// submit fills q with records whose row is their texture and whose tint is their number.
func submit(q *Queue, r *rand.Rand) (all []submission) {
	var s submission
	for number := range r.Int32N(1500) {
		if r.IntN(4) == 0 {
			s.layer, s.material = []int32{-1 << 31, -1, 0, 1, 5000, 1<<31 - 1}[r.IntN(6)], r.Int32N(9)/4
			q.Change().Layer, q.Change().State.Material = s.layer, s.material
		}
		s.number, s.texture, s.wide = number, r.Int32N(11), r.IntN(5) == 0
		s.y = float32(r.IntN(40)-20) * []float32{0, 0.37, 1e9}[r.IntN(3)] // -0 too
		q.Extend(1)[0] = Record{Pose{Position: Vec{0, s.y}, Finish: Finish{Tint: uint32(number)}}, Word(s.texture)}
		if s.wide {
			q.Extend(1)[0].SetExtra(Vec{0, r.Float32()}, Vec{}, Vec{}, Vec{})
		}
		all = append(all, s)
	}
	return all
}

func TestCallsDrawEverythingInStableOrder(t *testing.T) {
	byY := map[int32]bool{-1: true, 5000: true}
	textures := []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	var q Queue
	for seed := range uint64(200) {
		q.Reset()
		*q.Settings() = Run{}
		want := submit(&q, rand.New(rand.NewPCG(seed, 1)))
		slices.SortStableFunc(want, func(a, b submission) int {
			if a.layer == b.layer && byY[a.layer] {
				return cmp.Compare(a.y, b.y)
			}
			return cmp.Compare(a.layer, b.layer)
		})
		q.Sort(byY)
		planner := Planner{Slots: 1 + int(seed%MaxSlots), Arrays: func(int32) int { return 1 }}
		var before Call
		for n, call := range planner.Plan(&q, CauseFlush, textures[1:], textures, nil) {
			full := int(before.Count) == planner.Slots && !slices.Contains(before.Textures[:], want[0].texture)
			justified := call.Cause == CauseTextures && full || call.Cause == CauseMaterial && call.State != before.State
			if call.Start != before.End || n > 0 && !justified {
				t.Fatalf("seed %d: %+v follows %+v", seed, call, before)
			}
			for records := q.Records()[call.Start:call.End]; len(records) > 0; want = want[1:] {
				s := want[0]
				bound := s.texture == 0 || slices.Contains(call.Textures[:call.Count], s.texture)
				if records[0].Pose.Finish.Tint != uint32(s.number) || s.material != 0 && call.State.Material != s.material || !bound || s.wide && records[1].Word != Extra {
					t.Fatalf("seed %d: got %+v in %+v, want %+v", seed, records[0], call, s)
				}
				if records = records[1:]; s.wide {
					records = records[1:]
				}
			}
			before = call
		}
		if len(want) > 0 {
			t.Fatalf("seed %d: %d were never drawn", seed, len(want))
		}
	}
}
