package spatial

import "slices"

// fanOut is how many items, or nodes of the level below, a node holds.
const fanOut = 16

// An Index is a tree of boxes over items that are numbered from 0. It lists
// the items along a Z-order curve, so that those in a node lie close together
// in whatever order they were given.
type Index struct {
	items  []int32 // along the curve
	places []int32 // of each item in items
	levels [][]Box // from the leaves up to the one root
}

// NewIndex returns the index of items with the given boxes.
func NewIndex(boxes []Box) *Index {
	centres := Nothing
	for _, b := range boxes {
		centres = centres.With((b.Left+b.Right)/2, (b.Top+b.Bottom)/2)
	}
	const steps = 1<<16 - 1
	scale := steps / max(centres.Right-centres.Left, centres.Bottom-centres.Top, 1)
	keys := make([]uint64, len(boxes))
	for i, b := range boxes {
		x, y := ((b.Left+b.Right)/2-centres.Left)*scale, ((b.Top+b.Bottom)/2-centres.Top)*scale
		keys[i] = (spread(uint16(x))|spread(uint16(y))<<1)<<32 | uint64(i)
	}
	slices.Sort(keys)

	x := &Index{items: make([]int32, len(boxes)), places: make([]int32, len(boxes))}
	for nodes := max(len(boxes), 1); nodes > 1 || x.levels == nil; {
		nodes = (nodes + fanOut - 1) / fanOut
		x.levels = append(x.levels, slices.Repeat([]Box{Nothing}, nodes))
	}
	for place, key := range keys {
		item := int32(key)
		x.items[place], x.places[item] = item, int32(place)
		x.Include(item, boxes[item])
	}
	return x
}

// spread puts a zero above each bit.
func spread(bits uint16) uint64 {
	v := uint64(bits)
	v = (v | v<<8) & 0x00ff00ff
	v = (v | v<<4) & 0x0f0f0f0f
	v = (v | v<<2) & 0x33333333
	return (v | v<<1) & 0x55555555
}

// Bounds returns the box around every item.
func (x *Index) Bounds() Box { return x.levels[len(x.levels)-1][0] }

// Include makes an item be found in box too.
func (x *Index) Include(item int32, box Box) {
	node := x.places[item]
	for _, level := range x.levels {
		node /= fanOut
		if level[node].Holds(box) {
			return
		}
		level[node] = level[node].Union(box)
	}
}

// Find returns, in rising order, the items that meet area and some that lie
// near it. It reuses the memory of found.
func (x *Index) Find(found []int32, area Box) []int32 {
	found = found[:0]
	if area.Holds(x.Bounds()) {
		for item := range int32(len(x.items)) {
			found = append(found, item)
		}
		return found
	}
	found = x.search(found, area, len(x.levels)-1, 0)
	slices.Sort(found)
	return found
}

func (x *Index) search(found []int32, area Box, level, node int) []int32 {
	if !x.levels[level][node].Meets(area) {
		return found
	}
	first := node * fanOut
	if level == 0 {
		return append(found, x.items[first:min(first+fanOut, len(x.items))]...)
	}
	for child := first; child < min(first+fanOut, len(x.levels[level-1])); child++ {
		found = x.search(found, area, level-1, child)
	}
	return found
}
