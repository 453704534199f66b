package linefit

import "math"

// A Shortlist keeps the few items with the least errors, the best first. Of
// equal ones it prefers the earlier.
type Shortlist[Item any] struct {
	Items  []Item
	Errors []float32
	// Bar is the error that an item must be under to be kept.
	Bar float32

	length int
	within float32
}

// Reset empties the list. It will keep so many items at most, and none whose
// error is over within times the least.
func (s *Shortlist[Item]) Reset(length int, within float32) {
	s.Items, s.Errors, s.Bar, s.length, s.within = s.Items[:0], s.Errors[:0], math.MaxFloat32, length, within
}

// Offer adds an item if it is among the best.
func (s *Shortlist[Item]) Offer(item Item, err float32) {
	if err < s.Bar {
		s.insert(item, err)
	}
}

func (s *Shortlist[Item]) insert(item Item, err float32) {
	if len(s.Items) < s.length {
		s.Items, s.Errors = append(s.Items, item), append(s.Errors, err)
	}
	at := len(s.Items) - 1
	for ; at > 0 && err < s.Errors[at-1]; at-- {
		s.Items[at], s.Errors[at] = s.Items[at-1], s.Errors[at-1]
	}
	s.Items[at], s.Errors[at] = item, err

	s.Bar = s.Errors[0] * s.within
	last := len(s.Items) - 1
	for last > 0 && s.Errors[last] > s.Bar {
		last--
	}
	s.Items, s.Errors = s.Items[:last+1], s.Errors[:last+1]
	if len(s.Items) == s.length {
		s.Bar = s.Errors[last]
	}
}
