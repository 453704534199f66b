// Package blocktest gives the tests of the block formats a decoder that is not
// ours: the OpenGL driver's.
package blocktest

import (
	"bytes"
	"image"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

// Decode returns the picture that the driver makes of blocks. The test must
// have called [gltest.Context].
func Decode(t testing.TB, format container.Format, size image.Point, blocks []byte) *image.NRGBA {
	t.Helper()
	var texture uint32
	gl.GenTextures(1, &texture)
	defer gl.DeleteTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.CompressedTexImage2D(gl.TEXTURE_2D, 0, format.GL(), int32(size.X), int32(size.Y), 0, int32(len(blocks)), gl.Ptr(blocks))
	if code := gl.GetError(); code != gl.NO_ERROR {
		t.Fatalf("the driver refused %v with error %#x; these tests need Mesa", format, code)
	}
	m := image.NewNRGBA(image.Rectangle{Max: size})
	gl.GetTexImage(gl.TEXTURE_2D, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(m.Pix))
	return m
}

// Agree fails the test unless decode makes of each block just what the driver does.
func Agree(t testing.TB, format container.Format, blocks [][16]byte, decode func(block, texels []byte)) {
	t.Helper()
	gltest.Context(t, 1, 1)
	const tallest = 1024 // blocks in a texture
	side := format.Side()
	got := make([]byte, 4*side*side)
	for ; len(blocks) > 0; blocks = blocks[min(len(blocks), tallest):] {
		var column []byte
		for _, block := range blocks[:min(len(blocks), tallest)] {
			column = append(column, block[:]...)
		}
		want := Decode(t, format, image.Pt(side, side*len(column)/16), column).Pix
		for ; len(column) > 0; column, want = column[16:], want[len(got):] {
			decode(column[:16], got)
			if !bytes.Equal(got, want[:len(got)]) {
				t.Fatalf("block %x decodes to\n%x, and in the driver to\n%x", column[:16], got, want[:len(got)])
			}
		}
	}
}
