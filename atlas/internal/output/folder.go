// Package output puts a build's files in their folder, all or none. It knows
// which files there are ours, and replaces or removes no others.
//
// That knowledge is a record beside the files (record.go). Output that has no
// record is known by the stamps and marks that it carries (marks.go).
package output

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// A Folder is where one build's files go. Only the methods that exporting needs,
// FS, TakeOver and Manifest, are safe for concurrent use.
type Folder struct {
	Dir string
	// Name is the atlas's, and starts the names of its files.
	Name string
	Kind Kind

	// passedOver has the pictures that a scan skipped and the user may miss.
	passedOver struct{ pages, copies []string }
	// manifests and listings are by subfolder, since every bundle asks for them.
	manifests, listings sync.Map

	mu sync.Mutex
	// seen has the sum of each file that the build's result depends on, and
	// zero for one that is missing or a folder.
	seen map[string][16]byte
	// takenOver has the files of an atlas whose layout is being kept.
	takenOver map[string]bool
}

// Kind is the shape of a build's output. Each has a record of its own, so two
// kinds do not displace each other.
type Kind int

// The kinds.
const (
	Pages Kind = iota
	SingleFile
	Bundles
)

// Open returns the folder of the named atlas. It reads nothing yet.
func Open(dir, name string, kind Kind) *Folder {
	return &Folder{Dir: dir, Name: name, Kind: kind, seen: map[string][16]byte{}, takenOver: map[string]bool{}}
}

// Path returns the path of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, filepath.FromSlash(name)) }

// FS returns the folder as it is before the build writes to it. What is read through it becomes part of
// the [Snapshot], and so an input of the build.
func (f *Folder) FS() fs.FS {
	return observedFS{listedOnce{os.DirFS(f.Dir), &f.listings}, func(name string) { f.see(name, disk.Sum(f.Path(name), new(disk.SumBuffer))) }}
}

type observedFS struct {
	files   fs.FS
	opening func(name string)
}

func (o observedFS) Open(name string) (fs.File, error) {
	o.opening(name)
	return o.files.Open(name)
}

func (o observedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	o.opening(name)
	return fs.ReadDir(o.files, name)
}

// listedOnce remembers what each folder held when it was first listed.
type listedOnce struct {
	fs.FS
	listings *sync.Map
}

func (l listedOnce) ReadDir(name string) ([]fs.DirEntry, error) {
	list, _ := l.listings.LoadOrStore(name, sync.OnceValues(func() ([]fs.DirEntry, error) { return fs.ReadDir(l.FS, name) }))
	entries, err := list.(func() ([]fs.DirEntry, error))()
	return slices.Clone(entries), err
}

func (f *Folder) see(name string, sum [16]byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.seen[name] = sum
}

// TakeOver returns the atlas that a file of the folder describes, for its
// layout to be kept. The build may then replace that atlas's files, whoever
// wrote them. It returns neither an atlas nor an error if there is no such file.
func (f *Folder) TakeOver(file string) (*atlas.Atlas, error) {
	if _, err := fs.Stat(f.FS(), file); errors.Is(err, fs.ErrNotExist) && !manifest.IsFileName(path.Base(file)) {
		return nil, nil
	}
	var files []string
	a, err := interop.LoadMetadata(observedFS{f.FS(), func(name string) { files = append(files, name) }}, file)
	if err != nil {
		return nil, err
	}
	for _, picture := range a.Pictures() {
		files = append(files, path.Join(path.Dir(file), picture.File))
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, name := range files {
		f.takenOver[name] = true
	}
	return a, nil
}

// Manifest returns the manifest of bundles that a subfolder holds now, or nil.
func (f *Folder) Manifest(folder string) (*manifest.Manifest, error) {
	read, _ := f.manifests.LoadOrStore(folder, sync.OnceValues(func() (*manifest.Manifest, error) {
		return manifest.Installed(f.Path(folder))
	}))
	return read.(func() (*manifest.Manifest, error))()
}
