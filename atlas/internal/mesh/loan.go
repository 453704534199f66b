package mesh

import "image"

// A loan is an earlier sprite's patch, and the motion that takes pixels there.
type loan struct {
	patch Patch
	motion
}

// A prospect is a loan to look into, within some squares.
type prospect struct {
	loan
	squares image.Rectangle
}

// prospects returns the patches that the matched sprites are made of. This
// sprite may be able to use more of one than they do, so it looks a little further.
func (c *cutter) prospects(matches []match) (list []prospect) {
	const further = 32
	numbers := map[loan]int{}
	for _, m := range matches {
		for _, p := range c.parts[m.sprite] {
			used := m.inverse().apply(p.Area).Intersect(m.near)
			if used.Empty() || p.stored() != p.Area {
				continue
			}
			l := loan{p.owner, m.then(p.motion())}
			squares := c.squaresIn(l.inverse().apply(p.owner.Rect)).Intersect(c.squaresOver(used.Inset(-further)))
			if n, known := numbers[l]; known {
				list[n].squares = list[n].squares.Union(squares)
			} else if !squares.Empty() {
				numbers[l], list = len(list), append(list, prospect{l, squares})
			}
		}
	}
	return list
}
