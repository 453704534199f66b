package starling

import (
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/filename"
)

// Starling takes a pivot of 0,0 for none, and may then lend the sprite a
// neighbour's. nearlyZero prevents that: as y for a pivot that is really 0,0,
// and as x for a sprite that has none.
const nearlyZero = 0.000001

// pivotLenders maps the start of a name to the sprite whose pivot Starling
// gives it: run01's goes to every run* that has none.
type pivotLenders map[string]*atlas.Sprite

func lendersOf(sprites []*atlas.Sprite) pivotLenders {
	lenders := pivotLenders{}
	for _, s := range sprites {
		prefix := s.Name[:max(len(strings.TrimRight(s.Name, "0123456789")), min(len(s.Name), 1))]
		if s.Pivot != nil && prefix != s.Name && len(prefix) <= filename.Longest && lenders[prefix] == nil {
			lenders[prefix] = s
		}
	}
	return lenders
}

func (l pivotLenders) find(name string) *atlas.Sprite {
	for end := min(len(name), filename.Longest); end > 0 && len(l) > 0; end-- {
		if s := l[name[:end]]; s != nil {
			return s
		}
	}
	return nil
}
