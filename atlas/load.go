package atlas

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
)

// ErrMismatch is wrapped by the error for a page that is not the one its
// sidecar describes, as when a build is under way or was killed part-way.
var ErrMismatch = errors.New("the page and its metadata come from different builds")

// Load reads the named sidecar or single file and decodes its pages.
func Load(fsys fs.FS, name string) (*Atlas, error) {
	a, embedded, err := read(fsys, name)
	if err != nil {
		return nil, err
	}
	pictures, pace := a.Pictures(), pngread.PaceOf(fsys)
	err = parallel.For(context.Background(), len(pictures), func(_ *struct{}, i int) error {
		picture, size := pictures[i], a.Pages[i/(1+len(a.Companions))].Size
		if embedded != nil {
			return picture.decode(name, embedded[i], size, pace)
		}
		file := path.Join(path.Dir(name), picture.File)
		data, err := limit.ReadFile(fsys, file, limit.FileBytes)
		if err != nil {
			return fmt.Errorf("%s: reading its page: %w", name, err)
		}
		return picture.decode(file, data, size, pace)
	})
	if err != nil {
		return nil, err
	}
	return a, nil
}

// LoadMetadata is like [Load], but decodes no page and leaves each Image nil.
func LoadMetadata(fsys fs.FS, name string) (*Atlas, error) {
	a, _, err := read(fsys, name)
	return a, err
}

func read(fsys fs.FS, name string) (a *Atlas, embedded [][]byte, err error) {
	most := limit.FileBytes
	if strings.EqualFold(path.Ext(name), ".json") {
		most = limit.MetadataBytes
	}
	data, err := limit.ReadFile(fsys, name, most)
	if err != nil {
		return nil, nil, err
	}
	err = pngread.PaceOf(fsys).Run(0, func() (err error) {
		if pngchunk.IsPNG(data) {
			a, embedded, err = parseSingleFile(data)
		} else {
			a, err = parseSidecar(data)
		}
		return err
	})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return a, embedded, nil
}

func (p *Picture) decode(file string, data []byte, want image.Point, pace pngread.Pace) error {
	size, err := pngread.Size(data)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	// An optimiser drops the stamp, and the page is none the worse for it.
	stamp, stamped := pngchunk.FindStamp(data)
	if size != want || stamped && p.Stamp != "" && stamp.Sum != p.Stamp {
		return fmt.Errorf("%s: %w; pack the atlas again", file, ErrMismatch)
	}
	if p.Image, err = (&pngread.Decoder{Pace: pace}).Decode(data); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}
