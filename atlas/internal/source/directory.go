package source

import (
	"encoding/binary"
	"image"

	"github.com/disintegration/imaging"

	"github.com/atlaspack/atlaspack/atlas/internal/source/scan"
)

// The TIFF tags that are looked at here.
const (
	tagSubfileType  = 254
	tagWidth        = 256
	tagHeight       = 257
	tagOrientation  = 274
	tagSamples      = 277
	tagPlanar       = 284
	tagExtraSamples = 338
)

const tagBytes = 12

// A directory is the tags of one TIFF page, or of a JPEG's EXIF data.
type directory struct {
	order   binary.ByteOrder
	offset  int
	entries []byte
}

// firstDirectory returns the directory that a TIFF header points to, and the
// offset of the next or 0.
func firstDirectory(file []byte) (dir directory, next int, err error) {
	if len(file) < 8 {
		return directory{}, 0, scan.ErrShort
	}
	var order binary.ByteOrder = binary.LittleEndian
	if file[0] == 'M' {
		order = binary.BigEndian
	}
	return directoryAt(file, order, int(order.Uint32(file[4:])))
}

func directoryAt(file []byte, order binary.ByteOrder, offset int) (dir directory, next int, err error) {
	r := scan.Reader{Rest: file}
	r.Skip(offset)
	dir = directory{order: order, offset: offset}
	if count := r.Bytes(2); !r.Short {
		dir.entries = r.Bytes(tagBytes * int(order.Uint16(count)))
	}
	link := r.Bytes(4)
	if r.Short {
		return dir, 0, scan.ErrShort
	}
	return dir, int(order.Uint32(link)), nil
}

// value returns the two or four bytes of a tag that holds one number, or nil.
func (d directory) value(tag uint16) []byte {
	const short, long = 3, 4
	for rest := d.entries; len(rest) >= tagBytes; rest = rest[tagBytes:] {
		if d.order.Uint16(rest) != tag || d.order.Uint32(rest[4:]) != 1 {
			continue
		}
		switch d.order.Uint16(rest[2:]) {
		case short:
			return rest[8:10]
		case long:
			return rest[8:12]
		}
	}
	return nil
}

// number returns 0 for a tag that is missing.
func (d directory) number(tag uint16) int {
	switch value := d.value(tag); len(value) {
	case 2:
		return int(d.order.Uint16(value))
	case 4:
		return int(d.order.Uint32(value))
	}
	return 0
}

// upright undoes the turn and mirroring that an orientation tag records.
func upright(m *image.NRGBA, orientation int) *image.NRGBA {
	undo := []func(image.Image) *image.NRGBA{
		2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
		5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
	}
	if orientation < 2 || orientation >= len(undo) {
		return m
	}
	return undo[orientation](m)
}
