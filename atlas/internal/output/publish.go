package output

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// A Request is what a folder should hold.
type Request struct {
	Files []artifact.Artifact
	// Formats are those that the files are in.
	Formats []interop.Format
	// Project is the name of the project file that gave them, if no flag did.
	Project string
	// Layout covers the name and place of every sprite.
	Layout [16]byte
	// Sources yields the path and state of each input, which nothing may replace.
	Sources iter.Seq2[string, disk.State]
	// Force replaces files that are not ours.
	Force bool
	// DryRun only reports what would change.
	DryRun bool
}

// AddLayout returns a [Request.Layout] that covers one more atlas.
func AddLayout(sum [16]byte, a *atlas.Atlas) [16]byte {
	places := append(make([]byte, 0, 64*len(a.Sprites)), sum[:]...)
	for i := range a.Sprites {
		s := &a.Sprites[i]
		places = append(places, s.Name...)
		kept := s.Kept()
		for _, n := range [...]int{s.Page, s.Rect.Min.X, s.Rect.Min.Y, kept.Min.X, kept.Min.Y, kept.Max.X, kept.Max.Y, s.Size.X, s.Size.Y} {
			places = binary.AppendUvarint(places, uint64(n))
		}
		for _, part := range s.Parts {
			places = fmt.Append(places, part.Page, part.Rect.Min.X, part.Rect.Min.Y)
		}
	}
	return cache.Hash(places)
}

// Changes are the paths that changed, or would in a dry run. The record is not among them.
type Changes struct {
	Written, Removed []string
	Notes            []diag.Diagnostic
}

// Publish makes the folder hold the files. If it fails, the folder is as it was.
func (f *Folder) Publish(ctx context.Context, r Request) (Changes, error) {
	r.Files = inOrder(r.Files)
	if !r.DryRun {
		unlock, err := f.lock(ctx, r.Files)
		if err != nil {
			return Changes{}, err
		}
		defer unlock()
	}
	p, err := f.plan(ctx, r)
	if err == nil && !r.DryRun {
		err = p.apply(ctx)
	}
	if err != nil {
		return Changes{}, err
	}
	return p.changes(), nil
}

// inOrder sorts files so that none is put in place before one that it names.
// One that variants share, as they do Go constants, is there once.
func inOrder(files []artifact.Artifact) []artifact.Artifact {
	seen := map[string]bool{}
	files = slices.DeleteFunc(slices.Clone(files), func(file artifact.Artifact) bool {
		twice := seen[file.Name]
		seen[file.Name] = true
		return twice
	})
	slices.SortStableFunc(files, func(a, b artifact.Artifact) int { return cmp.Compare(a.Role, b.Role) })
	return files
}

// lock waits for other builds into the folder, and for a sync into any
// subfolder that has a manifest.
func (f *Folder) lock(ctx context.Context, files []artifact.Artifact) (unlock func(), err error) {
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return nil, diag.Advise(diag.In(f.Dir, err), "the output folder cannot be made, so choose another with -o")
	}
	var manifests []string
	for _, file := range files {
		if file.Role == artifact.Manifest {
			manifests = append(manifests, file.Name)
		}
	}
	var unlocks []func()
	for _, folder := range foldersOf(slices.Values(manifests)) {
		unlocks = append(unlocks, safefile.Lock(ctx, f.Path(folder)))
	}
	return func() {
		for _, unlock := range unlocks {
			unlock()
		}
	}, nil
}

func (p *plan) changes() (c Changes) {
	written := map[string]bool{recordName(p.Name, p.Kind): true}
	for _, file := range p.write {
		c.Written, written[file.Name] = append(c.Written, p.Path(file.Name)), true
	}
	for _, rename := range p.renames {
		if !written[rename[1]] {
			c.Written = append(c.Written, p.Path(rename[1]))
		}
	}
	for _, name := range p.remove {
		c.Removed = append(c.Removed, p.Path(name))
	}
	c.Notes = p.notes
	return c
}

// These are variables so that tests can fail each step in turn.
var (
	stage   = safefile.Stage
	replace = (*safefile.Batch).Replace
)

// apply carries out the plan, or takes back what it had done.
func (p *plan) apply(ctx context.Context) error {
	folders := foldersOf(maps.Keys(p.old.with(p.next)))
	for _, folder := range folders[1:] {
		safefile.Sweep(p.Path(folder))
	}
	var batch safefile.Batch
	err := p.change(ctx, &batch)
	if err == nil {
		batch.Keep()
	} else if undoErr := batch.Undo(); undoErr != nil {
		err = errors.Join(err, fmt.Errorf("the old atlas could not all be put back, so build again: %w", undoErr))
	}
	for _, folder := range slices.Backward(slices.Concat(folders[1:], foldersOf(slices.Values(p.remove))[1:])) {
		// Remove fails on a folder that holds anything. A link to one is the user's.
		if info, err := os.Lstat(p.Path(folder)); err == nil && info.IsDir() {
			_ = os.Remove(p.Path(folder))
		}
	}
	return err
}

func (p *plan) change(ctx context.Context, batch *safefile.Batch) error {
	for _, rename := range p.renames {
		if err := batch.Respell(p.Path(rename[0]), p.Path(rename[1])); err != nil {
			return err
		}
	}
	// If the build is killed, the next must know both the old files and the new.
	if err := p.writeRecord(batch, p.old.with(p.next)); err != nil {
		return err
	}
	if err := p.writeFiles(ctx, batch); err != nil {
		return err
	}
	for _, name := range p.remove {
		if err := batch.Remove(p.Path(name)); err != nil {
			return err
		}
		p.see(name, [16]byte{})
	}
	return p.writeRecord(batch, p.next)
}

// writeFiles writes every file aside, and only then renames them into place.
func (p *plan) writeFiles(ctx context.Context, batch *safefile.Batch) error {
	staged := make([]safefile.Staged, len(p.write))
	err := parallel.For(ctx, len(p.write), func(_ *struct{}, i int) (err error) {
		file := p.write[i]
		p.see(file.Name, file.Sum())
		staged[i], err = stage(p.Path(file.Name), file.Parts...)
		return err
	})
	for _, s := range staged {
		if err == nil {
			err = replace(batch, s)
		}
		if err != nil {
			s.Discard()
		}
	}
	return err
}

// writeRecord leaves the file alone if it says the same already.
func (p *plan) writeRecord(batch *safefile.Batch, r record) error {
	name, content := recordName(p.Name, p.Kind), r.marshal()
	if old, _ := disk.Read(p.Path(name), limit.MetadataBytes); bytes.Equal(withLF(old), content) {
		p.see(name, cache.Hash(old))
		return nil
	}
	p.see(name, cache.Hash(content))
	staged, err := stage(p.Path(name), content)
	if err != nil {
		return err
	}
	if err = replace(batch, staged); err != nil {
		staged.Discard()
	}
	return err
}
