// Package aseprite reads Aseprite's own files, and flattens their frames to
// the pixels that the editor exports.
package aseprite

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// HeaderBytes is the length of a file's header.
const HeaderBytes = 128

const (
	fileMagic  = 0xa5e0
	frameMagic = 0xf1fa
)

// The header's flags.
const (
	layersHaveOpacity = 1
	groupsAreComposed = 2
)

// The chunk types that matter to the picture and its marks.
const (
	chunkShortPalette = 0x0004
	chunk6BitPalette  = 0x0011
	chunkLayer        = 0x2004
	chunkCel          = 0x2005
	chunkTags         = 0x2018
	chunkPalette      = 0x2019
	chunkSliceList    = 0x2021
	chunkSlice        = 0x2022
	chunkTileset      = 0x2023
)

// The bytes in a pixel of each colour mode.
const (
	indexed = 1
	gray    = 2
	rgba    = 4
)

// A File is a parsed sprite. It refers to the data that it was parsed from.
type File struct {
	Size   image.Point
	Frames []Frame
	Tags   []Tag
	Slices []Slice

	pixelBytes int
	flags      int
	clearIndex byte
	// tops are the visible layers that lie in no group.
	tops []*layer
	// keptBytes is how much the file's bitmaps hold inflated.
	keptBytes *int
}

// A Frame is one step of the timeline.
type Frame struct {
	Duration time.Duration

	palette *palette
	// cels are the visible ones.
	cels []cel
}

// Painted returns a rectangle outside which the frame is clear. It may overhang the canvas.
func (f Frame) Painted() (r image.Rectangle) {
	for _, c := range f.cels {
		r = r.Union(c.bounds())
	}
	return r
}

// A parser holds what is needed only while a file is read.
type parser struct {
	*File
	frameCount     int
	hasLongPalette bool
	layers         []*layer
	// open is the latest layer at each level of nesting.
	open     []*layer
	root     layer
	pictures map[celKey]*picture
	// drawn counts the pixels that rendering will unpack or blend.
	drawn      int64
	tilePixels int
	tilesets   map[int]*tileset
}

// Is reports whether head starts like an Aseprite file.
func Is(head []byte) bool {
	r := binread.Reader{Rest: head}
	r.Skip(4)
	magic := r.U16()
	r.Skip(6)
	depth := r.U16()
	return magic == fileMagic && (depth == 8*indexed || depth == 8*gray || depth == 8*rgba)
}

// Canvas returns the size and the number of frames in a file's header.
func Canvas(data []byte) (size image.Point, frames int) {
	r := binread.Reader{Rest: data}
	r.Skip(6)
	frames = r.U16()
	return r.Point16(), frames
}

// Parse reads a file that passes [Is]. It unpacks no pixels.
func Parse(data []byte) (*File, error) {
	if len(data) < HeaderBytes {
		return nil, badfile.ErrShort
	}
	p := parser{File: &File{keptBytes: new(int)}, tilesets: map[int]*tileset{}, pictures: map[celKey]*picture{}}
	p.Size, p.frameCount = Canvas(data)
	header := binread.Reader{Rest: data[12:]}
	p.pixelBytes, p.flags = header.U16()/8, header.U32()
	usualMillis := header.U16()
	header.Skip(8)
	p.clearIndex = byte(header.U8())

	r := binread.Reader{Rest: data[HeaderBytes:]}
	for colors := new(palette); len(p.Frames) < p.frameCount; colors = p.frame().palette {
		body := r.Bytes(r.U32() - 4)
		if r.Short {
			return nil, badfile.ErrShort
		}
		p.Frames = append(p.Frames, Frame{palette: colors})
		if err := p.readFrame(binread.Reader{Rest: body}, usualMillis); err != nil {
			return nil, err
		}
	}
	if p.drawn > limit.LayerPixels {
		return nil, fmt.Errorf("its visible layers hold %d million pixels over all frames, and the limit is %d million; merge layers or split it",
			p.drawn/1e6, int64(limit.LayerPixels)/1_000_000)
	}
	return p.File, nil
}

func (p *parser) frame() *Frame { return &p.Frames[len(p.Frames)-1] }

func (p *parser) readFrame(r binread.Reader, usualMillis int) error {
	magic, shortCount, millis := r.U16(), r.U16(), r.U16()
	r.Skip(2)
	count := cmp.Or(r.U32(), shortCount)
	if magic != frameMagic || r.Short {
		return badfile.Damaged("frame %d has a bad header", len(p.Frames))
	}
	p.frame().Duration = time.Duration(cmp.Or(millis, usualMillis)) * time.Millisecond
	for range count {
		chunk := binread.Reader{Rest: r.Bytes(r.U32() - 4)}
		err := p.readChunk(&chunk)
		if chunk.Short {
			return badfile.Damaged("a part of frame %d is incomplete", len(p.Frames))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) readChunk(r *binread.Reader) error {
	switch r.U16() {
	case chunkLayer:
		return p.readLayer(r)
	case chunkCel:
		return p.readCel(r)
	case chunkTileset:
		return p.readTileset(r)
	case chunkPalette:
		p.readPalette(r)
	case chunkShortPalette:
		p.readShortPalette(r, func(level byte) byte { return level })
	case chunk6BitPalette:
		p.readShortPalette(r, func(level byte) byte { return level<<2 | level>>4 })
	case chunkTags:
		p.readTags(r)
	case chunkSlice:
		p.readSlice(r)
	case chunkSliceList:
		count := r.U32()
		r.Skip(8)
		for ; count > 0 && !r.Short; count-- {
			p.readSlice(r)
		}
	}
	return nil
}
