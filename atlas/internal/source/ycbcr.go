package source

import (
	"encoding/binary"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/scan"
)

// fromVideoRange converts a lossy WebP's 4:2:0 planes, and its alpha if any,
// to the values that libwebp gives. Their luma runs from 16 to 235, which
// image.YCbCr would take for 0 to 255, washing the picture out.
func fromVideoRange(m *image.YCbCr, alpha []byte, buffer *[]byte) *image.NRGBA {
	width, height := m.Rect.Dx(), m.Rect.Dy()
	out := &image.NRGBA{Pix: scan.Resize(buffer, 4*width*height), Stride: 4 * width, Rect: m.Rect}
	// chroma holds a row's Cb and Cr, 16 bits apart, with each end repeated.
	chroma := make([]uint32, (width+1)/2+2)
	for y := range height {
		near := y / 2 * m.CStride
		far := min(max(y/2+y%2*2-1, 0), (height-1)/2) * m.CStride
		for x := range len(chroma) - 2 {
			chroma[x+1] = 3*(uint32(m.Cb[near+x])|uint32(m.Cr[near+x])<<16) + (uint32(m.Cb[far+x]) | uint32(m.Cr[far+x])<<16)
		}
		chroma[0], chroma[len(chroma)-1] = chroma[1], chroma[len(chroma)-2]
		row := pixel.Row(out, y)
		convertVideoRow(row, m.Y[y*m.YStride:][:width], chroma)
		if alpha != nil {
			for x, a := range alpha[y*width:][:width] {
				row[4*x+3] = a
			}
		}
	}
	return out
}

// convertVideoRow weighs the two nearest chroma samples 3 to 1, and applies
// the matrix of BT.601 with six fractional bits.
func convertVideoRow(row, luma []byte, chroma []uint32) {
	for x, l := range luma {
		mixed := (3*chroma[x>>1+1] + chroma[x>>1+x&1*2] + 0x80008) >> 4
		y, cb, cr := int32(l)*19077>>8, int32(mixed&0xff), int32(mixed>>16)
		r := (y + cr*26149>>8 - 14234) >> 6
		g := (y - cb*6419>>8 - cr*13320>>8 + 8708) >> 6
		b := (y + cb*33050>>8 - 17685) >> 6
		if uint32(r|g|b) > 255 {
			r, g, b = min(max(r, 0), 255), min(max(g, 0), 255), min(max(b, 0), 255)
		}
		binary.LittleEndian.PutUint32(row[4*x:], uint32(r|g<<8|b<<16)|0xff<<24)
	}
}
