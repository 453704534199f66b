// Package limit states how large an input may be, and reads files within that.
// Each limit is far above real use; docs/promises.md lists them for users.
package limit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

// The limits.
const (
	PageSide      = 16384
	ImageSide     = 65535
	ImagePixels   = PageSide * PageSide // in one image, or in all the frames of one file
	Frames        = 65535               // in one file
	LayerPixels   = 8 * ImagePixels     // in all the layers and frames of one file
	SplitPixels   = 64 * ImagePixels    // in the canvases of all the layers of one file, clear ones included
	Marks         = 1_000_000           // boxes, or tagged frames, in all the frames of one file
	Sprites       = 1_000_000
	Parts         = 4_000_000  // of all the sprites of an atlas
	PolygonSteps  = 32_000_000 // numbers, and rows of triangles, in an imported atlas
	Pages         = 4096
	Scenes        = 4096  // bundles in a project file
	Bundles       = 65536 // in a manifest, with the shared ones
	MipLevels     = 8
	Repeat        = 65535
	FrameDuration = time.Hour
	Nesting       = 256        // of layer groups, XML elements and the like
	Elements      = 500_000    // in an SVG, with each repeat
	StyleSteps    = 50_000_000 // in matching an SVG's style sheets to its elements
	DrawingBytes  = 64 << 20   // of an SVG's text
	FileBytes     = 1 << 30
	MetadataBytes = 256 << 20
	ManifestBytes = 128 << 20
	SettingsBytes = 4 << 20 // of a meta or project file
)

// CheckImage reports a size that is empty or over the limits.
func CheckImage(width, height int) error {
	if width < 1 || height < 1 {
		return fmt.Errorf("its size of %d×%d holds no pixels", width, height)
	}
	if width > ImageSide || height > ImageSide || int64(width)*int64(height) > ImagePixels {
		return fmt.Errorf("%d×%d is over the limit of %d a side and %d×%[4]d in all; scale it down or split it",
			width, height, ImageSide, PageSide)
	}
	return nil
}

// CheckScenes reports a project with too many bundles.
func CheckScenes(n int) error {
	if n > Scenes {
		return fmt.Errorf("%d bundles are over the limit of %d; split the project", n, Scenes)
	}
	return nil
}

// TooLarge returns the error for size bytes where the limit is most.
func TooLarge(size int64, most int) error {
	return fmt.Errorf("%d bytes are over the limit of %d MiB", size, most>>20)
}

// ReadFile reads a file of at most the given size that passes [CheckContent].
// Its errors name the file.
func ReadFile(fsys fs.FS, name string, most int) ([]byte, error) {
	return ReadFilePausing(fsys, name, most, nil)
}

// ReadFilePausing is [ReadFile] in small steps.
func ReadFilePausing(fsys fs.FS, name string, most int, p pause.Func) ([]byte, error) {
	// It is opened only once, since that may download it.
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > int64(most) {
		return nil, fmt.Errorf("%s: %w", name, TooLarge(info.Size(), most))
	}
	content := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	if _, err := content.ReadFrom(p.Reader(file)); err != nil {
		return nil, err
	}
	data := content.Bytes()
	if err := CheckContent(data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// CheckContent names the two things that commonly stand in for a real file.
func CheckContent(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("the file is empty; save it again or remove it")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New(`this is a Git LFS pointer, not the file itself; run "git lfs pull"`)
	}
	return nil
}
