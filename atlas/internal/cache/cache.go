// Package cache keeps the work of one build for the next. It is only ever an
// economy: what is missing, damaged or unwritable is worked out again.
package cache

import (
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// The bounds on one file and on the folder.
const (
	mostFileBytes   = 512 << 20
	mostFolderBytes = 2 << 30
	mostFiles       = 256
)

// A record is a key, a length, a checksum and the value.
const headerSize = 16 + 4 + 4

// A File maps keys to bytes, and keeps only what the latest build used. It is
// safe for concurrent use. A nil *File holds nothing.
type File struct {
	path string
	load func() map[[16]byte][]byte

	mu      sync.Mutex
	used    map[[16]byte]bool
	parts   [][]byte
	size    int
	changed bool
}

// Open returns the cache at path, which is read on the first Get.
func Open(path string) *File {
	return &File{path: path, used: map[[16]byte]bool{}, load: sync.OnceValue(func() map[[16]byte][]byte {
		data, _ := os.ReadFile(path)
		records := map[[16]byte][]byte{}
		for len(data) >= headerSize {
			end := headerSize + int64(binary.LittleEndian.Uint32(data[16:]))
			if end > int64(len(data)) {
				break
			}
			records[[16]byte(data)], data = data[:end:end], data[end:]
		}
		return records
	})}
}

// Get returns the value that an earlier build saved, or nil, and keeps it for the next.
func (f *File) Get(key [16]byte) []byte {
	value := f.Peek(key)
	if value != nil {
		f.Keep(key)
	}
	return value
}

// Keep passes a value that [File.Peek] found on to the next build.
func (f *File) Keep(key [16]byte) { f.keep(key, false, f.load()[key]) }

// Peek is like [File.Get] for a value that may be about to be replaced.
func (f *File) Peek(key [16]byte) []byte {
	if f == nil {
		return nil
	}
	record := f.load()[key]
	if record == nil || checksum(key, record[headerSize:]) != binary.LittleEndian.Uint32(record[20:]) {
		return nil
	}
	return record[headerSize:]
}

// Put adds the parts, joined, to what [File.Save] writes. They must not change.
func (f *File) Put(key [16]byte, parts ...[]byte) {
	if f == nil {
		return
	}
	header := binary.LittleEndian.AppendUint32(key[:], uint32(totalSize(parts)))
	header = binary.LittleEndian.AppendUint32(header, checksum(key, parts...))
	f.keep(key, true, append([][]byte{header}, parts...)...)
}

func (f *File) keep(key [16]byte, fresh bool, parts ...[]byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	size := totalSize(parts)
	if f.used[key] || f.size+size > mostFileBytes {
		return
	}
	f.used[key], f.parts, f.size, f.changed = true, append(f.parts, parts...), f.size+size, f.changed || fresh
}

// Save writes what was got or put, if any of it is new, and then removes the
// oldest files in the folder until that is within its bounds.
func (f *File) Save() {
	if f == nil || !f.changed {
		return
	}
	if staged, err := safefile.Stage(f.path, f.parts...); err == nil {
		// ext4 starts writing a file to disk when it is renamed over another.
		_ = os.Remove(f.path)
		_ = staged.Commit()
	}
	prune(filepath.Dir(f.path), mostFiles, mostFolderBytes)
}

func prune(dir string, files int, bytes int64) {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int {
		return cmp.Or(b.ModTime().Compare(a.ModTime()), cmp.Compare(a.Name(), b.Name()))
	})
	for i, info := range infos {
		if bytes -= info.Size(); i >= files || bytes < 0 {
			_ = os.Remove(filepath.Join(dir, info.Name()))
		}
	}
}

func checksum(key [16]byte, parts ...[]byte) uint32 {
	sum := crc32.ChecksumIEEE(key[:])
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	return sum
}

func totalSize(parts [][]byte) (size int) {
	for _, part := range parts {
		size += len(part)
	}
	return size
}
