package pack

import (
	"bytes"
	"image"
	"sync"
)

// Distinct lets equal pieces share their pixels, so that memory follows the
// distinct art and not the number of images. It is safe for concurrent use, and
// its zero value is ready.
type Distinct struct{ firsts sync.Map }

// Share points a piece that was just cut at the pixels of an equal one, if it
// has seen one. It returns the bytes that the piece keeps for itself.
func (d *Distinct) Share(p *Piece) (kept int) {
	seen, _ := d.firsts.LoadOrStore(p.Digest, p.cells)
	for i, first := range seen.([]*image.NRGBA) {
		switch cell := p.cells[i]; {
		case cell == nil:
		case cell != first && first != nil && bytes.Equal(cell.Pix, first.Pix):
			cell.Pix = first.Pix
		default:
			kept += len(cell.Pix)
		}
	}
	return kept
}
