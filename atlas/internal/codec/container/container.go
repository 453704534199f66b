// Package container reads and writes the files that hold textures of blocks:
// KTX 2, KTX 1 and DDS. It neither encodes nor decodes the blocks.
package container

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math/bits"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

// A Texture is what a file holds.
type Texture struct {
	Format Format
	// Size is that of the first level, in pixels.
	Size image.Point
	// Levels are the blocks of each mip level, the largest first.
	Levels [][]byte
	// Premultiplied says that colour is multiplied by alpha.
	Premultiplied bool
	// BottomUp says that the first row of pixels is the picture's lowest. A DDS
	// file cannot record this.
	BottomUp bool
	// Stamp marks the file as ours. A DDS file keeps only [DDSStampBytes] of it.
	Stamp string
}

// LevelSize returns the size in pixels of a mip level.
func (t *Texture) LevelSize(level int) image.Point {
	return image.Pt(max(t.Size.X>>level, 1), max(t.Size.Y>>level, 1))
}

func (t *Texture) levelBytes(level int) int { return t.Format.Bytes(t.LevelSize(level)) }

// A kind is one of the containers.
type kind struct {
	name, magic string
	// head reads all but the blocks, and gives the texture a nil for each level.
	head func(file []byte) (*Texture, error)
	// levels fills in those levels.
	levels func(file []byte, t *Texture, p pause.Func) error
}

var kinds = []kind{
	{"KTX 2", ktx2Magic, readKTX2Head, readKTX2Levels},
	{"KTX", ktxMagic, readKTXHead, readKTXLevels},
	{"DDS", ddsMagic, readDDSHead, readDDSLevels},
}

// Is reports whether a file starts as one of the containers does.
func Is(file []byte) bool { return kindOf(file) != nil }

func kindOf(file []byte) *kind {
	for i := range kinds {
		if bytes.HasPrefix(file, []byte(kinds[i].magic)) {
			return &kinds[i]
		}
	}
	return nil
}

// Read returns the texture in a file. Its levels may share the file's memory.
func Read(file []byte) (*Texture, error) { return ReadPausing(file, nil) }

// ReadPausing is [Read] in small steps.
func ReadPausing(file []byte, p pause.Func) (*Texture, error) {
	t, err := ReadHead(file)
	if err != nil {
		return nil, err
	}
	k := kindOf(file)
	if err := k.levels(file, t, p); err != nil {
		return nil, fmt.Errorf("%s texture: %w", k.name, err)
	}
	return t, nil
}

// ReadHead is [Read], but leaves each of the levels nil. Of a file of ours it
// needs only the first KiB.
func ReadHead(file []byte) (*Texture, error) {
	k := kindOf(file)
	if k == nil {
		return nil, errors.New("this is not a KTX 2, KTX or DDS file")
	}
	t, err := k.head(file)
	if err != nil {
		return nil, fmt.Errorf("%s texture: %w", k.name, err)
	}
	return t, nil
}

func damaged(why string) error {
	return fmt.Errorf("the file is damaged (%s); copy or build it again", why)
}

var (
	errCutShort    = damaged("it ends too soon")
	errLevelLength = damaged("the length of a level does not suit its size")
	errNotFlat     = errors.New("it is a cube map, a volume or an array; only a single 2D picture can be read")
)

// newTexture checks what a header states. No levels means one.
func newTexture(format Format, width, height, levels uint32) (*Texture, error) {
	switch {
	case width == 0 || height == 0:
		return nil, damaged("it has no pixels")
	case width > limit.PageSide || height > limit.PageSide:
		return nil, fmt.Errorf("%d×%d is over the limit of %d a side", width, height, limit.PageSide)
	case levels > uint32(bits.Len32(max(width, height))):
		return nil, damaged(fmt.Sprintf("%d×%d pixels cannot have %d mip levels", width, height, levels))
	}
	return &Texture{Format: format, Size: image.Pt(int(width), int(height)), Levels: make([][]byte, max(levels, 1))}, nil
}

// section returns the part of a file that a header points to.
func section(file []byte, offset, length uint64) ([]byte, error) {
	if offset > uint64(len(file)) || length > uint64(len(file))-offset {
		return nil, errCutShort
	}
	return file[offset : offset+length : offset+length], nil
}

// parse fills a header, which is a struct of numbers, from the start of data.
// It returns the rest.
func parse(data []byte, header any) (rest []byte, err error) {
	n, err := binary.Decode(data, binary.LittleEndian, header)
	if err != nil {
		return nil, errCutShort
	}
	return data[n:], nil
}

// appendHeader is the inverse of parse.
func appendHeader(data []byte, header any) []byte {
	data, err := binary.Append(data, binary.LittleEndian, header)
	if err != nil {
		panic(err) // the header's type has no fixed size
	}
	return data
}
