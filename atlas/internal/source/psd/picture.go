package psd

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
)

// Merged overwrites canvas, which has the file's size, with the picture of all visible layers.
func (f *File) Merged(canvas *image.NRGBA) error {
	if f.merged == nil {
		return f.flatten(canvas)
	}
	colors, n := f.colorChannels(), f.colorChannels()
	if f.transparent && f.channels > colors && f.mode != bitmapMode {
		n++
	}
	channels, err := f.openChannels(f.merged, n, f.channels, f.Size.X, f.Size.Y)
	if err != nil {
		return err
	}
	if err := f.paint(canvas, canvas.Rect, channels[:colors], append(channels, nil)[colors]); err != nil {
		return err
	}
	if n > colors && isOverWhite(canvas) {
		removeWhite(canvas)
	}
	return nil
}

// paint fills m from channels that cover stored, which holds m's bounds. With no alpha it is opaque.
func (f *File) paint(m *image.NRGBA, stored image.Rectangle, colors []*channel, alpha *channel) error {
	var rows [5][]byte
	var narrow [5][]byte
	opaque := make([]byte, m.Rect.Dx())
	for i := range opaque {
		opaque[i] = 255
	}
	channels := slices.Concat(colors, []*channel{alpha})
	for y := stored.Min.Y; y < m.Rect.Max.Y; y++ {
		for i, c := range channels {
			rows[i] = opaque
			if c != nil {
				rows[i] = f.levels(c.next(), m.Rect.Min.X-stored.Min.X, m.Rect.Dx(), &narrow[i])
			}
		}
		if err := firstError(channels...); err != nil {
			return err
		}
		if y >= m.Rect.Min.Y {
			f.interleave(pixel.Row(m, y), rows[:len(colors)], rows[len(colors)])
		}
	}
	return nil
}

// levels returns n samples of a row from x on, as a byte each, in buffer if need be.
func (f *File) levels(row []byte, x, n int, buffer *[]byte) []byte {
	if f.depth == 8 {
		return row[x:][:n]
	}
	out := binread.Reuse(buffer, n)
	for i := range out {
		at := x + i
		if f.depth == 16 {
			out[i] = row[2*at]
		} else {
			out[i] = row[at/8]>>(7-at%8)&1 - 1 // a set bit is black
		}
	}
	return out
}

func (f *File) interleave(row []byte, colors [][]byte, alpha []byte) {
	put := func(x int, r, g, b, a byte) {
		binary.LittleEndian.PutUint32(row[4*x:], uint32(r)|uint32(g)<<8|uint32(b)<<16|uint32(a)<<24)
	}
	switch first := colors[0][:len(alpha)]; f.mode {
	case indexedMode:
		for x, index := range first {
			a := alpha[x]
			if int(index) == f.clearIndex {
				a = 0
			}
			put(x, f.palette[index], f.palette[256+int(index)], f.palette[512+int(index)], a)
		}
	case cmykMode:
		// Inks are stored as what they let through.
		for x, black := range colors[3] {
			through := func(ink int) byte { return byte(blend.Mul(int32(colors[ink][x]), int32(black))) }
			put(x, through(0), through(1), through(2), alpha[x])
		}
	default:
		green, blue := colors[len(colors)/2][:len(alpha)], colors[len(colors)-1][:len(alpha)]
		for x, a := range alpha {
			put(x, first[x], green[x], blue[x], a)
		}
	}
}

// isOverWhite reports whether the colours are as Photoshop and GIMP store them:
// blended with white by their alpha. Then none is darker than the white that
// shows through it. Other editors store them straight.
func isOverWhite(m *image.NRGBA) bool {
	const rounding = 4
	faint, tooDark := 0, 0
	for row := m.Pix; len(row) >= 4; row = row[4:] {
		if alpha := int(row[3]); alpha != 0 && alpha != 255 {
			faint++
			if int(min(row[0], row[1], row[2]))+rounding < 255-alpha {
				tooDark++
			}
		}
	}
	return 16*tooDark <= faint
}

func removeWhite(m *image.NRGBA) {
	for row := m.Pix; len(row) >= 4; row = row[4:] {
		if alpha := int(row[3]); alpha != 0 && alpha != 255 {
			for i, level := range row[:3] {
				row[i] = byte((max(int(level)+alpha-255, 0)*255 + alpha/2) / alpha)
			}
		}
	}
}
