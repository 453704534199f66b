package build

import (
	"cmp"
	"context"
	"errors"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/editor"
	"github.com/atlaspack/atlaspack/atlas/internal/importer"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/target"
)

// AssignIDs gives each of the job's images that lacks one a stable ID, in its
// meta file. It keeps all else there, and writes nothing if any is at fault.
// The result has no atlases.
func AssignIDs(ctx context.Context, job Job) (*Result, error) {
	recipe, err := job.recipe()
	if err != nil {
		return nil, err
	}
	out := job.folder(recipe)
	found, err := job.scan(ctx, recipe, out)
	result := newResult(out, recipe, found, new(target.Plan), nil, nil)
	problems, edited, owners := []error{err}, map[string][]byte{}, importer.IDOwners{}
	for _, a := range found.Assets {
		if !scan.IsMetaFile(a.Rel + meta.Ext) {
			result.Notes = append(result.Notes, diag.Notef(a.Image.Path, "it has no ID, since only an image with a known extension can have a meta file; rename it"))
			continue
		}
		data, err := withID(a, owners)
		if data != nil {
			edited[a.MetaPath()], result.Written = data, append(result.Written, a.MetaPath())
		}
		problems = append(problems, err)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	if err := editor.Write(edited); err != nil {
		return nil, err
	}
	return result, nil
}

// withID returns the asset's meta file with a new ID, or nil if it has one.
func withID(a *scan.Asset, owners importer.IDOwners) ([]byte, error) {
	data, old, err := editor.ReadMeta(a.MetaPath())
	if err != nil || old.ID != "" {
		return nil, cmp.Or(err, owners.Claim(old.ID, a))
	}
	data, err = meta.Set(data, "id", meta.NewID())
	return data, diag.In(a.MetaPath(), err)
}
