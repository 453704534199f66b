package build

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// publish makes the output folder hold the atlases that were built.
func (b *builder) publish(ctx context.Context, assets []*asset, r *recipe) error {
	unlock, err := b.lockOutput(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	changed, err := b.changedFiles(ctx, b.files())
	if err != nil {
		return err
	}
	if err := b.checkOverwrites(changed, assets, r); err != nil {
		return err
	}
	b.passingNotes = b.staleFormats(changed)
	return b.commit(ctx, changed, b.leftovers(r.embed))
}

// lockOutput waits for other builds into the output folder.
func (b *builder) lockOutput(ctx context.Context) (unlock func(), err error) {
	if b.job.Mode != Write {
		return func() {}, nil
	}
	if err := os.MkdirAll(b.dir, 0o777); err != nil {
		return nil, errors.Join(errors.New("cannot make the output folder; choose another with -o"), fileError(b.dir, err))
	}
	return safefile.Lock(ctx, b.dir), nil
}

// changedFiles returns the files that are not yet on disk as they should be.
func (b *builder) changedFiles(ctx context.Context, files []File) ([]File, error) {
	same := make([]bool, len(files))
	err := parallel.For(ctx, len(files), func(buffer *[64 << 10]byte, i int) error {
		name := b.outputPath(files[i].Name)
		if info, err := os.Stat(name); err == nil && info.Size() == files[i].Size() {
			sum, ok := sumFile(name, buffer[:])
			same[i] = ok && sum == files[i].sum()
		}
		return nil
	})
	var changed []File
	for i, f := range files {
		if !same[i] {
			changed = append(changed, f)
		}
	}
	return changed, err
}

// stage is a variable so that tests can fail each write in turn.
var stage = safefile.Stage

// commit writes every file aside, renames them into place in order, and then
// removes the stale ones. A failure before the first rename changes nothing.
func (b *builder) commit(ctx context.Context, files []File, stale []string) error {
	for _, f := range files {
		b.result.Written = append(b.result.Written, b.outputPath(f.Name))
	}
	for _, name := range stale {
		b.result.Removed = append(b.result.Removed, b.outputPath(name))
	}
	if b.job.Mode != Write {
		return nil
	}
	staged := make([]safefile.Staged, len(files))
	err := parallel.For(ctx, len(files), func(_ *struct{}, i int) (err error) {
		staged[i], err = stage(b.outputPath(files[i].Name), files[i].parts...)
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
		if err := os.Remove(b.outputPath(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fileError(b.outputPath(name), err)
		}
		// Remove fails on a folder that holds anything else.
		for dir := path.Dir(name); dir != "." && isFolder(b.outputPath(dir)) && os.Remove(b.outputPath(dir)) == nil; {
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
