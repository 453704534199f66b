package output

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// publish makes the output folder hold the atlases that were built.
func (b *Folder) publish(ctx context.Context) error {
	unlock, err := b.lockOutput(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	changed, err := b.changedFiles(ctx, b.request.Files)
	if err != nil {
		return err
	}
	if err := b.checkOverwrites(changed); err != nil {
		return err
	}
	b.changes.Notes = b.staleFormats(changed)
	return b.commit(ctx, changed, b.leftovers(b.Kind == SingleFile))
}

// lockOutput waits for other builds into the output folder.
func (b *Folder) lockOutput(ctx context.Context) (unlock func(), err error) {
	if b.request.DryRun {
		return func() {}, nil
	}
	if err := os.MkdirAll(b.Dir, 0o777); err != nil {
		return nil, errors.Join(errors.New("cannot make the output folder; choose another with -o"), diag.In(b.Dir, err))
	}
	return safefile.Lock(ctx, b.Dir), nil
}

// changedFiles returns the files that are not yet on disk as they should be.
func (b *Folder) changedFiles(ctx context.Context, files []artifact.Artifact) ([]artifact.Artifact, error) {
	same := make([]bool, len(files))
	err := parallel.For(ctx, len(files), func(buffer *disk.SumBuffer, i int) error {
		name := b.Path(files[i].Name)
		if info, err := os.Stat(name); err == nil && info.Size() == files[i].Size() {
			same[i] = disk.Sum(name, buffer) == files[i].Sum()
		}
		return nil
	})
	var changed []artifact.Artifact
	for i, f := range files {
		if !same[i] {
			changed = append(changed, f)
		}
	}
	return changed, err
}

// Stage is a variable so that tests can fail each write in turn.
var Stage = safefile.Stage

// commit writes every file aside, renames them into place in order, and then
// removes the stale ones. A failure before the first rename changes nothing.
func (b *Folder) commit(ctx context.Context, files []artifact.Artifact, stale []string) error {
	for _, f := range files {
		b.changes.Written = append(b.changes.Written, b.Path(f.Name))
	}
	for _, name := range stale {
		b.changes.Removed = append(b.changes.Removed, b.Path(name))
	}
	if b.request.DryRun {
		return nil
	}
	staged := make([]safefile.Staged, len(files))
	err := parallel.For(ctx, len(files), func(_ *struct{}, i int) (err error) {
		staged[i], err = Stage(b.Path(files[i].Name), files[i].Parts...)
		return err
	})
	for _, s := range staged {
		if err != nil {
			s.Discard()
		} else {
			err = s.Commit()
		}
	}
	if err != nil {
		return err
	}
	for _, name := range stale {
		if err := os.Remove(b.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return diag.In(b.Path(name), err)
		}
		// Remove fails on a folder that holds anything else.
		for dir := path.Dir(name); dir != "." && isFolder(b.Path(dir)) && os.Remove(b.Path(dir)) == nil; {
			dir = path.Dir(dir)
		}
	}
	return nil
}

// isFolder is false for a link to one, which is the user's.
func isFolder(name string) bool {
	info, err := os.Lstat(name)
	return err == nil && info.IsDir()
}
