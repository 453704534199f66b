package container

import (
	"encoding/binary"
	"errors"

	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

const (
	ktxMagic        = "\xabKTX 11\xbb\r\n\x1a\n"
	ktxLittleEndian = 0x04030201
	ktxHeaderBytes  = 64
	glRGBA          = 0x1908
)

// A KTX 1 file is this header, the keys, and then each level after its length.
type ktxHeader struct {
	Magic                      [len(ktxMagic)]byte
	ByteOrder                  uint32
	Type, TypeSize, Format     uint32 // of pixels that are not in blocks
	InternalFormat, BaseFormat uint32
	Width, Height, Depth       uint32
	Layers, Faces, Levels      uint32
	KeyBytes                   uint32
}

// KTX returns the parts of a KTX 1 file. They share the memory of the levels.
func (t *Texture) KTX() [][]byte {
	keys := appendKey(nil, orientationKey, "S=r,T="+t.rowDirection())
	if t.Premultiplied {
		keys = appendKey(keys, alphaKey, "premultiplied")
	}
	keys = appendKey(keys, stampKey, t.Stamp)
	parts := [][]byte{append(appendHeader(nil, ktxHeader{
		Magic: [len(ktxMagic)]byte([]byte(ktxMagic)), ByteOrder: ktxLittleEndian,
		TypeSize: 1, InternalFormat: t.Format.GL(), BaseFormat: glRGBA,
		Width: uint32(t.Size.X), Height: uint32(t.Size.Y),
		Faces: 1, Levels: uint32(len(t.Levels)), KeyBytes: uint32(len(keys)),
	}), keys...)}
	for _, level := range t.Levels {
		parts = append(parts, binary.LittleEndian.AppendUint32(nil, uint32(len(level))), level)
	}
	return parts
}

func readKTXHead(file []byte) (*Texture, error) {
	var h ktxHeader
	if _, err := parse(file, &h); err != nil {
		return nil, err
	}
	if h.ByteOrder != ktxLittleEndian {
		return nil, errors.New("it is not in little-endian byte order; save it so, or convert it to PNG")
	}
	format, err := findFormat(h.InternalFormat, func(f *formatInfo) [2]uint32 { return f.gl })
	if err != nil {
		return nil, err
	}
	if h.Depth > 1 || h.Layers > 1 || h.Faces > 1 {
		return nil, errNotFlat
	}
	t, err := newTexture(format, h.Width, h.Height, h.Levels)
	if err != nil {
		return nil, err
	}
	return t, t.readKeys(file, ktxHeaderBytes, h.KeyBytes)
}

func readKTXLevels(file []byte, t *Texture, _ pause.Func) error {
	var h ktxHeader
	rest, err := parse(file, &h)
	if err != nil {
		return err
	}
	rest = rest[h.KeyBytes:]
	for i := range t.Levels {
		var length uint32
		if rest, err = parse(rest, &length); err != nil {
			return err
		}
		if length != uint32(t.levelBytes(i)) {
			return errLevelLength
		}
		if t.Levels[i], err = section(rest, 0, uint64(length)); err != nil {
			return err
		}
		rest = rest[length:]
	}
	return nil
}
