package source

import (
	"image"

	"github.com/disintegration/imaging"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// The kinds of TGA picture, to which tgaRuns may be added.
const (
	tgaMapped = 1
	tgaColor  = 2
	tgaGray   = 3
	tgaRuns   = 8
)

// What the extension area may say of the alpha channel.
const (
	tgaAlphaIgnored       = 1
	tgaAlphaUndefined     = 2
	tgaAlphaStraight      = 3
	tgaAlphaPremultiplied = 4
)

const (
	tgaSignature   = "TRUEVISION-XFILE.\x00"
	tgaFooterBytes = 8 + len(tgaSignature)
)

// A tgaFile is a TGA taken apart.
type tgaFile struct {
	binread.Reader
	kind, depth        int
	runs               bool
	size               image.Point
	alphaBits          int
	mirrored, topDown  bool
	mapFirst, mapDepth int
	colorMap           []byte
}

// isTGAHeader reports whether head could be a TGA's, which has no signature.
func isTGAHeader(head []byte) bool {
	return len(head) > 2 && head[1] <= 1 && head[2]&^tgaRuns >= tgaMapped && head[2]&^tgaRuns <= tgaGray
}

func hasTGAFooter(data []byte) bool {
	return isTGAHeader(data) && hasAt(data, len(data)-len(tgaSignature), tgaSignature)
}

func (d *Decoder) decodeTGA(data []byte) (Art, error) {
	t := parseTGA(data)
	if t.Short {
		return Art{}, badfile.ErrShort
	}
	if err := d.checkFrames(t.size, 1); err != nil {
		return Art{}, err
	}
	unpack, err := t.unpacker()
	if err != nil {
		return Art{}, err
	}
	rows := t.readPixels(&d.unpacked)
	if t.Short {
		return Art{}, badfile.ErrShort
	}
	m, err := d.newImage(t.size)
	if err != nil {
		return Art{}, err
	}
	unpackRows(m, rows, len(rows)/t.size.Y, t.topDown, unpack)
	use, err := t.alphaUse(data)
	switch {
	case use == tgaAlphaIgnored, use == tgaAlphaUndefined:
		makeOpaque(m)
	case use == tgaAlphaPremultiplied:
		pixel.Unpremultiply(m)
	case use != tgaAlphaStraight && t.alphaBits < 8:
		settleAlpha(m)
	}
	if t.mirrored {
		m = imaging.FlipH(m)
	}
	return still(m, err)
}

func parseTGA(data []byte) *tgaFile {
	t := &tgaFile{Reader: binread.Reader{Rest: data}}
	idLength, hasMap, kind := t.U8(), t.U8(), t.U8()
	t.kind, t.runs = kind&^tgaRuns, kind&tgaRuns != 0
	t.mapFirst = t.U16()
	mapLength := t.U16()
	t.mapDepth = t.U8()
	t.Skip(4) // where the picture goes on a screen
	t.size, t.depth = t.Point16(), t.U8()
	flags := t.U8()
	t.alphaBits, t.mirrored, t.topDown = flags&15, flags&16 != 0, flags&32 != 0
	t.Skip(idLength)
	t.colorMap = t.Bytes(hasMap * mapLength * wholeBytes(t.mapDepth))
	if flags>>6 != 0 {
		t.kind = 0 // interleaved rows
	}
	return t
}

func wholeBytes(bits int) int { return (bits + 7) / 8 }

func (t *tgaFile) unpacker() (unpacker, error) {
	switch {
	case t.kind == tgaColor && t.colorUnpacker(t.depth) != nil:
		return t.colorUnpacker(t.depth), nil
	case t.kind == tgaGray && t.depth == 16:
		return unpackMasked(2, masks{0xff, 0xff, 0xff, 0xff00}), nil
	case t.kind == tgaGray && t.depth == 8:
		var colors palette
		for i := range colors {
			colors[i] = [4]byte{byte(i), byte(i), byte(i), 255}
		}
		return unpackIndexes(8, &colors), nil
	case t.kind == tgaMapped && len(t.colorMap) == 0:
		return nil, badfile.Damaged("its palette is missing")
	case t.kind == tgaMapped && t.depth == 8 && t.colorUnpacker(t.mapDepth) != nil:
		colors, unpack, size := opaqueBlackPalette(), t.colorUnpacker(t.mapDepth), wholeBytes(t.mapDepth)
		for i := range min(len(t.colorMap)/size, len(colors)-t.mapFirst) {
			unpack(colors[t.mapFirst+i][:], t.colorMap[i*size:])
		}
		return unpackIndexes(8, colors), nil
	}
	return nil, badfile.Unsupported("a rare TGA layout at %d bits a pixel", t.depth)
}

// colorUnpacker returns nil for a depth that colours do not come in.
func (t *tgaFile) colorUnpacker(depth int) unpacker {
	switch depth {
	case 15, 16:
		m := masksRGB555
		if depth == 16 && t.alphaBits > 0 {
			m[3] = 0x8000
		}
		return unpackMasked(2, m)
	case 24:
		return unpackBGR
	case 32:
		return unpackBGRA
	}
	return nil
}

// readPixels returns the stored pixels, with any runs expanded into buffer.
func (t *tgaFile) readPixels(buffer *[]byte) []byte {
	const longestRun = 128
	size := wholeBytes(t.depth)
	total := t.size.X * t.size.Y * size
	if !t.runs || total/longestRun > len(t.Rest) {
		return t.Bytes(total)
	}
	out := binread.Reuse(buffer, total)
	for rest := out; len(rest) > 0 && !t.Short; {
		packet := t.U8()
		run := rest[:min((packet%longestRun+1)*size, len(rest))]
		rest = rest[len(run):]
		if packet < longestRun {
			copy(run, t.Bytes(len(run)))
			continue
		}
		for n := copy(run, t.Bytes(size)); n > 0 && n < len(run); n *= 2 {
			copy(run[n:], run[:n])
		}
	}
	return out
}

// alphaUse returns the last field of the extension area, or 0. It is called
// when the pixels have been read.
func (t *tgaFile) alphaUse(data []byte) (int, error) {
	const areaSize = 495
	if !hasTGAFooter(data) {
		// An area, which starts with its size, is no use without the footer after it.
		if len(t.Rest) > 0 && t.Rest[0] == areaSize%256 && len(t.Rest) < areaSize+tgaFooterBytes {
			return 0, badfile.ErrShort
		}
		return 0, nil
	}
	footer := binread.Reader{Rest: data[max(len(data)-tgaFooterBytes, 0):]}
	if at := footer.U32(); at > 0 && at+areaSize <= len(data) {
		return int(data[at+areaSize-1]), nil
	}
	return 0, nil
}
