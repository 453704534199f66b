// Package disk reads files by their paths, within limits, and tells whether
// they have changed. Its errors are diagnostics that name the file.
package disk

import (
	"io"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// Read returns the content of a file of at most the given size.
func Read(path string, most int) ([]byte, error) { return ReadInto(nil, path, most) }

// ReadInto is [Read], reusing buffer.
func ReadInto(buffer []byte, path string, most int) ([]byte, error) {
	f, err := open(path)
	if err != nil {
		return nil, diag.In(path, err)
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, diag.In(path, err)
	}
	if info.Size() > int64(most) {
		return nil, diag.In(path, limit.TooLarge(info.Size(), most))
	}
	buffer = slices.Grow(buffer[:0], int(info.Size()))[:info.Size()]
	if _, err := io.ReadFull(f, buffer); err != nil {
		return nil, diag.In(path, err)
	}
	return buffer, nil
}

// Head returns enough of a file's start to tell its format and find its stamp,
// or nothing if it cannot be read.
func Head(path string) []byte {
	f, err := open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	head := make([]byte, 1024)
	n, _ := io.ReadFull(f, head)
	return head[:n]
}

// A SumBuffer is the scratch memory of [Sum].
type SumBuffer [64 << 10]byte

// Sum returns a hash of a file's content, or zero if it cannot be read.
func Sum(path string, buffer *SumBuffer) (sum [16]byte) {
	f, err := open(path)
	if err != nil {
		return sum
	}
	defer func() { _ = f.Close() }()
	var hash xxh3.Hasher
	// Hiding the file's WriteTo makes the copy use the buffer.
	if _, err := io.CopyBuffer(&hash, struct{ io.Reader }{f}, buffer[:]); err != nil {
		return sum
	}
	return hash.Sum128().Bytes()
}

// RealPath returns an absolute path, without links if it exists.
func RealPath(name string) string {
	abs, _ := filepath.Abs(name)
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	return abs
}
