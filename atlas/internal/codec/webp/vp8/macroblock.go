package vp8

// A macroblock is the choices made for 16×16 pixels: sixteen blocks of luma,
// and four each of Cb and Cr at half the size.
type macroblock struct {
	segment    uint8
	chromaMode mode
	// byBlocks says that each block of luma has its own mode. Otherwise they
	// all have the same, and their DCs are stored together as one more block.
	byBlocks bool
	modes    [16]mode
	// coded has a bit for each block that has levels, by these numbers.
	coded uint32
}

// Blocks are numbered in reading order within their plane.
const (
	firstChroma = 16 // Cb, and then Cr
	dcBlock     = 24
	blockCount  = 25
)

// A border is what a macroblock's neighbour on one side tells of it: the modes
// along that side, and for each row or column of blocks whether the last one
// has levels. The odds of its own modes and tokens depend on them.
type border struct {
	modes [4]mode
	coded [laneCount]uint8
}

// A border has four lanes for luma, two for each kind of chroma, and one for the DCs.
const laneCount, dcLane = 9, 8

// lanes[b] is block b's place in the border above it and in that to its left.
var lanes = func() (lanes [blockCount]struct{ above, left uint8 }) {
	for b := range uint8(firstChroma) {
		lanes[b].above, lanes[b].left = b%4, b/4
	}
	for b := range uint8(8) {
		lanes[firstChroma+b].above, lanes[firstChroma+b].left = 4+b/4*2+b%2, 4+b/2
	}
	lanes[dcBlock].above, lanes[dcBlock].left = dcLane, dcLane
	return lanes
}()

// borders are those above and to the left. They move as blocks are coded.
type borders struct{ above, left border }

func (s *borders) context(b int) uint8 {
	return s.above.coded[lanes[b].above] + s.left.coded[lanes[b].left]
}

func (s *borders) setCoded(b int, coded bool) {
	flag := uint8(bit(coded))
	s.above.coded[lanes[b].above], s.left.coded[lanes[b].left] = flag, flag
}

func (s *borders) setMode(b int, m mode) { s.above.modes[b%4], s.left.modes[b/4%4] = m, m }

// pass moves the borders over the whole of m.
func (s *borders) pass(m *macroblock) {
	flag := func(b int) uint8 { return uint8(m.coded >> b & 1) }
	for i := range 4 {
		s.above.modes[i], s.left.modes[i] = m.modes[12+i], m.modes[4*i+3]
		s.above.coded[i], s.left.coded[i] = flag(12+i), flag(4*i+3)
		s.above.coded[4+i], s.left.coded[4+i] = flag(firstChroma+i/2*4+2+i%2), flag(firstChroma+2*i+1)
	}
	if !m.byBlocks {
		s.setCoded(dcBlock, flag(dcBlock) != 0)
	}
}

// storedOrder lists the blocks as they are stored.
var storedOrder = func() (order [blockCount]uint8) {
	for i := range order {
		order[i] = uint8((dcBlock + i) % blockCount)
	}
	return order
}()

// stored returns the numbers of m's blocks. A macroblock with no levels at all
// is flagged as skipped instead.
func (m *macroblock) stored() []uint8 {
	if m.coded == 0 {
		return nil
	}
	return storedOrder[bit(m.byBlocks):]
}

func (m *macroblock) kind(b uint8) blockKind {
	switch {
	case b == dcBlock:
		return lumaDC
	case b >= firstChroma:
		return chroma
	case m.byBlocks:
		return lumaFull
	}
	return lumaAC
}

// A row is a row of macroblocks, and the record of their tokens.
type row struct {
	macroblocks []macroblock
	record      []byte
}
