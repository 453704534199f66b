package build

import (
	"context"
	"errors"
	"os"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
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
	path := a.image.path + meta.Ext
	var data []byte
	if a.meta != nil {
		path = a.meta.path
		var err error
		if data, err = readFile(path, limit.SettingsBytes); err != nil {
			return File{}, err
		}
		parsed, err := meta.Parse(data)
		if err != nil {
			return File{}, fileError(path, err)
		}
		if parsed.ID != "" {
			return File{}, owners.claim(parsed.ID, a)
		}
	}
	data, err := meta.Set(data, "id", meta.NewID())
	if err != nil {
		return File{}, fileError(path, err)
	}
	return File{path, [][]byte{data}}, nil
}

// writeMeta follows a link to its file. It waits for the disk only where there
// is something to lose, since that takes milliseconds a file.
func writeMeta(path string, data []byte) error {
	if _, err := os.Stat(path); err == nil {
		return safefile.Write(realPath(path), data)
	}
	staged, err := safefile.Stage(path, data)
	if err != nil {
		return err
	}
	return staged.Commit()
}
