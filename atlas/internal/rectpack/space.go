package rectpack

import (
	"image"
	"iter"
	"math"
	"slices"
)

// A space is the free part of a page as MaxRects keeps it: every free rectangle
// that lies in no larger one. They overlap.
type space struct {
	buckets []bucket
	least   image.Point // rectangles that cannot hold this are dropped
	pieces  []image.Rectangle
	around  []image.Rectangle
	work    int // rectangles looked at so far
}

// A bucket holds rectangles that lie near each other, so that most of a crowded
// page can be skipped.
type bucket struct {
	rects  []image.Rectangle
	bounds image.Rectangle
	most   image.Point // the greatest width and the greatest height
	shared bool        // with a snapshot: copy rects before changing them
}

const bucketSize = 64

func newBucket(rects []image.Rectangle) bucket {
	b := bucket{rects: rects, bounds: image.Rectangle{Min: image.Pt(math.MaxInt32, math.MaxInt32)}}
	for _, r := range rects {
		b.add(r)
	}
	return b
}

func (b *bucket) add(r image.Rectangle) {
	b.bounds, b.most = image.Rectangle{common(b.bounds.Min, r.Min), cover(b.bounds.Max, r.Max)}, cover(b.most, r.Size())
}

// reset makes all of a size free. It reuses memory, so s must have no snapshots.
func (s *space) reset(size, least image.Point) {
	var rects []image.Rectangle
	if len(s.buckets) > 0 {
		rects = s.buckets[0].rects[:0]
	}
	s.buckets = append(s.buckets[:0], newBucket(append(rects, image.Rectangle{Max: size})))
	s.least, s.work = least, 0
}

// snapshot returns a copy that later changes to s do not affect.
func (s *space) snapshot() space {
	for i := range s.buckets {
		s.buckets[i].shared = true
	}
	return space{buckets: slices.Clone(s.buckets), least: s.least}
}

// occupy takes used out of the space.
func (s *space) occupy(used image.Rectangle) {
	s.pieces, s.around = s.pieces[:0], s.around[:0]
	rim, home := used.Inset(-1), 0
	for i := range s.buckets {
		if b := &s.buckets[i]; overlap(b.bounds, rim) && s.cut(b, used) {
			home = i
		}
	}
	// Each piece borders on used, so only another piece or a rectangle around
	// used can contain it.
	b := &s.buckets[home]
	s.work += 16 + len(s.buckets) + len(s.pieces)*(len(s.pieces)+len(s.around))/8
	for i, piece := range s.pieces {
		if !inAny(piece, s.pieces[i+1:]) && !inAny(piece, s.around) {
			s.around = append(s.around, piece)
			b.rects = append(b.rects, piece)
			b.add(piece)
		}
	}
	if rects := b.rects; len(rects) > bucketSize {
		slices.SortFunc(rects, func(a, b image.Rectangle) int { return a.Max.Y - b.Max.Y })
		half := len(rects) / 2
		*b = newBucket(rects[:half:half])
		s.buckets = slices.Insert(s.buckets, home+1, newBucket(rects[half:]))
	}
}

// inAny is a hot loop, and so does without [image.Rectangle.In].
func inAny(r image.Rectangle, others []image.Rectangle) bool {
	for i := range others {
		if o := &others[i]; (r.Min.X-o.Min.X)|(r.Min.Y-o.Min.Y)|(o.Max.X-r.Max.X)|(o.Max.Y-r.Max.Y) >= 0 {
			return true
		}
	}
	return false
}

// cut moves the rectangles of b that used overlaps to s.pieces, in pieces, and
// reports whether there were any.
func (s *space) cut(b *bucket, used image.Rectangle) bool {
	rim, kept := used.Inset(-1), 0
	s.work += 2 * len(b.rects)
	for i, r := range b.rects {
		near := overlap(r, rim)
		if !near || !overlap(r, used) {
			if near {
				s.around = append(s.around, r)
			}
			if kept < i {
				b.rects[kept] = r
			}
			kept++
			continue
		}
		if b.shared {
			b.rects, b.shared = slices.Clone(b.rects), false
		}
		if used.Min.X-r.Min.X >= s.least.X {
			s.pieces = append(s.pieces, image.Rectangle{r.Min, image.Pt(used.Min.X, r.Max.Y)})
		}
		if r.Max.X-used.Max.X >= s.least.X {
			s.pieces = append(s.pieces, image.Rectangle{image.Pt(used.Max.X, r.Min.Y), r.Max})
		}
		if used.Min.Y-r.Min.Y >= s.least.Y {
			s.pieces = append(s.pieces, image.Rectangle{r.Min, image.Pt(r.Max.X, used.Min.Y)})
		}
		if r.Max.Y-used.Max.Y >= s.least.Y {
			s.pieces = append(s.pieces, image.Rectangle{image.Pt(r.Min.X, used.Max.Y), r.Max})
		}
	}
	if kept == len(b.rects) {
		return false
	}
	b.rects = b.rects[:kept]
	if len(s.buckets) > 1 { // a lone bucket is never skipped, so loose bounds cost nothing
		*b = newBucket(b.rects)
	}
	return true
}

// overlap is [image.Rectangle.Overlaps] without branches.
func overlap(a, b image.Rectangle) bool {
	return (a.Min.X-b.Max.X)&(b.Min.X-a.Max.X)&(a.Min.Y-b.Max.Y)&(b.Min.Y-a.Max.Y) < 0
}

// holding yields the free rectangles that can hold size.
func (s *space) holding(size image.Point) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for i := range s.buckets {
			if !fits(size, s.buckets[i].most) {
				continue
			}
			s.work += len(s.buckets[i].rects)
			for _, r := range s.buckets[i].rects {
				if fits(size, r.Size()) && !yield(r) {
					return
				}
			}
		}
	}
}
