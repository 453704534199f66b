package source

import (
	"bytes"
	"compress/zlib"
	"image"
	"slices"
)

// A sprite is an Aseprite file: its header's fields, and each frame's chunks.
type sprite struct {
	width, height, depth int
	flags                int32
	clearIndex           byte
	frames               [][][]byte
}

// The flags of a header, and of a layer.
const (
	withOpacity, composed              = 1, 2
	hidden, shown, backdrop, reference = 0, 1, 1 | 8, 1 | 64
)

func (s sprite) write() []byte {
	out := le(int32(0), 0xa5e0, len(s.frames), s.width, s.height, s.depth, s.flags, 100, [8]byte{}, s.clearIndex, [99]byte{})
	for i, chunks := range s.frames {
		out = append(out, sized(le(0xf1fa, len(chunks), int(stepTime(i).Milliseconds()), [6]byte{}, slices.Concat(chunks...)))...)
	}
	copy(out, le(int32(len(out))))
	return out
}

// oneFrame writes a full-colour file.
func oneFrame(width, height int, flags int32, chunks ...[]byte) []byte {
	return sprite{width, height, 32, flags, 0, [][][]byte{chunks}}.write()
}

func sized(body []byte) []byte { return le(int32(len(body)+4), body) }

func str(s string) []byte { return le(len(s), s) }

var compressor = zlib.NewWriter(nil)

func deflate(data []byte) []byte {
	var out bytes.Buffer
	compressor.Reset(&out)
	must(compressor.Write(data))
	must(0, compressor.Close())
	return out.Bytes()
}

func layerChunk(flags, kind, level, mode int, opacity byte) []byte {
	return namedLayer("layer", flags, kind, level, mode, opacity)
}

func namedLayer(name string, flags, kind, level, mode int, opacity byte) []byte {
	return sized(le(0x2004, flags, kind, level, 0, 0, mode, opacity, [3]byte{}, str(name), int32(0)))
}

func plainLayer(flags, level int) []byte { return layerChunk(flags, 0, level, 0, 255) }
func groupLayer(flags, level int) []byte { return layerChunk(flags, 1, level, 0, 255) }

// A placing is what every kind of cel starts with. Fade is 255 less the opacity.
type placing struct {
	layer, x, y, z int
	fade           byte
}

func (p placing) cel(kind int, body ...any) []byte {
	return sized(le(0x2005, p.layer, p.x, p.y, 255-p.fade, kind, p.z, [5]byte{}, le(body...)))
}

func (p placing) image(m *image.NRGBA) []byte {
	return p.cel(2, m.Rect.Dx(), m.Rect.Dy(), deflate(m.Pix))
}
func (p placing) draw(rows string) []byte                { return p.image(sketch(rows)) }
func (p placing) rawRow(width int, pixels string) []byte { return p.cel(0, width, 1, pixels) }
func (p placing) link(frame int) []byte                  { return p.cel(1, frame) }

const flipX, flipY, flipDiagonal = 1 << 31, 1 << 30, 1 << 29

func (p placing) tiles(columns int, tiles ...uint32) []byte {
	return p.cel(3, columns, len(tiles)/columns, 32, []uint32{flipDiagonal - 1, flipX, flipY, flipDiagonal}, [10]byte{}, deflate(le(tiles)))
}

func tilesetChunk(flags int32, count, width, height int, pixels []byte) []byte {
	data := deflate(pixels)
	return sized(le(0x2023, int32(0), flags, int32(count), width, height, [16]byte{}, str("tiles"), int32(len(data)), data))
}

func paletteChunk(first int32, row string) []byte {
	body := le(0x2019, int32(256), first, first+int32(len(row))-1, [8]byte{})
	for _, ink := range row {
		body = le(body, 1, inks[ink], str("named"))
	}
	return sized(body)
}

func tagsChunk(tags ...Tag) []byte {
	body := le(0x2018, len(tags), [8]byte{})
	for _, tag := range tags {
		body = append(body, le(tag.From, tag.To, tag.Direction, tag.Repeat, [10]byte{}, str(tag.Name))...)
	}
	return sized(body)
}

// sliceChunk takes keys of frame, bounds, and then centre or pivot as flags say.
func sliceChunk(name string, flags int32, keys ...[]int32) []byte {
	return sized(le(0x2022, int32(len(keys)), flags, int32(0), str(name), slices.Concat(keys...)))
}
