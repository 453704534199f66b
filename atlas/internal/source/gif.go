package source

import (
	"bytes"
	"compress/lzw"
	"image"
	"io"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// A gifFile is a GIF taken apart. Unlike image/gif, this counts the frames
// before decoding any, and lets a frame overhang the canvas as browsers do.
type gifFile struct {
	binread.Reader
	size    image.Point
	palette []byte
	repeat  int
	images  []gifImage
	// next gathers what extensions say of the image after them.
	next gifImage
}

type gifImage struct {
	patch
	// controlled says that a graphic control extension came before the image.
	controlled    bool
	hasClearIndex bool
	clearIndex    byte
	interlaced    bool
	palette       []byte
	codeBits      int
	blocks        []byte
}

func (d *Decoder) decodeGIF(data []byte) (Art, error) {
	g := gifFile{Reader: binread.Reader{Rest: data}, repeat: 1}
	if err := g.parse(); err != nil {
		return Art{}, err
	}
	patches, timed, largest := make([]patch, len(g.images)), false, g.size
	for i := range g.images {
		m := &g.images[i]
		patches[i] = m.patch
		patches[i].draw = func(canvas *image.NRGBA) error { return d.drawGIF(canvas, m) }
		timed = timed || m.duration > 0
		largest = image.Pt(max(largest.X, m.area.Dx()), max(largest.Y, m.area.Dy()))
	}
	if err := d.checkFrames(largest, len(patches)); err != nil {
		return Art{}, err
	}
	art, err := d.animate(g.size, patches, g.repeat)
	if err != nil || !timed {
		return art, err
	}
	// Among timed images, one with no timing at all is the backdrop of the next.
	shown := art.Frames[:0]
	for i, frame := range art.Frames {
		if g.images[i].controlled || i == len(patches)-1 {
			shown = append(shown, frame)
		}
	}
	art.Frames = shown
	return art, nil
}

func (g *gifFile) parse() error {
	g.Skip(len("GIF89a"))
	g.size = g.Point16()
	flags := g.U8()
	g.Skip(2) // the background colour, which viewers ignore, and the aspect
	g.palette = g.readPalette(flags)
	for len(g.images) <= limit.Frames {
		switch block := g.U8(); {
		case g.Short:
			return badfile.ErrShort
		case block == '!':
			g.readExtension()
		case block == ',':
			g.readImage()
		case block == ';':
			return nil
		case block != 0: // some writers end a block twice
			return badfile.Damaged("it has a block of unknown type %d", block)
		}
	}
	return nil
}

func (g *gifFile) readPalette(flags int) []byte {
	if flags&0x80 == 0 {
		return nil
	}
	return g.Bytes(3 * (2 << (flags & 7)))
}

// readBlocks returns a run of sub-blocks, each still led by its length.
func (g *gifFile) readBlocks() []byte {
	start := g.Rest
	for n := g.U8(); n > 0; n = g.U8() {
		g.Skip(n)
	}
	return start[:len(start)-len(g.Rest)]
}

func (g *gifFile) readExtension() {
	label, body := g.U8(), binread.Reader{Rest: g.readBlocks()}
	switch first := body.Bytes(body.U8()); {
	case label == 0xf9 && len(first) >= 4:
		control := binread.Reader{Rest: first}
		flags := control.U8()
		g.next = gifImage{controlled: true, hasClearIndex: flags&1 != 0}
		g.next.duration = time.Duration(control.U16()) * 10 * time.Millisecond
		g.next.clearIndex = byte(control.U8())
		// Browsers take 4, which early writers used, for 3.
		g.next.disposal = [8]disposal{2: clearPatch, 3: undoPatch, 4: undoPatch}[flags>>2&7]
	case label == 0xff && (string(first) == "NETSCAPE2.0" || string(first) == "ANIMEXTS1.0"):
		if body.U8() < 3 || body.U8() != 1 {
			return
		}
		// The count is of the passes after the first.
		g.repeat = body.U16()
		if g.repeat > 0 {
			g.repeat++
		}
	}
}

func (g *gifFile) readImage() {
	m := g.next
	at := g.Point16()
	m.area = image.Rectangle{at, at.Add(g.Point16())}
	flags := g.U8()
	m.interlaced = flags&0x40 != 0
	m.palette = g.readPalette(flags)
	if m.palette == nil {
		m.palette = g.palette
	}
	m.codeBits = g.U8()
	m.blocks = g.readBlocks()
	if len(g.images) == 0 { // as in browsers, the canvas grows to hold the first image
		g.size = image.Pt(max(g.size.X, m.area.Max.X), max(g.size.Y, m.area.Max.Y))
	}
	g.images, g.next = append(g.images, m), gifImage{}
}

func (d *Decoder) drawGIF(canvas *image.NRGBA, m *gifImage) error {
	indexes, err := d.expandGIF(m)
	if err != nil {
		return err
	}
	colors := opaqueBlackPalette()
	for i := range len(m.palette) / 3 {
		copy(colors[i][:3], m.palette[3*i:])
	}
	if m.hasClearIndex {
		colors[m.clearIndex] = [4]byte{}
	}
	passes := []struct{ first, step int }{{0, 1}}
	if m.interlaced {
		passes = []struct{ first, step int }{{0, 8}, {4, 8}, {2, 4}, {1, 2}}
	}
	visible := m.area.Intersect(canvas.Rect)
	for _, pass := range passes {
		for y := m.area.Min.Y + pass.first; y < m.area.Max.Y; y, indexes = y+pass.step, indexes[m.area.Dx():] {
			if y >= visible.Max.Y {
				continue
			}
			row := canvas.Pix[canvas.PixOffset(visible.Min.X, y):]
			for x, index := range indexes[:visible.Dx()] {
				if c := colors[index]; c[3] != 0 {
					*(*[4]byte)(row[4*x:]) = c
				}
			}
		}
	}
	return nil
}

// expandGIF returns the image's palette indexes, in stored order.
func (d *Decoder) expandGIF(m *gifImage) ([]byte, error) {
	if m.palette == nil {
		return nil, badfile.Damaged("a frame has no palette")
	}
	d.packed = d.packed[:0]
	for blocks := (binread.Reader{Rest: m.blocks}); len(blocks.Rest) > 0; {
		d.packed = append(d.packed, blocks.Bytes(blocks.U8())...)
	}
	indexes := binread.Reuse(&d.unpacked, m.area.Dx()*m.area.Dy())
	d.lzw.Reset(bytes.NewReader(d.packed), lzw.LSB, m.codeBits)
	if _, err := io.ReadFull(&d.lzw, indexes); err != nil {
		return nil, badfile.Damaged("a frame's pixels do not unpack")
	}
	return indexes, nil
}
