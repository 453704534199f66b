package queue

import (
	"math"
	"slices"
)

// sorter is the scratch memory of Sort.
type sorter struct {
	records     []Record
	runs        []Run
	order, keys []entry
	spare       []entry
	runOf       []int32
}

// An entry is a sort key above an index, so that equal keys keep their order.
type entry uint64

func newEntry(key uint32, index int32) entry { return entry(key)<<32 | entry(index) }

func (e entry) index() int32 { return int32(e) }

// Sort ends the open run and puts the records and runs in drawing order: by layer,
// then by y in the layers of byY, then as submitted. A retained layer comes
// first in a layer that is sorted by y.
func (q *Queue) Sort(byY map[int32]bool) {
	q.Change()
	if q.sorted(byY) {
		return
	}
	q.order = q.order[:0]
	for i := range q.Runs {
		q.order = append(q.order, newEntry(uint32(q.Runs[i].Layer)^1<<31, int32(i)))
	}
	q.radixSort(q.order)

	q.records, q.runs = slices.Grow(q.records[:0], len(q.Room)), q.runs[:0]
	for rest := q.order; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n]>>32 == rest[0]>>32 {
			n++
		}
		if byY[q.Runs[rest[0].index()].Layer] {
			q.emitByY(rest[:n])
		} else {
			q.emitInOrder(rest[:n])
		}
		rest = rest[n:]
	}
	q.Room, q.records = q.records[:len(q.Room)], q.Room
	q.Runs, q.runs = q.runs, q.Runs
}

// SortAndTrace is [Queue.Sort], and returns where each record lay before.
func (q *Queue) SortAndTrace(byY map[int32]bool) []int32 {
	// The tint has no part in the order, so the place can travel in its stead.
	tints, places := make([]uint32, q.Len), make([]int32, q.Len)
	for i := range tints {
		tint := &q.Room[i].Pose.Finish.Tint
		tints[i], *tint = *tint, uint32(i)
	}
	q.Sort(byY)
	for i := range places {
		tint := &q.Room[i].Pose.Finish.Tint
		places[i], *tint = int32(*tint), tints[*tint]
	}
	return places
}

func (q *Queue) sorted(byY map[int32]bool) bool {
	for i := range q.Runs {
		layer := q.Runs[i].Layer
		if i > 0 && layer == q.Runs[i-1].Layer {
			continue
		}
		if byY[layer] || i > 0 && layer < q.Runs[i-1].Layer {
			return false
		}
	}
	return true
}

func (q *Queue) emitInOrder(layer []entry) {
	for _, it := range layer {
		run := &q.Runs[it.index()]
		if run.End-run.Start == 1 { // cheaper than a call to copy
			q.records = append(q.records, q.Room[run.Start])
		} else {
			q.records = append(q.records, q.Room[run.Start:run.End]...)
		}
		q.emitRun(run)
	}
}

func (q *Queue) emitByY(layer []entry) {
	q.keys = q.keys[:0]
	q.runOf = slices.Grow(q.runOf[:0], q.Len)[:q.Len]
	first, alike := &q.Runs[layer[0].index()], true
	for _, it := range layer {
		run := &q.Runs[it.index()]
		if run.Retained != 0 {
			q.emitRun(run)
		}
		alike = alike && run.joins(first)
		key := floatKey(run.Key)
		for i := run.Start; i < run.End; i++ {
			if record := &q.Room[i]; record.Word != Extra && !run.Keyed {
				key = floatKey(record.Pose.Position.Y)
			}
			q.keys = append(q.keys, newEntry(key, i))
			q.runOf[i] = it.index()
		}
	}
	q.radixSort(q.keys)
	for _, it := range q.keys {
		q.records = append(q.records, q.Room[it.index()])
		if !alike {
			q.emitRun(&q.Runs[q.runOf[it.index()]])
		}
	}
	if alike {
		q.emitRun(first)
	}
}

// emitRun gives the settings of run to the records emitted since the last call.
func (q *Queue) emitRun(run *Run) {
	start, end := int32(0), int32(len(q.records))
	if len(q.runs) > 0 {
		last := &q.runs[len(q.runs)-1]
		if last.joins(run) {
			last.End = end
			return
		}
		start = last.End
	}
	q.runs = append(q.runs, *run)
	added := &q.runs[len(q.runs)-1]
	added.Start, added.End = start, end
}

func (r *Run) joins(next *Run) bool {
	return r.State == next.State && r.style == next.style && r.Scope == next.Scope && r.Retained|next.Retained == 0
}

// floatKey maps floats to integers of the same order.
func floatKey(f float32) uint32 {
	bits := math.Float32bits(f + 0) // adding 0 turns -0 into 0
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

// radixSort sorts entries whose indexes already rise.
func (s *sorter) radixSort(entries []entry) {
	const digitBits, digits, fewEntries = 11, 1 << 11, 256
	if len(entries) <= fewEntries {
		slices.Sort(entries)
		return
	}
	var varying entry
	for _, it := range entries {
		varying |= it ^ entries[0]
	}
	s.spare = slices.Grow(s.spare[:0], len(entries))
	from, to := entries, s.spare[:len(entries)]
	for shift := uint(32); shift < 64; shift += digitBits {
		if varying>>shift%digits == 0 {
			continue
		}
		var next [digits]int32
		for _, it := range from {
			next[it>>shift%digits]++
		}
		var sum int32
		for digit, count := range &next {
			next[digit], sum = sum, sum+count
		}
		for _, it := range from {
			at := &next[it>>shift%digits]
			to[*at] = it
			*at++
		}
		from, to = to, from
	}
	if &from[0] != &entries[0] {
		copy(entries, from)
	}
}
