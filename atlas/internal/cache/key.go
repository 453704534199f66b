package cache

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/zeebo/xxh3"
)

// Hash returns the key of some bytes.
func Hash(data []byte) [16]byte { return xxh3.Hash128(data).Bytes() }

// KeyOf returns the key of some values, through any pointers. They must be
// what JSON can hold, as settings are once they have been checked.
func KeyOf(values ...any) [16]byte {
	data, err := json.Marshal(values)
	if err != nil {
		panic(err)
	}
	return Hash(data)
}

// program names this build of the program, which trusts no other's cache. It
// is "" if that cannot be told.
var program = sync.OnceValue(func() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
})

// For opens the user's cache of one kind for the builds of one output. It
// returns nil where the system has no place for caches.
func For(output, kind string) *File {
	root, err := os.UserCacheDir()
	if err != nil || program() == "" {
		return nil
	}
	output, _ = filepath.Abs(output)
	return Open(filepath.Join(root, "atlaspack", fmt.Sprintf("%x.%s", KeyOf(program(), output), kind)))
}
