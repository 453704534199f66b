package source

import (
	"cmp"
	"encoding/binary"
	"image"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngread"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
)

func (d *Decoder) decodePNG(data []byte) (Art, error) {
	for chunk, err := range pngchunk.All(data) {
		if err != nil || chunk.Type == "IDAT" {
			break
		}
		if chunk.Type == "acTL" {
			return d.decodeAPNG(data)
		}
	}
	size, err := pngread.Size(data)
	if err == nil {
		err = d.checkFrames(size, 1)
	}
	if err != nil {
		return Art{}, err
	}
	return still(d.png.Decode(data))
}

const mostPaletteBytes = 256*4 + pngchunk.Overhead

// An apng is an animated PNG, taken apart.
type apng struct {
	size image.Point
	// header is the body of IHDR; palette is the whole PLTE and tRNS chunks.
	header, palette []byte
	count, plays    int
	sequence        int
	frames          []apngFrame
}

type apngFrame struct {
	patch
	over bool
	data [][]byte
}

func (d *Decoder) decodeAPNG(data []byte) (Art, error) {
	size, err := pngread.Size(data)
	if err != nil {
		return Art{}, err
	}
	a := apng{size: size, header: data[pngchunk.HeaderEnd-4-13:][:13]}
	for chunk, err := range pngchunk.All(data) {
		if err == nil {
			err = a.add(chunk)
		}
		if err == nil && chunk.Type == "acTL" {
			err = d.checkFrames(size, a.count)
		}
		if err != nil {
			return Art{}, err
		}
	}
	if len(a.frames) != a.count {
		return Art{}, badfile.Damaged("it has %d of its %d frames", len(a.frames), a.count)
	}
	patches := make([]patch, len(a.frames))
	for i, frame := range a.frames {
		patches[i] = frame.patch
		patches[i].draw = func(canvas *image.NRGBA) error {
			d.packed = a.appendStill(d.packed[:0], frame)
			m, err := d.png.Decode(d.packed)
			if err == nil {
				place(canvas, frame.area.Min, m, frame.over && i > 0)
			}
			return err
		}
	}
	return d.animate(size, patches, a.plays)
}

func (a *apng) add(chunk pngchunk.Chunk) error {
	body := chunk.Data
	switch chunk.Type {
	case "PLTE", "tRNS":
		if len(a.palette)+len(body) > mostPaletteBytes {
			return badfile.Damaged("its palette is too long")
		}
		a.palette = pngchunk.Append(a.palette, chunk.Type, body)
	case "acTL":
		if len(body) != 8 {
			return badfile.Damaged("its animation header has the wrong length")
		}
		a.count, a.plays = bigEndian32(body), bigEndian32(body[4:])
	case "fcTL", "fdAT":
		if len(body) < 4 || bigEndian32(body) != a.sequence {
			return badfile.Damaged("its frames are out of sequence")
		}
		a.sequence++
		if chunk.Type == "fcTL" {
			return cmp.Or(chunk.Verify(), a.startFrame(body[4:]))
		}
		body = body[4:]
		fallthrough
	case "IDAT":
		// A picture before the first frame is only for viewers that do not animate.
		if last := len(a.frames) - 1; last >= 0 {
			a.frames[last].data = append(a.frames[last].data, body)
		}
	default:
		return nil
	}
	return chunk.Verify()
}

func (a *apng) startFrame(body []byte) error {
	if len(body) != 22 || body[20] > byte(undoPatch) || body[21] > 1 || len(a.frames) >= limit.Frames {
		return badfile.Damaged("frame %d has a bad header", len(a.frames)+1)
	}
	size, at := image.Pt(bigEndian32(body), bigEndian32(body[4:])), image.Pt(bigEndian32(body[8:]), bigEndian32(body[12:]))
	area := image.Rectangle{at, at.Add(size)}
	if area.Empty() || !area.In(image.Rectangle{Max: a.size}) {
		return badfile.Damaged("frame %d lies outside the picture", len(a.frames)+1)
	}
	ticks, perSecond := binary.BigEndian.Uint16(body[16:]), cmp.Or(binary.BigEndian.Uint16(body[18:]), 100)
	duration := time.Duration(ticks) * time.Second / time.Duration(perSecond)
	a.frames = append(a.frames, apngFrame{patch: patch{area: area, duration: duration, disposal: disposal(body[20])}, over: body[21] == 1})
	return nil
}

// appendStill adds a PNG file of the frame alone.
func (a *apng) appendStill(out []byte, frame apngFrame) []byte {
	header := [13]byte(a.header)
	binary.BigEndian.PutUint32(header[0:], uint32(frame.area.Dx()))
	binary.BigEndian.PutUint32(header[4:], uint32(frame.area.Dy()))
	out = append(pngchunk.Append(append(out, pngchunk.Signature...), "IHDR", header[:]), a.palette...)
	for _, data := range frame.data {
		out = pngchunk.Append(out, "IDAT", data)
	}
	return pngchunk.Append(out, "IEND", nil)
}

func bigEndian32(b []byte) int { return int(binary.BigEndian.Uint32(b)) }
