package build

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A file is an input, as it was when it was scanned.
type file struct {
	path  string
	state fileState
}

// A fileState differs whenever the file's content does, once it has settled.
type fileState struct {
	Size              int64
	Modified, Changed int64 // nanoseconds; no program can set Changed back
	Inode             uint64
}

func stateOf(info fs.FileInfo) fileState {
	changed, inode := changeTimeAndInode(info)
	return fileState{info.Size(), info.ModTime().UnixNano(), changed, inode}
}

// settled reports whether any write after now would change the state. Within
// one tick of the file system's clock it might not.
func (s fileState) settled(now time.Time) bool {
	last, tick := s.Changed, 30*time.Millisecond
	if last == 0 {
		last = s.Modified
	}
	if last%int64(time.Second) == 0 {
		tick = 2100 * time.Millisecond // FAT counts in steps of two seconds
	}
	return now.Sub(time.Unix(0, last)) > tick
}

// readFile reads a file of at most the given size. Its errors start with the path.
func readFile(path string, most int) ([]byte, error) { return readInto(nil, path, most) }

// readInto is readFile, reusing buffer.
func readInto(buffer []byte, path string, most int) ([]byte, error) {
	f, err := openFile(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, fileError(path, err)
	}
	if info.Size() > int64(most) {
		return nil, fileError(path, limit.TooLarge(info.Size(), most))
	}
	buffer = slices.Grow(buffer[:0], int(info.Size()))[:info.Size()]
	if _, err := io.ReadFull(f, buffer); err != nil {
		return nil, fileError(path, err)
	}
	return buffer, nil
}

// readHead returns up to the first 512 bytes of a file, or none if it cannot be read.
func readHead(path string) []byte {
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	head := make([]byte, 512)
	n, _ := io.ReadFull(f, head)
	return head[:n]
}

// fileError puts the path, once, before the cause.
func fileError(path string, err error) error {
	if cause := new(fs.PathError); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
