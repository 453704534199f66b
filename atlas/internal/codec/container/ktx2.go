package container

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

const (
	ktx2Magic = "\xabKTX 20\xbb\r\n\x1a\n"

	ktx2Plain, ktx2Zstandard = 0, 2 // schemes of supercompression
)

// A KTX 2 file is this header, a ktx2Level for each level, the descriptor, the
// keys, and then the levels, the smallest first.
type ktx2Header struct {
	Magic                             [len(ktx2Magic)]byte
	VulkanFormat, TypeSize            uint32
	Width, Height, Depth              uint32
	Layers, Faces, Levels, Scheme     uint32
	DescriptorOffset, DescriptorBytes uint32
	KeyOffset, KeyBytes               uint32
	_                                 [2]uint64 // the place of data that Zstandard does not need
}

type ktx2Level struct{ Offset, Bytes, PlainBytes uint64 }

// A descriptor is a data format descriptor with one basic block. That has one
// sample, which for these formats covers all of a block's bits.
type descriptor struct {
	TotalBytes, VendorAndType         uint32
	Version, BasicBytes               uint16
	Model, Primaries, Transfer, Flags uint8
	LastTexel                         [4]uint8 // of a block, in each dimension
	PlaneBytes                        [8]uint8
	FirstBit                          uint16
	LastBit, Channel                  uint8
	Position                          [4]uint8
	Lowest, Highest                   uint32
}

const (
	descriptorBytes   = 44
	descriptorVersion = 2
	primariesBT709    = 1
	transferLinear    = 1 // which a format that is not sRGB must state
	premultipliedFlag = 1
)

func (t *Texture) descriptor() descriptor {
	last := uint8(t.Format.Side() - 1)
	d := descriptor{
		TotalBytes: descriptorBytes, Version: descriptorVersion, BasicBytes: descriptorBytes - 4,
		Model: formats[t.Format].model, Primaries: primariesBT709, Transfer: transferLinear,
		LastTexel: [4]uint8{last, last}, PlaneBytes: [8]uint8{BlockBytes}, LastBit: 8*BlockBytes - 1, Highest: 1<<32 - 1,
	}
	if t.Premultiplied {
		d.Flags = premultipliedFlag
	}
	return d
}

// KTX2 returns the parts of a KTX 2 file. deflate makes the Zstandard frames of
// a level. It is a parameter so that a program that only reads links no
// compressor.
func (t *Texture) KTX2(deflate func(level []byte) (frames [][]byte, err error)) ([][]byte, error) {
	keys := appendKey(nil, orientationKey, "r"+t.rowDirection())
	keys = appendKey(keys, writerKey, "atlaspack")
	keys = appendKey(keys, stampKey, t.Stamp)
	index := make([]ktx2Level, len(t.Levels))
	h := ktx2Header{
		Magic: [len(ktx2Magic)]byte([]byte(ktx2Magic)), VulkanFormat: formats[t.Format].vulkan[0], TypeSize: 1,
		Width: uint32(t.Size.X), Height: uint32(t.Size.Y), Faces: 1, Levels: uint32(len(t.Levels)), Scheme: ktx2Zstandard,
		DescriptorBytes: descriptorBytes, KeyBytes: uint32(len(keys)),
	}
	h.DescriptorOffset = uint32(binary.Size(h) + binary.Size(index))
	h.KeyOffset = h.DescriptorOffset + h.DescriptorBytes

	parts, offset := [][]byte{nil}, uint64(h.KeyOffset+h.KeyBytes)
	for i, level := range slices.Backward(t.Levels) {
		frames, err := deflate(level)
		if err != nil {
			return nil, err
		}
		index[i] = ktx2Level{Offset: offset, PlainBytes: uint64(len(level))}
		for _, frame := range frames {
			index[i].Bytes += uint64(len(frame))
		}
		parts, offset = append(parts, frames...), offset+index[i].Bytes
	}
	parts[0] = append(appendHeader(appendHeader(appendHeader(nil, h), index), t.descriptor()), keys...)
	return parts, nil
}

func readKTX2Head(file []byte) (*Texture, error) {
	var h ktx2Header
	if _, err := parse(file, &h); err != nil {
		return nil, err
	}
	format, err := findFormat(h.VulkanFormat, func(f *formatInfo) [2]uint32 { return f.vulkan })
	switch {
	case err != nil:
		return nil, err
	case h.Depth > 1 || h.Layers > 1 || h.Faces > 1:
		return nil, errNotFlat
	case h.Scheme != ktx2Plain && h.Scheme != ktx2Zstandard:
		return nil, fmt.Errorf("its supercompression, number %d, is not Zstandard; save it with that or none", h.Scheme)
	}
	t, err := newTexture(format, h.Width, h.Height, h.Levels)
	if err != nil {
		return nil, err
	}
	stored, err := section(file, uint64(h.DescriptorOffset), uint64(h.DescriptorBytes))
	if err != nil {
		return nil, err
	}
	var d descriptor
	if _, err := parse(stored, &d); err != nil {
		return nil, err
	}
	t.Premultiplied = d.Flags&premultipliedFlag != 0
	return t, t.readKeys(file, h.KeyOffset, h.KeyBytes)
}

func readKTX2Levels(file []byte, t *Texture, p pause.Func) error {
	var h ktx2Header
	rest, err := parse(file, &h)
	if err != nil {
		return err
	}
	index := make([]ktx2Level, len(t.Levels))
	if _, err := parse(rest, index); err != nil {
		return err
	}
	for i, place := range index {
		level, err := section(file, place.Offset, place.Bytes)
		if err == nil && h.Scheme == ktx2Zstandard {
			level, err = inflate(level, t.levelBytes(i), p)
		}
		if err != nil {
			return err
		}
		if len(level) != t.levelBytes(i) {
			return errLevelLength
		}
		t.Levels[i] = level
	}
	return nil
}
