package build

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/cache"
)

// memory is what builds of one output remember: each asset's pieces without
// their pixels, layouts and compressed strips, and the outcome of the last run.
type memory struct {
	// Both are nil without a cache.
	work, outcome *cache.File
	started       time.Time
}

// programKey keeps one build of this program from trusting another's cache.
var programKey = sync.OnceValues(func() ([16]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return [16]byte{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return [16]byte{}, err
	}
	return hash(fmt.Append(nil, path, info.Size(), info.ModTime().UnixNano())), nil
})

func openMemory(job *Job, dir, name string) *memory {
	m := &memory{started: time.Now()}
	root, rootErr := os.UserCacheDir()
	program, programErr := programKey()
	if !isOn(job.NoCache) && rootErr == nil && programErr == nil {
		output, _ := filepath.Abs(filepath.Join(dir, name))
		path := filepath.Join(root, "atlaspack", fmt.Sprintf("%x", hash(append(program[:], output...))))
		m.work, m.outcome = cache.Open(path+".work"), cache.Open(path+".outcome")
	}
	return m
}

func hash(data []byte) [16]byte { return xxh3.Hash128(data).Bytes() }

// cutKey covers the settings that decide what importing an asset gives.
func (r *recipe) cutKey() []byte {
	variants := slices.Clone(r.variants)
	for i := range variants {
		variants[i].Effort, variants[i].NoDedupe = 0, false
	}
	key := hash(mustJSON(variants, r.sprites))
	return key[:]
}

// mustJSON encodes settings that have been checked, and so hold no NaN.
func mustJSON(values ...any) []byte {
	data, err := json.Marshal(values)
	if err != nil {
		panic(err)
	}
	return data
}

func assetKey(a *asset, recipeKey []byte) [16]byte {
	key := append(append(make([]byte, 0, 256), recipeKey...), a.name...)
	for _, f := range a.files() {
		if key = append(key, 0); f != nil {
			key = append(key, f.path...)
		}
	}
	if a.rules != (SpriteSettings{}) {
		key = append(key, mustJSON(a.rules)...)
	}
	return hash(key)
}

func stateKey(a *asset) [16]byte {
	key := make([]byte, 0, 128)
	for _, f := range a.files() {
		if f != nil {
			for _, n := range [...]int64{f.state.Size, f.state.Modified, f.state.Changed, int64(f.state.Inode)} {
				key = binary.LittleEndian.AppendUint64(key, uint64(n))
			}
		}
	}
	return hash(key)
}

func (m *memory) settled(a *asset) bool {
	return !slices.ContainsFunc(a.files(), func(f *file) bool { return f != nil && !f.state.settled(m.started) })
}

// recall returns the entry that the last build left under key, or a zero one.
func (m *memory) recall(key [16]byte) (entry assetEntry) {
	if stored := m.work.Peek(key); stored != nil {
		(&codec{stored, true}).entry(&entry)
	}
	return entry
}

// observe returns a new entry for an asset whose files have just been read.
func (m *memory) observe(a *asset, contents [][]byte) (entry assetEntry) {
	if m.work == nil {
		return entry
	}
	var sums []byte
	for _, content := range contents {
		sum := hash(content)
		sums = append(sums, sum[:]...)
	}
	if entry.content = hash(sums); m.settled(a) {
		entry.state = stateKey(a)
	}
	return entry
}

// record keeps a new entry for the next build.
func (m *memory) record(key [16]byte, entry *assetEntry) {
	if m.work != nil {
		c := codec{data: make([]byte, 0, 160)}
		c.entry(entry)
		m.work.Put(key, c.data)
	}
}
