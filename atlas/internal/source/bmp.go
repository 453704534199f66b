package source

import (
	"bytes"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// The ways to store a BMP's pixels.
const (
	bmpPlain      = 0
	bmpRuns8      = 1
	bmpRuns4      = 2
	bmpMasks      = 3
	bmpAlphaMasks = 6
)

const (
	bmpFileHeader = 14
	bmpCoreHeader = 12
	bmpInfoHeader = 40
)

// A bmpFile is a BMP taken apart. Unlike x/image/bmp, this reads the masks,
// run-length coding and alpha that editors write.
type bmpFile struct {
	size           image.Point
	topDown        bool
	depth, storage int
	masks          masks
	colors         *palette
	pixels         []byte
}

// isBMP also knows a DIB: a BMP that starts at its second header.
func isBMP(head []byte) bool {
	r := binread.Reader{Rest: head}
	signed := hasAt(head, 0, "BM")
	if signed {
		r.Skip(bmpFileHeader)
	}
	headerSize := r.U32()
	if !slices.Contains([]int{bmpCoreHeader, bmpInfoHeader, 52, 56, 64, 108, 124}, headerSize) {
		return false
	}
	if headerSize != bmpCoreHeader {
		r.Skip(4)
	}
	r.Skip(4)
	planes, depth := r.U16(), r.U16()
	return signed || planes == 1 && slices.Contains([]int{1, 2, 4, 8, 16, 24, 32}, depth)
}

func (d *Decoder) decodeBMP(data []byte) (Art, error) {
	b, err := parseBMP(data)
	if err == nil {
		err = d.checkFrames(b.size, 1)
	}
	if err != nil {
		return Art{}, err
	}
	stride := (b.size.X*b.depth + 31) / 32 * 4
	var unpack unpacker
	switch masked := b.storage == bmpMasks || b.storage == bmpAlphaMasks; {
	case b.storage == bmpRuns8 && b.depth == 8, b.storage == bmpRuns4 && b.depth == 4:
		if b.pixels, err = b.expandRuns(binread.Reuse(&d.unpacked, b.size.X*b.size.Y)); err != nil {
			return Art{}, err
		}
		stride, unpack = b.size.X, unpackIndexes(8, b.colors)
	case b.storage == bmpPlain && slices.Contains([]int{1, 2, 4, 8}, b.depth):
		unpack = unpackIndexes(b.depth, b.colors)
	case (b.storage == bmpPlain || masked) && slices.Contains([]int{16, 24, 32}, b.depth):
		unpack = unpackMasked(b.depth/8, b.masks)
	default:
		return Art{}, badfile.Unsupported("BMP compression %d at %d bits a pixel", b.storage, b.depth)
	}
	if len(b.pixels) < stride*b.size.Y {
		return Art{}, badfile.ErrShort
	}
	m, err := d.newImage(b.size)
	if err != nil {
		return Art{}, err
	}
	unpackRows(m, b.pixels, stride, b.topDown, unpack)
	if b.storage == bmpPlain && b.depth == 32 {
		settleAlpha(m)
	}
	return still(m, nil)
}

func parseBMP(data []byte) (bmpFile, error) {
	var b bmpFile
	r := binread.Reader{Rest: data}
	var headerAt, pixelsAt, colors int
	if hasAt(data, 0, "BM") {
		r.Skip(bmpFileHeader - 4)
		headerAt, pixelsAt = bmpFileHeader, r.U32()
	}
	headerSize, entrySize := r.U32(), 4
	if headerSize == bmpCoreHeader {
		b.size, entrySize = r.Point16(), 3
	} else {
		b.size = r.Point32()
	}
	if b.size.Y < 0 {
		b.size.Y, b.topDown = -b.size.Y, true
	}
	r.Skip(2) // planes
	b.depth = r.U16()
	if headerSize != bmpCoreHeader {
		b.storage = r.U32()
		r.Skip(12) // the pixels' length and the resolution
		colors = r.U32()
		r.Skip(4)
	}
	b.readMasks(&r, headerSize)
	paletteAt := max(headerAt+headerSize, len(data)-len(r.Rest))
	if headerAt == 0 {
		pixelsAt = b.dibPixelsAt(data, paletteAt, colors, entrySize)
	}
	if r.Short || pixelsAt > len(data) {
		return b, badfile.ErrShort
	}
	if pixelsAt < paletteAt || b.depth <= 8 && pixelsAt < paletteAt+entrySize {
		return b, badfile.Damaged("its pixels start inside its header")
	}
	b.colors, b.pixels = opaqueBlackPalette(), data[pixelsAt:]
	for i := range min((pixelsAt-paletteAt)/entrySize, len(b.colors)) {
		unpackBGR(b.colors[i][:], data[paletteAt+i*entrySize:])
	}
	return b, nil
}

// dibPixelsAt works out what the missing first header would have stated.
func (b *bmpFile) dibPixelsAt(data []byte, paletteAt, colors, entrySize int) int {
	const maskBytes = 12
	if colors == 0 && b.depth <= 8 {
		colors = 1 << b.depth
	}
	// The Windows clipboard repeats the masks after a header that holds them.
	if b.storage == bmpMasks && paletteAt > bmpInfoHeader+maskBytes && paletteAt <= len(data) &&
		bytes.HasPrefix(data[paletteAt:], data[bmpInfoHeader:][:maskBytes]) {
		paletteAt += maskBytes
	}
	return paletteAt + colors*entrySize
}

func (b *bmpFile) readMasks(r *binread.Reader, headerSize int) {
	switch {
	case b.storage == bmpMasks, b.storage == bmpAlphaMasks:
		b.masks = masks{uint32(r.U32()), uint32(r.U32()), uint32(r.U32())}
		if b.storage == bmpAlphaMasks || headerSize >= bmpInfoHeader+16 {
			b.masks[3] = uint32(r.U32())
		}
	case b.depth == 16:
		b.masks = masksRGB555
	case b.depth == 24:
		b.masks = masksBGR
	default:
		b.masks = masksBGRA
	}
}

// expandRuns fills out with a byte for each pixel. Those passed over get index 0.
func (b *bmpFile) expandRuns(out []byte) ([]byte, error) {
	clear(out)
	r := binread.Reader{Rest: b.pixels}
	var at image.Point
	// put writes n pixels from src, going round it. Writers pad past the row's end.
	put := func(n int, src []byte) {
		row := out[at.Y*b.size.X:][min(at.X, b.size.X):b.size.X]
		for i, bit := 0, 0; i < min(n, len(row)) && len(src) > 0; i, bit = i+1, bit+b.depth {
			if bit == 8*len(src) {
				bit = 0
			}
			row[i] = src[bit/8] << (bit % 8) >> (8 - b.depth)
		}
		at.X += n
	}
	for at.Y < b.size.Y {
		switch code := r.Bytes(2); {
		case r.Short:
			return nil, badfile.ErrShort
		case code[0] > 0:
			put(int(code[0]), code[1:])
		case code[1] == 0:
			at = image.Pt(0, at.Y+1)
		case code[1] == 1:
			return out, nil
		case code[1] == 2:
			at = at.Add(image.Pt(r.U8(), r.U8()))
		default:
			put(int(code[1]), r.Bytes((int(code[1])*b.depth+15)/16*2))
		}
	}
	return out, nil
}
