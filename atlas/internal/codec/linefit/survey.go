package linefit

// A Partition divides a block's texels into two or three subsets.
type Partition struct {
	Number  int
	Subsets []uint64
}

// NewPartition returns the partition that puts each texel in the given subset.
func NewPartition(number, subsets int, subsetOf []uint8) *Partition {
	p := &Partition{Number: number, Subsets: make([]uint64, subsets)}
	for i, subset := range subsetOf {
		p.Subsets[subset] |= 1 << i
	}
	return p
}

// A Survey fits the layouts that an encoder considers for one block. They stay
// valid until the next block's [Survey.Whole].
type Survey struct {
	block    *Block
	channels Channels
	lines    []*Lines
	used     int
	layouts  []Layout
}

// Whole starts a block, and fits the layouts that do not divide its texels. The
// first has one line, and each of the others gives a channel a line of its own.
func (s *Survey) Whole(block *Block) []Layout {
	s.block, s.used, s.layouts = block, 0, s.layouts[:0]
	// There are lanes for three of the four. Green is the most like brightness,
	// and so the least often apart from the rest.
	own := [...]int{Alpha, 0, 2}
	s.channels = RGBA
	if block.IsOpaque() {
		s.channels, own[0] = RGB, 1
	}
	l := s.freshLines()
	s.layouts = append(s.layouts, Layout{Lines: l, First: l.Add(block.All(), s.channels), Count: 1, OwnChannel: Shared})
	for _, c := range own {
		s.layouts = append(s.layouts, Layout{Lines: l, First: l.Add(block.All(), s.channels&^(1<<c)), Count: 2, OwnChannel: c})
		l.Add(block.All(), 1<<c)
	}
	l.Fit()
	return s.layouts
}

// Divided fits the first of the partitions, as many as there are lanes for. It
// returns a layout for each of those.
func (s *Survey) Divided(partitions []*Partition) []Layout {
	l, start := s.freshLines(), len(s.layouts)
	for _, p := range partitions {
		if len(p.Subsets) > l.Room() {
			break
		}
		s.layouts = append(s.layouts, Layout{Lines: l, First: l.count, Count: len(p.Subsets), Partition: p.Number, OwnChannel: Shared})
		for _, members := range p.Subsets {
			l.Add(members, s.channels)
		}
	}
	l.Fit()
	return s.layouts[start:]
}

func (s *Survey) freshLines() *Lines {
	if s.used == len(s.lines) {
		s.lines = append(s.lines, new(Lines))
	}
	l := s.lines[s.used]
	s.used++
	l.Reset(s.block)
	return l
}
