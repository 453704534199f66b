package source

import (
	"cmp"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/fax"
)

// faxCoding reports whether a TIFF page is coded as a fax is, and how.
func (d directory) faxCoding() (fax.Coding, bool) {
	const huffman, group3, group4, twoDimensions = 2, 3, 4, 1
	compression := d.number(tagCompression)
	switch {
	case compression == group3 && d.number(tagGroup3Options)&twoDimensions != 0:
		return fax.Group3Mixed, true
	case compression == group3:
		return fax.Group3, true
	case compression == huffman:
		return fax.Huffman, true
	}
	return fax.Group4, compression == group4
}

func decodeFaxPage(file []byte, page directory, coding fax.Coding) (*image.NRGBA, error) {
	const zeroIsWhite, zeroIsBlack, lowBitFirst = 0, 1, 2
	colors := [2][4]byte{{255, 255, 255, 255}, {0, 0, 0, 255}}
	switch model := page.number(tagColorModel); model {
	case zeroIsWhite:
	case zeroIsBlack:
		colors[0], colors[1] = colors[1], colors[0]
	default:
		return nil, badfile.Unsupported("fax coding with TIFF colour model %d", model)
	}
	// A strip is a tile as wide as the page.
	size := page.storedSize()
	tile := image.Pt(size.X, min(cmp.Or(page.number(tagStripRows), size.Y), size.Y))
	starts := page.numbers(file, tagStripOffsets)
	if page.number(tagTileWidth) > 0 {
		tile = image.Pt(page.number(tagTileWidth), page.number(tagTileHeight))
		starts = page.numbers(file, tagTileOffsets)
	}
	if tile.Y < 1 {
		return nil, badfile.Damaged("its tiles have no height")
	}
	m := image.NewNRGBA(image.Rectangle{Max: size})
	// Sound tiles do not overlap, so together they are no longer than the file.
	unread := 8 * len(file)
	for y := 0; y < size.Y; y += tile.Y {
		for x := 0; x < size.X; x, starts = x+tile.X, starts[1:] {
			if len(starts) == 0 || starts[0] > len(file) || unread < 0 {
				return nil, badfile.ErrShort
			}
			r := fax.Reader{Data: file[starts[0]:], Coding: coding, Width: tile.X, LowBitFirst: page.number(tagFillOrder) == lowBitFirst}
			if err := paintFax(pixel.Sub(m, image.Rectangle{Max: tile}.Add(image.Pt(x, y))), &r, colors); err != nil {
				return nil, err
			}
			unread -= r.BitsRead()
		}
	}
	return m, nil
}

func paintFax(m *image.NRGBA, r *fax.Reader, colors [2][4]byte) error {
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		changes, err := r.Row()
		if err != nil {
			return err
		}
		row, passed := pixel.Row(m, y), 0
		for x := range m.Rect.Dx() {
			if passed < len(changes) && changes[passed] == x {
				passed++
			}
			*(*[4]byte)(row[4*x:]) = colors[passed%2]
		}
	}
	return nil
}
