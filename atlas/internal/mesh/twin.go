package mesh

import (
	"encoding/binary"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A likeness is the same for a sprite in every orientation. It finds twins
// among flat and striped art, which has no landmarks to go by.
type likeness struct {
	short, long int // its sides
	sum         uint64
}

func likenessOf(s *Sprite) likeness {
	size, m := s.Bounds.Size(), pixel.Sub(s.Layers[0], s.Bounds)
	l := likeness{short: min(size.X, size.Y), long: max(size.X, size.Y)}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for row := pixel.Row(m, y); len(row) >= 4; row = row[4:] {
			c := uint64(binary.LittleEndian.Uint32(row))
			l.sum += c * (c >> 24)
		}
	}
	return l
}

// twinMatches returns a match for each way to lay a sprite exactly over an earlier one.
func twinMatches(sprites []Sprite, later, earlier int, o *Options) (matches []match) {
	s, twin := &sprites[later], &sprites[earlier]
	for turn := range pixel.Turn(8) {
		m := motion{turn, twin.Bounds.Min.Sub(turn.Rect(s.Bounds).Min)}
		if earlier < later && !s.Solid && !twin.Solid && m.apply(s.Bounds) == twin.Bounds && o.aligned(m, s, twin) {
			matches = append(matches, match{overlay: overlay{earlier, m}, twin: true})
		}
	}
	return matches
}

// twinParts returns the parts of a sprite that is nothing but an earlier one,
// mirrored or turned, and otherwise nil.
func (c *cutter) twinParts(matches []match) (parts []Part) {
	for _, m := range matches {
		twin := &c.sprites[m.sprite]
		if !m.twin || !c.equal(c.wholeSquares(c.rows.bounds), twin, m.motion) {
			continue
		}
		for _, p := range c.parts[m.sprite] {
			open := p.Open
			p.Area, p.Turn, p.Open = m.inverse().apply(p.Area), m.turn.Then(p.Turn), 0
			for _, out := range outwards {
				if open&sideOf(m.turn.Point(out)) != 0 {
					p.Open |= sideOf(out)
				}
			}
			parts = append(parts, p)
		}
		break
	}
	return parts
}
