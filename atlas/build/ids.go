package build

import (
	"cmp"
	"context"
	"errors"

	"github.com/atlaspack/atlaspack/atlas/internal/meta"
)

// AssignIDs gives each of the job's images that lacks one a stable ID, in its
// meta file. It keeps all else there, and writes nothing if any is at fault.
// The result has no atlases.
func AssignIDs(ctx context.Context, job Job) (*Result, error) {
	if len(job.Inputs) == 0 {
		return nil, errNoInputs
	}
	b := newBuilder(job)
	assets, err := b.scan(ctx)
	problems := []error{err}
	var files []File
	owners := idOwners{}
	for _, a := range assets {
		if !isMetaFile(a.rel + meta.Ext) {
			b.notef("%s has no ID, since only an image with a known extension can have a meta file; rename it", a.image.path)
			continue
		}
		edited, err := withID(a, owners)
		if edited.parts != nil {
			files = append(files, edited)
		}
		problems = append(problems, err)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	for _, f := range files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := writeMeta(f.Name, f.parts[0]); err != nil {
			return nil, err
		}
		b.result.Written = append(b.result.Written, f.Name)
	}
	return &b.result, nil
}

// withID returns the asset's meta file with a new ID, or no file if it has one.
func withID(a *asset, owners idOwners) (File, error) {
	path := a.metaPath()
	data, old, err := readMeta(path)
	if err != nil || old.ID != "" {
		return File{}, cmp.Or(err, owners.claim(old.ID, a))
	}
	data, err = meta.Set(data, "id", meta.NewID())
	if err != nil {
		return File{}, fileError(path, err)
	}
	return File{path, [][]byte{data}}, nil
}
