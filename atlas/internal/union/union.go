// Package union sorts numbered things into groups.
package union

// A Forest holds disjoint groups. The lowest number in a group stands for it.
type Forest []int

// New returns n groups of one thing each.
func New(n int) Forest {
	f := make(Forest, n)
	for i := range f {
		f[i] = i
	}
	return f
}

// Find returns the lowest number in i's group.
func (f Forest) Find(i int) int {
	for f[i] != i {
		f[i], i = f[f[i]], f[f[i]]
	}
	return i
}

// Join makes one group of a's and b's.
func (f Forest) Join(a, b int) {
	a, b = f.Find(a), f.Find(b)
	f[max(a, b)] = min(a, b)
}
