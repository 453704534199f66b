// Package pagefile reads a page's file in any texture and container, telling
// them apart by content. It is for tools, and links every decoder: a game links
// only those that it asks for.
package pagefile

import (
	"errors"
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/container"
	"github.com/atlaspack/atlaspack/atlas/internal/codec/webp/webpread"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/riff"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
	_ "github.com/atlaspack/atlaspack/atlas/texture/astc" // registers its decoders
	_ "github.com/atlaspack/atlaspack/atlas/texture/bc7"  // registers its decoder
	_ "github.com/atlaspack/atlaspack/atlas/texture/webp" // registers its decoder
)

// ErrUnknown is the error for a kind of file that atlaspack writes no page in.
var ErrUnknown = errors.New("it is not a PNG, WebP, KTX, KTX2 or DDS file")

// A kind is a family of files.
type kind struct {
	is     func(head []byte) bool
	stamp  func(head []byte) (stamp.Stamp, bool)
	size   func(file []byte) (image.Point, error)
	decode func(file []byte) (*image.NRGBA, error)
}

var kinds = []kind{
	{pngchunk.IsPNG, stamp.InPNG, pngread.Size, func(file []byte) (*image.NRGBA, error) { return new(pngread.Decoder).Decode(file) }},
	{riff.IsWebP, stamp.InWebP, webpread.Size, webpread.Decode},
	{container.Is, blocksStamp, blocksSize, decodeBlocks},
}

func kindOf(head []byte) (kind, error) {
	for _, k := range kinds {
		if k.is(head) {
			return k, nil
		}
	}
	return kind{}, ErrUnknown
}

// FindStamp returns the stamp of a page that atlaspack wrote. It needs only the
// first [stamp.HeadBytes] of the file. In a DDS file, a long suffix is cut short.
func FindStamp(head []byte) (stamp.Stamp, bool) {
	k, err := kindOf(head)
	if err != nil {
		return stamp.Stamp{}, false
	}
	return k.stamp(head)
}

// Size returns the size that a file states, if that is within the limits.
func Size(file []byte) (image.Point, error) {
	k, err := kindOf(file)
	if err != nil {
		return image.Point{}, err
	}
	return k.size(file)
}

// Decode returns a file's picture at full size, with its top row first.
func Decode(file []byte) (*image.NRGBA, error) {
	k, err := kindOf(file)
	if err != nil {
		return nil, err
	}
	return k.decode(file)
}

func blocksStamp(head []byte) (stamp.Stamp, bool) {
	t, err := container.ReadHead(head)
	if err != nil {
		return stamp.Stamp{}, false
	}
	return stamp.Parse(t.Stamp), t.Stamp != ""
}

func blocksSize(file []byte) (image.Point, error) {
	t, err := container.ReadHead(file)
	if err != nil {
		return image.Point{}, err
	}
	return t.Size, nil
}

func decodeBlocks(file []byte) (*image.NRGBA, error) {
	t, err := container.Read(file)
	if err != nil {
		return nil, err
	}
	m, err := (&atlas.Blocks{Texture: atlas.Texture(t.Format.String()), Size: t.Size, Levels: t.Levels}).Image()
	if err != nil || !t.BottomUp {
		return m, err
	}
	upright := image.NewNRGBA(m.Rect)
	pixel.Blit(upright, image.Point{}, m, pixel.FlipY)
	return upright, nil
}

// Blocks returns the texture of a file of blocks, and whether the file says
// that they are premultiplied. For any other file the texture is empty.
func Blocks(head []byte) (texture atlas.Texture, premultiplied bool) {
	t, err := container.ReadHead(head)
	if err != nil {
		return "", false
	}
	return atlas.Texture(t.Format.String()), t.Premultiplied
}
