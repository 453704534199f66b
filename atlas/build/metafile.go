package build

import (
	"bytes"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
)

// SavePivot sets the pivot in the meta file of a source image, or removes it
// if p is nil. The rest of the file stays as it is.
func SavePivot(image string, p *atlas.Pivot) error {
	return saveSetting(image, "pivot", func(meta.File) any {
		if p == nil {
			return nil
		}
		return [2]float64{p.X, p.Y}
	})
}

// SaveBorders is like [SavePivot] for borders measured in an atlas of the
// given scale.
func SaveBorders(image string, b *atlas.Borders, scale float64) error {
	return saveSetting(image, "borders", func(old meta.File) any {
		if b == nil {
			return nil
		}
		var sides [4]int
		for i, scaled := range [4]int{b.Left, b.Top, b.Right, b.Bottom} {
			sides[i] = int(math.Round(float64(scaled) / scale))
			// A side that has not moved keeps the precision that scaling hid.
			if old.Borders != nil && int(math.Round(float64(old.Borders[i])*scale)) == scaled {
				sides[i] = old.Borders[i]
			}
		}
		return sides
	})
}

func saveSetting(image, key string, value func(old meta.File) any) error {
	path := scan.MetaFileOf(image)
	if !scan.IsMetaFile(filepath.Base(path)) {
		return diag.In(image, errors.New("only an image with a known extension can have a meta file; rename it"))
	}
	data, old, err := readMeta(path)
	if err != nil {
		return err
	}
	edited, err := meta.Set(data, key, value(old))
	if err != nil {
		return diag.In(path, err)
	}
	if bytes.Equal(edited, data) {
		return nil
	}
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && len(edited) == 0 {
		return os.Remove(path)
	}
	return writeMeta(path, edited)
}

// readMeta returns an image's meta file and what it says. The file need not exist.
func readMeta(path string) ([]byte, meta.File, error) {
	data, err := disk.Read(path, limit.SettingsBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, meta.File{}, err
	}
	parsed, err := meta.Parse(data)
	return data, parsed, diag.In(path, err)
}

// writeMeta follows a link to its file. It waits for the disk only where there
// is something to lose, since that takes milliseconds a file.
func writeMeta(path string, data []byte) error {
	if _, err := os.Stat(path); err == nil {
		return safefile.Write(disk.RealPath(path), data)
	}
	staged, err := safefile.Stage(path, data)
	if err != nil {
		return err
	}
	return staged.Commit()
}
