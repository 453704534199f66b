package source

import (
	"bytes"
	"image"
	"testing"
)

// writeBMP puts extra, which is masks or a palette, straight after the first
// 40 bytes of the header.
func writeBMP(headerSize, width, height, depth, storage int, extra, pixels []byte) []byte {
	header := le(int32(headerSize), int32(width), int32(height), 1, depth, int32(storage), [20]byte{}, extra)
	header = append(header, make([]byte, max(headerSize-len(header), 0))...)
	return le("BM", [8]byte{}, int32(bmpFileHeader+len(header)), header, pixels)
}

func writeTGA(kind, width, height, depth int, flags byte, colorMap, pixels []byte) []byte {
	return le(byte(2), colorMap != nil, byte(kind), 0, len(colorMap)/4, byte(32), 0, 0, width, height, byte(depth), flags, "id", colorMap, pixels)
}

func withTGAExtension(file []byte, alphaUse byte) []byte {
	return le(file, 495, [492]byte{}, alphaUse, int32(len(file)), int32(0), tgaSignature)
}

func bgra(m *image.NRGBA) []byte {
	out := bytes.Clone(m.Pix)
	for i := 0; i < len(out); i += 4 {
		out[i], out[i+2] = out[i+2], out[i]
	}
	return out
}

const (
	redGreenBlue = "\x00\x00\xff\x00" + "\x00\xff\x00\x00" + "\xff\x00\x00\x00"
	tgaTopDown   = 32
)

