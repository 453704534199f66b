package rectpack

import (
	"image"
	"iter"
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
	b := bucket{rects: rects}
	for _, r := range rects {
		b.add(r)
	}
	return b
}

func (b *bucket) add(r image.Rectangle) {
	b.bounds, b.most = b.bounds.Union(r), cover(b.most, r.Size())
}

func newSpace(size, least image.Point) space {
	return space{buckets: []bucket{newBucket([]image.Rectangle{{Max: size}})}, least: least}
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
		if b := &s.buckets[i]; b.bounds.Overlaps(rim) && s.cut(b, used) {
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
	rim, hit := used.Inset(-1), false
	s.work += 2 * len(b.rects)
	for _, r := range b.rects {
		if !r.Overlaps(rim) {
			continue
		}
		if !r.Overlaps(used) {
			s.around = append(s.around, r)
			continue
		}
		hit = true
		left, right, above, below := r, r, r, r
		left.Max.X, right.Min.X, above.Max.Y, below.Min.Y = used.Min.X, used.Max.X, used.Min.Y, used.Max.Y
		for _, piece := range [...]image.Rectangle{left, right, above, below} {
			if fits(s.least, piece.Size()) {
				s.pieces = append(s.pieces, piece)
			}
		}
	}
	if hit {
		if b.shared {
			b.rects = slices.Clone(b.rects)
		}
		*b = newBucket(slices.DeleteFunc(b.rects, used.Overlaps))
	}
	return hit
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
