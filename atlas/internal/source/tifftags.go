package source

import (
	"encoding/binary"

	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// The TIFF tags that are looked at here.
const (
	tagSubfileType   = 254
	tagWidth         = 256
	tagHeight        = 257
	tagCompression   = 259
	tagColorModel    = 262
	tagFillOrder     = 266
	tagStripOffsets  = 273
	tagOrientation   = 274
	tagSamples       = 277
	tagStripRows     = 278
	tagPlanar        = 284
	tagGroup3Options = 292
	tagTileWidth     = 322
	tagTileHeight    = 323
	tagTileOffsets   = 324
	tagExtraSamples  = 338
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
		return directory{}, 0, badfile.ErrShort
	}
	var order binary.ByteOrder = binary.LittleEndian
	if file[0] == 'M' {
		order = binary.BigEndian
	}
	return directoryAt(file, order, int(order.Uint32(file[4:])))
}

func directoryAt(file []byte, order binary.ByteOrder, offset int) (dir directory, next int, err error) {
	r := binread.Reader{Rest: file}
	r.Skip(offset)
	dir = directory{order: order, offset: offset}
	if count := r.Bytes(2); !r.Short {
		dir.entries = r.Bytes(tagBytes * int(order.Uint16(count)))
	}
	link := r.Bytes(4)
	if r.Short {
		return dir, 0, badfile.ErrShort
	}
	return dir, int(order.Uint32(link)), nil
}

// entry returns the count of a tag's whole numbers, the size of each, and the
// four bytes that hold them or their offset. A missing tag has no numbers.
func (d directory) entry(tag uint16) (count, size int, field []byte) {
	const short, long = 3, 4
	for rest := d.entries; len(rest) >= tagBytes; rest = rest[tagBytes:] {
		if kind := int(d.order.Uint16(rest[2:])); d.order.Uint16(rest) == tag && (kind == short || kind == long) {
			return int(d.order.Uint32(rest[4:])), 2 << (kind - short), rest[8:tagBytes]
		}
	}
	return 0, 0, nil
}

// value returns the two or four bytes of a tag that holds one number, or nil.
func (d directory) value(tag uint16) []byte {
	if count, size, field := d.entry(tag); count == 1 {
		return field[:size]
	}
	return nil
}

// number returns 0 for a tag that is missing.
func (d directory) number(tag uint16) int { return d.parse(d.value(tag)) }

// numbers returns a tag's list, or nil if it is missing or lies outside the file.
func (d directory) numbers(file []byte, tag uint16) []int {
	count, size, field := d.entry(tag)
	r := binread.Reader{Rest: field}
	if count*size > len(field) {
		r.Rest = file
		r.Skip(d.parse(field))
	}
	var list []int
	for rest := r.Bytes(count * size); len(rest) > 0; rest = rest[size:] {
		list = append(list, d.parse(rest[:size]))
	}
	return list
}

func (d directory) parse(value []byte) int {
	switch len(value) {
	case 2:
		return int(d.order.Uint16(value))
	case 4:
		return int(d.order.Uint32(value))
	}
	return 0
}
