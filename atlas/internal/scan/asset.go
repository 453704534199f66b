package scan

import (
	"encoding/binary"
	"iter"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
)

// An Asset is an image file and the files that go with it.
type Asset struct {
	// Rel is its slash-separated path under its input.
	Rel string
	// Name is Rel without the extension.
	Name string
	// Stem and Tail are its sprite's name, as [settings.NamePattern.Expand] gives it.
	Stem, Tail string
	// input is the name of the input folder, and empty if the image was an input itself.
	input string
	Image File
	// Companions has a file or nil for each companion suffix, or is empty.
	Companions []*File
	// Meta is nil if it has no meta file.
	Meta *File
	// Rules is what the job's rules set for it.
	Rules settings.SpriteSettings
}

// A File is an input, as it was when it was scanned.
type File struct {
	Path  string
	State disk.State
}

// Files yields each file that the asset has.
func (a *Asset) Files() iter.Seq[*File] {
	return func(yield func(*File) bool) {
		if !yield(&a.Image) {
			return
		}
		for _, f := range a.Companions {
			if f != nil && !yield(f) {
				return
			}
		}
		if a.Meta != nil {
			yield(a.Meta)
		}
	}
}

// MetaPath returns where its meta file is, or would be.
func (a *Asset) MetaPath() string {
	if a.Meta != nil {
		return a.Meta.Path
	}
	return a.Image.Path + meta.Ext
}

// Key identifies the asset from one build to the next, whatever its files hold.
func (a *Asset) Key() [16]byte {
	key := append(append(append(make([]byte, 0, 256), a.Stem...), 0), a.Tail...)
	for f := range a.Files() {
		key = append(append(key, 0), f.Path...)
	}
	if a.Rules != (settings.SpriteSettings{}) {
		rules := cache.KeyOf(a.Rules)
		key = append(key, rules[:]...)
	}
	return cache.Hash(key)
}

// StateKey changes whenever one of its files does. It is not reliable if a file
// was written too shortly before the scan began.
func (a *Asset) StateKey(began time.Time) (key [16]byte, reliable bool) {
	states, reliable := make([]byte, 0, 128), true
	for f := range a.Files() {
		for _, n := range [...]int64{f.State.Size, f.State.Modified, f.State.Changed, int64(f.State.Number)} {
			states = binary.LittleEndian.AppendUint64(states, uint64(n))
		}
		reliable = reliable && f.State.Settled(began)
	}
	return cache.Hash(states), reliable
}

// Index returns the assets as globs see them.
func Index(assets []*Asset) glob.Index {
	images := make([]glob.Image, len(assets))
	for i, a := range assets {
		images[i] = glob.Image{Name: a.Name, Path: a.Rel}
	}
	return glob.NewIndex(images)
}

// renamedIndex is [Index] by the sprites' names, or empty if those are the paths.
func renamedIndex(assets []*Asset) glob.Index {
	if !slices.ContainsFunc(assets, func(a *Asset) bool { return a.Stem != a.Name }) {
		return nil
	}
	images := make([]glob.Image, len(assets))
	for i, a := range assets {
		images[i] = glob.Image{Name: a.Stem, Path: a.Stem + a.Tail}
	}
	return glob.NewIndex(images)
}
