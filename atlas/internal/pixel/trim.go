package pixel

import (
	"encoding/binary"
	"image"
)

// Visible returns the smallest rectangle that holds every pixel of m with an
// alpha above threshold. It is empty if there is none.
func Visible(m *image.NRGBA, threshold uint8) image.Rectangle {
	width := m.Rect.Dx()
	blank := func(y int) bool { return firstVisible(Row(m, y), threshold) == width }
	top, bottom := m.Rect.Min.Y, m.Rect.Max.Y
	for top < bottom && blank(top) {
		top++
	}
	if top == bottom {
		return image.Rectangle{}
	}
	for blank(bottom - 1) {
		bottom--
	}
	left, right := width, 0
	for y := top; y < bottom && right-left < width; y++ {
		row := Row(m, y)
		left = firstVisible(row[:4*left], threshold)
		right += endOfVisible(row[4*right:], threshold)
	}
	return image.Rect(m.Rect.Min.X+left, top, m.Rect.Min.X+right, bottom)
}

const alphaPair = 0xff000000_ff000000

// clear8 reports whether the first eight pixels of row have no alpha.
func clear8(row []byte) bool {
	le, p := binary.LittleEndian, (*[32]byte)(row)
	return (le.Uint64(p[:])|le.Uint64(p[8:])|le.Uint64(p[16:])|le.Uint64(p[24:]))&alphaPair == 0
}

// firstVisible returns the number of pixels before the first visible one.
func firstVisible(row []byte, threshold uint8) int {
	i := 0
	for i+32 <= len(row) && clear8(row[i:]) {
		i += 32
	}
	for i < len(row) && row[i+3] <= threshold {
		i += 4
	}
	return i / 4
}

// endOfVisible returns the number of pixels up to and including the last visible one.
func endOfVisible(row []byte, threshold uint8) int {
	i := len(row)
	for i >= 32 && clear8(row[i-32:]) {
		i -= 32
	}
	for i > 0 && row[i-1] <= threshold {
		i -= 4
	}
	return i / 4
}

// Extend fills m outside inner by repeating the nearest pixel of inner.
func Extend(m *image.NRGBA, inner image.Rectangle) {
	left, right := 4*(inner.Min.X-m.Rect.Min.X), 4*(inner.Max.X-m.Rect.Min.X)
	if inner.Dx() < m.Rect.Dx() {
		for y := inner.Min.Y; y < inner.Max.Y; y++ {
			row := Row(m, y)
			fill(row[:left], [4]byte(row[left:]))
			fill(row[right:], [4]byte(row[right-4:]))
		}
	}
	for y := m.Rect.Min.Y; y < inner.Min.Y; y++ {
		copy(Row(m, y), Row(m, inner.Min.Y))
	}
	for y := inner.Max.Y; y < m.Rect.Max.Y; y++ {
		copy(Row(m, y), Row(m, inner.Max.Y-1))
	}
}

func fill(row []byte, with [4]byte) {
	for ; len(row) >= 4; row = row[4:] {
		*(*[4]byte)(row) = with
	}
}
