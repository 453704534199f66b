package source

import (
	"bytes"
	"image"
	"time"

	"golang.org/x/image/webp"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/riff"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
	"github.com/atlaspack/atlaspack/atlas/internal/ycbcr"
)

// A webpPicture is the chunks of a still, or of one frame of an animation.
type webpPicture struct {
	codec        string // "VP8 " is lossy, "VP8L" lossless
	color, alpha []byte
}

func (d *Decoder) decodeWebP(data []byte) (Art, error) {
	file := binread.Reader{Rest: data[4:]}
	body := binread.Reader{Rest: file.Bytes(file.U32())}
	body.Skip(len("WEBP"))
	if body.Short {
		return Art{}, badfile.ErrShort
	}
	size, err := sizeBy(webp.DecodeConfig, bytes.NewReader(data))
	if err != nil {
		return Art{}, err
	}
	var patches []patch
	var picture webpPicture
	repeat := 0
	for len(body.Rest) > 0 && len(patches) <= limit.Frames {
		switch name, chunk := nextRIFFChunk(&body); name {
		case "ANIM":
			chunk.Skip(4) // the background colour, which viewers ignore
			repeat = chunk.U16()
		case "ANMF":
			patches = append(patches, d.webpPatch(chunk, len(patches) == 0))
		default:
			picture.add(name, chunk.Rest)
		}
	}
	if body.Short {
		return Art{}, badfile.Damaged("a chunk runs past the end")
	}
	if len(patches) > 0 {
		return d.animate(size, patches, repeat)
	}
	if err := d.checkFrames(size, 1); err != nil {
		return Art{}, err
	}
	return still(d.decodeWebPPicture(picture, size))
}

func nextRIFFChunk(r *binread.Reader) (name string, body binread.Reader) {
	name = string(r.Bytes(4))
	body.Rest = r.Bytes(r.U32())
	r.Skip(min(len(body.Rest)%2, len(r.Rest)))
	return name, body
}

func (p *webpPicture) add(name string, body []byte) {
	switch name {
	case "VP8 ", "VP8L":
		p.codec, p.color = name, body
	case "ALPH":
		p.alpha = body
	}
}

func (d *Decoder) webpPatch(r binread.Reader, first bool) patch {
	const disposes, replaces = 1, 2
	at := image.Pt(2*r.U24(), 2*r.U24())
	size := image.Pt(r.U24()+1, r.U24()+1)
	p := patch{area: image.Rectangle{at, at.Add(size)}, duration: time.Duration(r.U24()) * time.Millisecond}
	flags := r.U8()
	if flags&disposes != 0 {
		p.disposal = clearPatch
	}
	p.draw = func(canvas *image.NRGBA) error {
		var picture webpPicture
		for len(r.Rest) > 0 {
			name, chunk := nextRIFFChunk(&r)
			picture.add(name, chunk.Rest)
		}
		if r.Short || !p.area.In(canvas.Rect) {
			return badfile.Damaged("a frame is incomplete or lies outside the picture")
		}
		m, err := d.decodeWebPPicture(picture, size)
		if err == nil {
			place(canvas, at, m, flags&replaces == 0 && !first)
		}
		return err
	}
	return p
}

// decodeWebPPicture wraps the picture as a still file, which is all that the
// library reads. The library holds it to the size in the wrapper.
func (d *Decoder) decodeWebPPicture(p webpPicture, size image.Point) (*image.NRGBA, error) {
	if p.codec == "" {
		return nil, badfile.Damaged("it holds no picture")
	}
	var alpha [][]byte
	if p.alpha != nil && p.codec == "VP8 " {
		alpha = riff.Chunk("ALPH", p.alpha)
	}
	d.packed = d.packed[:0]
	for _, part := range riff.File(riff.Extended(size, alpha != nil), alpha, riff.Chunk(p.codec, p.color)) {
		d.packed = append(d.packed, part...)
	}

	m, err := callLibrary(webp.Decode, bytes.NewReader(d.packed))
	if err != nil {
		return nil, err
	}
	return ycbcr.FromWebP(m, &d.unpacked), nil
}
