package aseprite

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"

	"github.com/atlaspack/atlaspack/atlas/internal/adler"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
)

// mostKeptBytes bounds the linked cels that stay inflated between frames.
const mostKeptBytes = 128 << 20

var errPixels = badfile.Damaged("a layer's pixels do not unpack")

// A Renderer flattens frames. The zero value is ready to use, on one goroutine.
type Renderer struct {
	inflater           io.Reader
	inflated           []byte
	storedRow, rgbaRow []byte
	// groups holds a canvas for each level of nesting.
	groups [][]byte
}

// A drawing is the rendering of one frame.
type drawing struct {
	*Renderer
	file   *File
	colors *palette
	// members lists the cels in each composed group, and in nil those outside
	// any. A group stands in its parent's list as a cel without a picture.
	members map[*layer][]cel
}

// Render overwrites canvas, which may be any part of the file's, with a frame.
func (r *Renderer) Render(canvas *image.NRGBA, file *File, frame int) error {
	d := drawing{r, file, file.Frames[frame].palette, map[*layer][]cel{}}
	for _, c := range file.Frames[frame].cels {
		for {
			group := c.layer.group
			d.members[group] = append(d.members[group], c)
			if group == nil || len(d.members[group]) > 1 {
				break
			}
			c = cel{layer: group}
		}
	}
	return d.flatten(canvas, nil, 0)
}

func (d drawing) flatten(canvas *image.NRGBA, group *layer, level int) error {
	clear(canvas.Pix)
	cels := d.members[group]
	slices.SortStableFunc(cels, compareCels)
	for _, c := range cels {
		var err error
		if c.picture == nil {
			err = d.drawGroup(canvas, c.layer, level)
		} else {
			err = d.drawCel(canvas, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// compareCels orders cels from the bottom. No z-index goes under the background.
func compareCels(a, b cel) int {
	switch {
	case a.layer.background == b.layer.background:
		return cmp.Or(cmp.Compare(a.layer.order+a.z, b.layer.order+b.z), cmp.Compare(a.z, b.z))
	case a.layer.background:
		return -1
	}
	return 1
}

func (d drawing) drawGroup(canvas *image.NRGBA, group *layer, level int) error {
	if level == len(d.groups) {
		d.groups = append(d.groups, nil)
	}
	flat := *canvas
	flat.Pix = binread.Reuse(&d.groups[level], len(canvas.Pix))
	if err := d.flatten(&flat, group, level+1); err != nil {
		return err
	}
	blendRow(d.modeOf(group), canvas.Pix, flat.Pix, group.opacity)
	return nil
}

func (d drawing) drawCel(canvas *image.NRGBA, c cel) error {
	visible := c.bounds().Intersect(canvas.Rect)
	if visible.Empty() {
		return nil
	}
	rowAt, err := d.rowsOf(c.picture, visible.Min.X-c.at.X, visible.Dx())
	if err != nil {
		return err
	}
	colors := d.colors
	if d.file.pixelBytes == indexed && !c.layer.background {
		keyed := *colors
		keyed[d.file.clearIndex], colors = 0, &keyed
	}
	mode, opacity, part := d.modeOf(c.layer), blend.Mul(c.opacity, c.layer.opacity), pixel.Sub(canvas, visible)
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		blendRow(mode, pixel.Row(part, y), expand(rowAt(y-c.at.Y), d.file.pixelBytes, colors, &d.rgbaRow), opacity)
	}
	return nil
}

func (d drawing) modeOf(l *layer) blend.Mode {
	if d.file.pixelBytes == gray && l.mode.MixesChannels() {
		return blend.Normal
	}
	return l.mode
}

// rowsOf returns a function that gives width stored pixels from column x of a row.
func (d drawing) rowsOf(p *picture, x, width int) (func(y int) []byte, error) {
	size := d.file.pixelBytes
	if p.tiles == nil {
		pixels, err := d.unpackCel(&p.bitmap, size)
		return func(y int) []byte { return pixels[(y*p.size.X+x)*size:][:width*size] }, err
	}
	if err := d.inflateForGood(&p.tiles.bitmap, size); err != nil {
		return nil, err
	}
	tilemap, err := d.unpackCel(&p.bitmap, 4)
	row, empty := binread.Reuse(&d.storedRow, width*size), byte(0)
	if size == indexed {
		empty = d.file.clearIndex
	}
	return func(y int) []byte {
		p.tiles.tileRow(row, tilemap[y/p.tiles.tileSize.Y*p.size.X*4:], p.tiles.data, x, y, size, empty)
		return row
	}, err
}

// unpackCel returns the values of a cel, which are valid until the next call.
func (d drawing) unpackCel(b *bitmap, valueBytes int) ([]byte, error) {
	switch n := area(b.size) * valueBytes; {
	case !b.compressed:
		return b.data, nil
	case b.reused && *d.file.keptBytes+n <= mostKeptBytes:
		*d.file.keptBytes += n
		err := d.inflateForGood(b, valueBytes)
		return b.data, err
	default:
		return d.inflate(b.data, n, &d.inflated)
	}
}

func (r *Renderer) inflateForGood(b *bitmap, valueBytes int) error {
	if !b.compressed {
		return nil
	}
	values, err := r.inflate(b.data, area(b.size)*valueBytes, new([]byte))
	if err == nil {
		b.data, b.compressed = values, false
	}
	return err
}

// inflate returns the n bytes that a zlib stream holds, in buffer.
func (r *Renderer) inflate(stream []byte, n int, buffer *[]byte) ([]byte, error) {
	const header, bestRatio = 2, 1032
	if len(stream) < header || n/bestRatio > len(stream) {
		return nil, errPixels
	}
	input := bytes.NewReader(stream[header:])
	if r.inflater == nil {
		r.inflater = flate.NewReader(input)
	}
	_ = r.inflater.(flate.Resetter).Reset(input, nil) // cannot fail
	// Asking for a byte more takes the inflater to its end, where the checksum is.
	out := binread.Reuse(buffer, n+1)
	if read, _ := io.ReadFull(r.inflater, out); read != n {
		return nil, errPixels
	}
	if sum := stream[len(stream)-input.Len():]; len(sum) < 4 || binary.BigEndian.Uint32(sum) != adler.Update(adler.Empty, out[:n]) {
		return nil, errPixels
	}
	return out[:n], nil
}
