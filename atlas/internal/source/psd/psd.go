// Package psd reads Photoshop's PSD and PSB files: the merged picture that the
// editor saves with them, and their layers.
package psd

import (
	"bytes"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// The colour modes.
const (
	bitmapMode  = 0
	grayMode    = 1
	indexedMode = 2
	rgbMode     = 3
	cmykMode    = 4
)

// A File is a parsed document. It refers to the data that it was parsed from.
type File struct {
	Size image.Point

	// large is set for PSB, in which many lengths are twice as long.
	large                 bool
	channels, depth, mode int
	// palette is 256 reds, then greens, then blues. ClearIndex is -1 for none.
	palette    []byte
	clearIndex int

	layerInfo []byte
	// merged is the picture of all layers, or nil if it was not saved.
	merged []byte
	// transparent says that the merged picture's first spare channel is its
	// alpha, and not a saved selection.
	transparent bool
}

// Is reports whether head starts like a PSD or PSB file.
func Is(head []byte) bool {
	return bytes.HasPrefix(head, []byte("8BPS\x00\x01")) || bytes.HasPrefix(head, []byte("8BPS\x00\x02"))
}

// Parse reads a file that passes [Is]. It unpacks no pixels.
func Parse(data []byte) (*File, error) {
	r := newReader(data)
	r.Skip(4)
	f := &File{large: r.U16() == 2, clearIndex: -1}
	r.Skip(6)
	f.channels, f.Size.Y, f.Size.X, f.depth, f.mode = r.U16(), r.U32(), r.U32(), r.U16(), r.U16()
	if r.Short {
		return nil, badfile.ErrShort
	}
	if err := limit.CheckImage(f.Size.X, f.Size.Y); err != nil {
		return nil, err
	}
	f.palette = r.Bytes(r.U32())
	resources, layers := r.Bytes(r.U32()), r.Bytes(length(r, f.large))
	if r.Short {
		return nil, badfile.ErrShort
	}
	f.merged, f.transparent = r.Rest, true
	f.readResources(newReader(resources))
	f.readLayerSection(newReader(layers))
	return f, f.checkColors()
}

func newReader(data []byte) *binread.Reader { return &binread.Reader{Rest: data, BigEndian: true} }

// length reads a number of 32 bits or of 64. One past any file's length gives -1.
func length(r *binread.Reader, long bool) int {
	if long && r.U32() != 0 {
		return -1
	}
	return r.U32()
}

// colorChannels returns how many channels hold the colour.
func (f *File) colorChannels() int {
	switch f.mode {
	case rgbMode:
		return 3
	case cmykMode:
		return 4
	}
	return 1
}

func (f *File) checkColors() error {
	const multichannelMode, duotoneMode, labMode = 7, 8, 9
	switch {
	case f.mode == multichannelMode, f.mode == duotoneMode:
		return badfile.Unsupported("Photoshop's Multichannel or Duotone colour")
	case f.mode == labMode:
		return badfile.Unsupported("Lab colour")
	case f.depth == 32:
		return badfile.Unsupported("32 bits a channel")
	case f.mode > cmykMode, f.channels < f.colorChannels(), f.mode == indexedMode && (f.depth != 8 || len(f.palette) < 3*256),
		f.mode == bitmapMode && f.depth != 1, f.mode != bitmapMode && f.depth != 8 && f.depth != 16:
		return badfile.Damaged("colour mode %d does not go with %d channels of %d bits", f.mode, f.channels, f.depth)
	}
	return nil
}

func (f *File) readResources(r *binread.Reader) {
	const channelNames, clearIndex, versionInfo = 1006, 1047, 1057
	for len(r.Rest) > 0 {
		r.Skip(4)
		id := r.U16()
		r.Skip(r.U8() | 1) // a name, padded to an even length
		body := newReader(r.Bytes(r.U32()))
		r.Skip(len(body.Rest) % 2)
		switch id {
		case channelNames:
			// Photoshop names every spare channel. Some other editors neither
			// name their alpha nor mark it in the layer section.
			name := string(body.Bytes(body.U8()))
			f.transparent = name == "" || name == "Transparency"
		case clearIndex:
			f.clearIndex = body.U16()
		case versionInfo:
			body.Skip(4)
			if body.U8() == 0 && !body.Short {
				f.merged = nil
			}
		}
	}
}

func (f *File) readLayerSection(r *binread.Reader) {
	f.layerInfo = r.Bytes(length(r, f.large))
	r.Skip(r.U32()) // the global mask
	for key, body := range f.blocks(r) {
		switch key {
		case "Layr", "Lr16":
			f.layerInfo = body
		case "Mtrn", "Mt16":
			f.transparent = true
		}
	}
	f.transparent = f.transparent || newReader(f.layerInfo).I16() < 0
}
