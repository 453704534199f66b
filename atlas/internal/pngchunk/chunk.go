// Package pngchunk reads and writes the chunks of a PNG file.
package pngchunk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

const (
	// Signature starts every PNG file.
	Signature = "\x89PNG\r\n\x1a\n"
	// Overhead is the bytes of a chunk's length, type and checksum.
	Overhead = 12
	// HeaderEnd is the offset of the chunk after IHDR.
	HeaderEnd = len(Signature) + Overhead + 13
)

// A Chunk is a view into a PNG file.
type Chunk struct {
	Type string
	Data []byte
	raw  []byte
}

// IsPNG reports whether file starts with [Signature].
func IsPNG(file []byte) bool { return bytes.HasPrefix(file, []byte(Signature)) }

// All yields the chunks of file up to IEND, or ends with an error. It does not
// verify their checksums.
func All(file []byte) iter.Seq2[Chunk, error] {
	return func(yield func(Chunk, error) bool) {
		if !IsPNG(file) {
			yield(Chunk{}, errors.New("it is not a PNG file"))
			return
		}
		for rest := file[len(Signature):]; ; {
			if len(rest) < Overhead || int64(binary.BigEndian.Uint32(rest)) > int64(len(rest)-Overhead) {
				yield(Chunk{}, errors.New("the PNG file is cut short; save or copy it again"))
				return
			}
			end := Overhead + int(binary.BigEndian.Uint32(rest))
			chunk := Chunk{string(rest[4:8]), rest[8 : end-4], rest[:end]}
			if !yield(chunk, nil) || chunk.Type == "IEND" {
				return
			}
			rest = rest[end:]
		}
	}
}

// Verify checks the chunk against its checksum.
func (c Chunk) Verify() error { return c.VerifyPausing(nil) }

// VerifyPausing is [Chunk.Verify] in small steps.
func (c Chunk) VerifyPausing(p pause.Func) error {
	end, sum := len(c.raw)-4, uint32(0)
	for step := range slices.Chunk(c.raw[4:end], pause.StepBytes) {
		if err := p.Now(); err != nil {
			return err
		}
		sum = crc32.Update(sum, crc32.IEEETable, step)
	}
	if sum != binary.BigEndian.Uint32(c.raw[end:]) {
		return fmt.Errorf("the PNG file is damaged (its %q chunk fails its checksum); save or copy it again", c.Type)
	}
	return nil
}

// AppendTo copies the whole chunk to out.
func (c Chunk) AppendTo(out []byte) []byte { return append(out, c.raw...) }

// Append adds a chunk to out.
func Append(out []byte, chunkType string, data []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(data)))
	start := len(out)
	out = append(append(out, chunkType...), data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
