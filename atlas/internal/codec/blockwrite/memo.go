package blockwrite

import (
	"math/bits"
	"sync"

	"github.com/zeebo/xxh3"
)

// mostMemoBits bounds a memo at 3 MB. Equal blocks mostly come close together,
// and a larger memo loses more to the CPU's cache than it finds.
const mostMemoBits = 16

// An encoded block comes with the squared error of its drawn texels.
type encoded struct {
	block   block
	squares int32
}

// A memo recalls the blocks of a page by the 128-bit digests of their sources.
// The frames of an animation share many. It forgets one when another needs its
// slot, which costs time and changes no result. It is safe for concurrent use.
type memo struct {
	blocks int // how many the page has

	allocate sync.Once // not at all if the cache has every band
	slots    []memoSlot
}

type memoSlot struct {
	sync.Mutex
	digest xxh3.Uint128
	encoded
}

// recall returns what encode makes of a source, or made of an equal one.
func (m *memo) recall(s source, encode func() encoded) encoded {
	m.allocate.Do(func() { m.slots = make([]memoSlot, 1<<min(bits.Len(uint(m.blocks)), mostMemoBits)) })
	digest := xxh3.Hash128(s)
	slot := &m.slots[digest.Lo&uint64(len(m.slots)-1)]
	slot.Lock()
	defer slot.Unlock()
	if slot.digest != digest {
		slot.digest, slot.encoded = digest, encode()
	}
	return slot.encoded
}
