// Package output puts a build's files in their folder. It knows which files
// there are ours, and replaces or removes no others.
package output

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// A Folder is where one build's files go.
type Folder struct {
	Dir string
	// Name starts the names of the files.
	Name string
	Kind Kind
	// Named says that the user gave the name, rather than a folder.
	Named bool

	earlierPages func() []string
	otherPages   []string
	manifests    sync.Map
	request      Request
	changes      Changes
}

// Kind is the shape of a build's output. Two kinds do not displace each other.
type Kind int

// The kinds.
const (
	Pages Kind = iota
	SingleFile
	Bundles
)

// Open returns the folder of the named atlas. It reads nothing yet.
func Open(dir, name string, kind Kind) *Folder {
	b := &Folder{Dir: dir, Name: name, Kind: kind}
	b.earlierPages = sync.OnceValue(b.sidecarPages)
	return b
}

// Path returns the path of a file in the folder.
func (b *Folder) Path(name string) string { return filepath.Join(b.Dir, filepath.FromSlash(name)) }

// FS returns the folder as it is now, for exporters to read.
func (b *Folder) FS() fs.FS { return os.DirFS(b.Dir) }

// TakeOver returns the atlas that a file of the folder describes, for its
// layout to be kept. It returns neither that nor an error if there is no such file.
func (b *Folder) TakeOver(file string) (*atlas.Atlas, error) {
	if _, err := os.Stat(b.Path(file)); errors.Is(err, fs.ErrNotExist) && b.Kind != Bundles {
		return nil, nil
	}
	return interop.LoadMetadata(b.FS(), file)
}

// Manifest returns the manifest that is in a subfolder now, or nil.
func (b *Folder) Manifest(folder string) (*manifest.Manifest, error) {
	read, _ := b.manifests.LoadOrStore(folder, sync.OnceValues(func() (*manifest.Manifest, error) { return manifest.Installed(b.Path(folder)) }))
	return read.(func() (*manifest.Manifest, error))()
}

// PackedIn returns a test for the pictures in any folder that atlaspack wrote.
func (b *Folder) PackedIn(dir string, entries []fs.DirEntry) func(name string) bool {
	atlases := atlasesAmong(entries)
	isOutput := disk.RealPath(dir) == disk.RealPath(b.Dir)
	return func(name string) bool {
		if isOutput && b.isOutput(name) || manifest.IsFileName(name) {
			return true
		}
		if !isPNG(name) || !atlases[firstWord(name)] {
			return false
		}
		_, stamped := stamp.InPNG(disk.Head(filepath.Join(dir, name)))
		if stamped {
			b.otherPages = append(b.otherPages, filepath.Join(dir, name))
		}
		return stamped
	}
}

// PassedOver returns a note on what [Folder.PackedIn] found, if the user may not expect it.
func (b *Folder) PassedOver() []diag.Diagnostic {
	if len(b.otherPages) == 0 {
		return nil
	}
	return []diag.Diagnostic{diag.Notef("", "passed over %s, which atlaspack packed earlier", diag.FirstAndRest(b.otherPages))}
}

// A Request is what a folder should hold.
type Request struct {
	Files []artifact.Artifact
	// Sources are the paths of the build's inputs, which are never replaced.
	Sources iter.Seq2[string, disk.State]
	Formats []interop.Format
	// DryRun only reports what would change.
	DryRun bool
}

// Changes are the paths that changed, or would in a dry run.
type Changes struct {
	Written, Removed []string
	Notes            []diag.Diagnostic
}

// Publish makes the folder hold the files.
func (b *Folder) Publish(ctx context.Context, r Request) (Changes, error) {
	// Variants may share a file, as they do Go constants.
	seen := map[string]bool{}
	r.Files = slices.DeleteFunc(slices.Clone(r.Files), func(f artifact.Artifact) bool {
		twice := seen[f.Name]
		seen[f.Name] = true
		return twice
	})
	b.request = r
	publish := b.publish
	if b.Kind == Bundles {
		publish = b.publishBundles
	}
	err := publish(ctx)
	return b.changes, err
}

// A Snapshot is the state of all in a folder that a build's result depends on.
type Snapshot struct {
	Sums    map[string][16]byte
	Listing [16]byte
}

// Snapshot returns the state that [Folder.Publish] left.
func (b *Folder) Snapshot() Snapshot {
	s := Snapshot{map[string][16]byte{}, b.listing()}
	for _, f := range b.request.Files {
		s.Sums[f.Name] = f.Sum()
	}
	return s
}

// Matches reports whether the folder is still as it was.
func (b *Folder) Matches(ctx context.Context, s Snapshot) bool {
	names := slices.Collect(maps.Keys(s.Sums))
	return b.listing() == s.Listing && nil == parallel.For(ctx, len(names), func(buffer *disk.SumBuffer, i int) error {
		if disk.Sum(b.Path(names[i]), buffer) != s.Sums[names[i]] {
			return errors.New("changed")
		}
		return nil
	})
}