// packedFiles are BMP and TGA files, each with its picture.
var packedFiles = map[string]struct {
	data []byte
	rows string
}{
	"24.bmp":            {writeBMP(40, 1, 2, 24, bmpPlain, nil, le("\x00\x00\xff_\xff\x00\x00_")), "b r"},
	"top-down.bmp":      {writeBMP(40, 1, -2, 24, bmpPlain, nil, le("\x00\x00\xff_\xff\x00\x00_")), "r b"},
	"32-unused.bmp":     {writeBMP(124, 3, 1, 32, bmpPlain, nil, le(redGreenBlue)), "rgb"},
	"32-alpha.bmp":      {writeBMP(40, 3, 1, 32, bmpPlain, nil, bgra(sketch("r.h"))), "r.h"},
	"32-blank.bmp":      {writeBMP(108, 1, 1, 32, bmpMasks, le(masksBGRA), le(int32(0))), "."},
	"32-masks.bmp":      {writeBMP(56, 3, 1, 32, bmpMasks, le(masks{0xff, 0xff00, 0xff0000, 0xff000000}), sketch("r.h").Pix), "r.h"},
	"30.bmp":            {writeBMP(40, 1, 1, 32, bmpMasks, le([]uint32{0x3ff << 20, 0x3ff << 10, 0x3ff}), le(int32(0x3ff<<10))), "g"},
	"555.bmp":           {writeBMP(40, 2, 1, 16, bmpPlain, nil, le(0x7fe0, 0x001f)), "yb"},
	"565.bmp":           {writeBMP(40, 2, 1, 16, bmpMasks, le([]uint32{0xf800, 0x7e0, 0x1f}), le(0xf800, 0x7e0)), "rg"},
	"1.bmp":             {writeBMP(40, 9, 1, 1, bmpPlain, le(redGreenBlue[:8]), le("\x41\x80__")), "rgrrrrrgg"},
	"4.bmp":             {writeBMP(40, 3, 1, 4, bmpPlain, le(redGreenBlue), le("\x21\x00__")), "bgr"},
	"8.bmp":             {writeBMP(40, 3, 1, 8, bmpPlain, le(redGreenBlue), le("\x02\x01\x09_")), "bgk"},
	"runs8.bmp":         {writeBMP(40, 4, 3, 8, bmpRuns8, le(redGreenBlue), le("\x00\x03\x02\x01\x02_\x05\x01\x00\x00\x00\x02\x01\x01\x02\x02\x00\x01")), "rbbr rrrr bgbg"},
	"runs4.bmp":         {writeBMP(40, 6, 1, 4, bmpRuns4, le(redGreenBlue), le("\x03\x12\x00\x03\x20\x10\x00\x01")), "gbgbrg"},
	"os2.bmp":           {le("BM", [8]byte{}, int32(32), int32(12), 2, 1, 1, 1, "\x00\x00\xff\xff\x00\x00", "\x80___"), "br"},
	"24.dib":            {writeBMP(40, 1, 2, 24, bmpPlain, nil, le("\x00\x00\xff_\xff\x00\x00_"))[bmpFileHeader:], "b r"},
	"1.dib":             {writeBMP(40, 3, 1, 1, bmpPlain, le(redGreenBlue[:8]), le("\x40___"))[bmpFileHeader:], "rgr"},
	"few-colors.dib":    {le(int32(40), int32(2), int32(1), 1, 8, [16]byte{}, int32(3), int32(0), redGreenBlue, "\x02\x01__"), "bg"},
	"565.dib":           {writeBMP(40, 2, 1, 16, bmpMasks, le([]uint32{0xf800, 0x7e0, 0x1f}), le(0xf800, 0x7e0))[bmpFileHeader:], "rg"},
	"clipboard.dib":     {writeBMP(124, 3, 1, 32, bmpMasks, le(masksBGRA), le(masksBGRA[:3], bgra(sketch("r.h"))))[bmpFileHeader:], "r.h"},
	"os2.dib":           {le(int32(12), 2, 1, 1, 1, "\x00\x00\xff\xff\x00\x00", "\x80___"), "br"},
	"32.tga":            {writeTGA(tgaColor, 1, 3, 32, 8, nil, bgra(sketch("r.h"))), "h . r"},
	"32-blank.tga":      {writeTGA(tgaColor, 1, 1, 32, 8, nil, le(int32(0))), "."},
	"32-unused.tga":     {writeTGA(tgaColor, 3, 1, 32, 0, nil, le(redGreenBlue)), "rgb"},
	"32-unstated.tga":   {writeTGA(tgaColor, 3, 1, 32, 0, nil, bgra(sketch("r.h"))), "r.h"},
	"mirrored.tga":      {writeTGA(tgaColor, 2, 2, 32, 8|16|tgaTopDown, nil, bgra(sketch("rg by"))), "gr yb"},
	"16.tga":            {writeTGA(tgaColor, 2, 1, 16, 1, nil, le(0xfc00, 0)), "r."},
	"15.tga":            {writeTGA(tgaColor, 2, 1, 15, 0, nil, le(0xfc00, 0)), "rk"},
	"gray.tga":          {writeTGA(tgaGray, 2, 1, 8, 0, nil, le("\x00\xff")), "kw"},
	"gray-alpha.tga":    {writeTGA(tgaGray, 2, 1, 16, 8, nil, le(0xffff, 0)), "w."},
	"mapped.tga":        {writeTGA(tgaMapped, 3, 1, 8, 0, bgra(sketch("r.h")), le("\x02\x01\x00")), "h.r"},
	"runs.tga":          {writeTGA(tgaColor|tgaRuns, 3, 2, 24, tgaTopDown, nil, le("\x83\x00\x00\xff\x01\xff\x00\x00\x00\xff\x00")), "rrr rbg"},
	"premultiplied.tga": {withTGAExtension(writeTGA(tgaColor, 1, 1, 32, 8, nil, le("\x80\x00\x00\x80")), tgaAlphaPremultiplied), "h"},
	"undefined.tga":     {withTGAExtension(writeTGA(tgaColor, 1, 1, 32, 8, nil, bgra(sketch("h"))), tgaAlphaUndefined), "b"},
}

func TestBMPAndTGA(t *testing.T) {
	for name, file := range packedFiles {
		t.Run(name, func(t *testing.T) { wantFrames(t, decode(t, name, file.data), file.rows) })
	}
}

func TestBMPAndTGARefusals(t *testing.T) {
	wantRefusal(t, "a.bmp", writeBMP(40, 1, 1, 0, 4, le(int32(0)), le("\xff\xd8")), "BMP compression 4")
	wantRefusal(t, "a.bmp", writeBMP(40, 0, 1, 24, bmpPlain, nil, nil), "holds no pixels")
	wantRefusal(t, "a.tga", writeTGA(tgaMapped, 1, 1, 8, 0, nil, le("\x00")), "palette is missing")
	wantRefusal(t, "a.tga", writeTGA(tgaColor, 1, 1, 7, 0, nil, le("\x00")), "7 bits a pixel")
}
