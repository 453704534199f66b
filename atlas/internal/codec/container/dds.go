package container

import (
	"errors"

	"github.com/atlaspack/atlaspack/atlas/internal/pause"
)

// DDSStampBytes is how much of a stamp fits in a DDS file.
const DDSStampBytes = 44

const (
	ddsMagic       = "DDS "
	ddsHeaderBytes = 148
	ddsStampMark   = "apS"

	ddsRequiredFlags = 0x81007 // it states its caps, height, width, pixel format and length
	ddsMipsFlag      = 0x20000
	ddsFourCCFlag    = 0x4
	ddsFourCCDX10    = 'D' | 'X'<<8 | '1'<<16 | '0'<<24
	ddsTextureCaps   = 0x1000
	ddsMipsCaps      = 0x400008
	ddsTexture2D     = 3
	ddsCubeFlag      = 0x4

	ddsStraight, ddsPremultiplied = 1, 2
)

// A DDS file is this header, which includes the DX10 extension, and the levels.
type ddsHeader struct {
	Magic                                [len(ddsMagic)]byte
	Bytes, Flags                         uint32
	Height, Width, LevelBytes            uint32
	Depth, Levels                        uint32
	Stamp                                [DDSStampBytes]byte // reserved, and where tools leave their marks
	PixelFormatBytes, PixelFlags, FourCC uint32
	_                                    [5]uint32
	Caps                                 uint32
	_                                    [3]uint32
	StampMark                            [len(ddsStampMark)]byte // also reserved
	StampBytes                           uint8
	DXGIFormat, Dimension, MiscFlags     uint32
	Layers, AlphaMode                    uint32
}

// DDS returns the parts of a DDS file. They share the memory of the levels.
func (t *Texture) DDS() ([][]byte, error) {
	if t.Format != BC7 {
		return nil, errors.New("a DDS file cannot hold " + t.Format.String())
	}
	h := ddsHeader{
		Magic: [len(ddsMagic)]byte([]byte(ddsMagic)), Bytes: 124, Flags: ddsRequiredFlags,
		Height: uint32(t.Size.Y), Width: uint32(t.Size.X), LevelBytes: uint32(len(t.Levels[0])), Levels: uint32(len(t.Levels)),
		PixelFormatBytes: 32, PixelFlags: ddsFourCCFlag, FourCC: ddsFourCCDX10, Caps: ddsTextureCaps,
		DXGIFormat: formats[t.Format].dxgi[0], Dimension: ddsTexture2D, Layers: 1, AlphaMode: ddsStraight,
	}
	if len(t.Levels) > 1 {
		h.Flags, h.Caps = h.Flags|ddsMipsFlag, h.Caps|ddsMipsCaps
	}
	if t.Premultiplied {
		h.AlphaMode = ddsPremultiplied
	}
	if t.Stamp != "" {
		copy(h.StampMark[:], ddsStampMark)
		h.StampBytes = uint8(copy(h.Stamp[:], t.Stamp))
	}
	return append([][]byte{appendHeader(nil, h)}, t.Levels...), nil
}

func readDDSHead(file []byte) (*Texture, error) {
	var h ddsHeader
	if _, err := parse(file, &h); err != nil {
		return nil, err
	}
	if h.FourCC != ddsFourCCDX10 {
		return nil, errors.New("its format is not BC7; convert it to PNG")
	}
	format, err := findFormat(h.DXGIFormat, func(f *formatInfo) [2]uint32 { return f.dxgi })
	if err != nil {
		return nil, err
	}
	if h.Dimension != ddsTexture2D || h.MiscFlags&ddsCubeFlag != 0 || h.Layers > 1 {
		return nil, errNotFlat
	}
	t, err := newTexture(format, h.Width, h.Height, h.Levels)
	if err != nil {
		return nil, err
	}
	t.Premultiplied = h.AlphaMode&7 == ddsPremultiplied
	if string(h.StampMark[:]) == ddsStampMark {
		t.Stamp = string(h.Stamp[:min(h.StampBytes, DDSStampBytes)])
	}
	return t, nil
}

func readDDSLevels(file []byte, t *Texture, _ pause.Func) (err error) {
	rest := file[ddsHeaderBytes:]
	for i := range t.Levels {
		if t.Levels[i], err = section(rest, 0, uint64(t.levelBytes(i))); err != nil {
			return err
		}
		rest = rest[len(t.Levels[i]):]
	}
	return nil
}
