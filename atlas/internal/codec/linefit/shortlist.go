package linefit

// A Shortlist keeps the few items with the least errors, the best first. Of
// equal ones it prefers the earlier.
type Shortlist[Item any] struct {
	Items  []Item
	Errors []float32
	length int
}

// Reset empties the list, and sets how many items it keeps.
func (s *Shortlist[Item]) Reset(length int) {
	s.Items, s.Errors, s.length = s.Items[:0], s.Errors[:0], length
}

// Wants reports whether an item with this error would be kept.
func (s *Shortlist[Item]) Wants(err float32) bool {
	return len(s.Errors) < s.length || err < s.Errors[len(s.Errors)-1]
}

// Offer adds an item if it is among the best.
func (s *Shortlist[Item]) Offer(item Item, err float32) {
	if s.Wants(err) {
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
}
