package source

import (
	"bytes"
	"fmt"
	"image"

	"golang.org/x/image/tiff"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
)

// decodeTIFF gives a frame for each page. The library reads only the page that
// the header points to, so it is handed a copy of the file with that changed.
func (d *Decoder) decodeTIFF(data []byte) (Art, error) {
	d.packed = append(d.packed[:0], data...)
	pages, err := tiffPages(d.packed)
	if err != nil {
		return Art{}, err
	}
	size := pages[0].uprightSize()
	for i, page := range pages {
		if other := page.uprightSize(); other != size {
			return Art{}, fmt.Errorf("its %d pages or layers differ in size (the first is %d×%d, number %d is %d×%d); "+
				"flatten it, or save each as a file", len(pages), size.X, size.Y, i+1, other.X, other.Y)
		}
	}
	if err := d.checkFrames(size, len(pages)); err != nil {
		return Art{}, err
	}
	frames := make([]Frame, len(pages))
	for i, page := range pages {
		if frames[i].Image, err = decodeTIFFPage(d.packed, page); err != nil {
			return Art{}, err
		}
		frames[i].Image = upright(frames[i].Image, page.number(tagOrientation))
	}
	return Art{Frames: frames}, nil
}

// tiffPages lists one page or more, without the thumbnails after the first.
func tiffPages(file []byte) ([]directory, error) {
	const thumbnail = 1
	page, next, err := firstDirectory(file)
	pages, used := []directory{page}, 0
	for err == nil && next != 0 && len(pages) <= limit.Frames {
		page, next, err = directoryAt(file, page.order, next)
		// Sound pages do not overlap, so with their counts and links they are no longer than the file.
		used += 6 + len(page.entries)
		if used > len(file) {
			return nil, badfile.Damaged("its list of pages runs in a circle")
		}
		if page.number(tagSubfileType)&thumbnail == 0 {
			pages = append(pages, page)
		}
	}
	return pages, err
}

func (d directory) storedSize() image.Point { return image.Pt(d.number(tagWidth), d.number(tagHeight)) }

func (d directory) uprightSize() image.Point {
	size := d.storedSize()
	if orientation := d.number(tagOrientation); orientation >= 5 && orientation <= 8 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

func decodeTIFFPage(file []byte, page directory) (*image.NRGBA, error) {
	if coding, isFax := page.faxCoding(); isFax {
		return decodeFaxPage(file, page, coding)
	}
	const separatePlanes, straightAlpha, jpegCompression, cmyk = 2, 2, 7, 5
	switch samples := page.number(tagSamples); {
	case page.number(tagCompression) == jpegCompression:
		return nil, badfile.Unsupported("JPEG compression inside TIFF")
	case page.number(tagColorModel) == cmyk:
		return nil, badfile.Unsupported("CMYK colour in TIFF")
	case samples > 1 && page.number(tagPlanar) == separatePlanes:
		return nil, badfile.Unsupported("a TIFF plane for each channel")
	case samples == 2:
		return nil, badfile.Unsupported("TIFF grey or palette colour with alpha")
	case samples > 4:
		return nil, badfile.Unsupported("%d TIFF channels", samples)
	}
	// Photoshop saves an alpha channel as a sample of no stated meaning.
	if extra := page.value(tagExtraSamples); len(extra) == 2 && page.number(tagExtraSamples) == 0 {
		page.order.PutUint16(extra, straightAlpha)
	}
	page.order.PutUint32(file[4:], uint32(page.offset))
	size, err := sizeBy(tiff.DecodeConfig, bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if size != page.storedSize() {
		return nil, badfile.Damaged("it states two sizes")
	}
	m, err := callLibrary(tiff.Decode, bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return straightTIFF(m), nil
}

// straightTIFF is [pixel.Straight], but quicker, as it may overwrite m.
func straightTIFF(m image.Image) *image.NRGBA {
	switch m := m.(type) {
	case *image.RGBA:
		pixel.Unpremultiply((*image.NRGBA)(m))
		return (*image.NRGBA)(m)
	case *image.NRGBA64:
		return highBytes(m.Pix, m.Rect)
	case *image.RGBA64:
		if m.Opaque() {
			return highBytes(m.Pix, m.Rect)
		}
	}
	return pixel.Straight(m)
}

func highBytes(wide []byte, r image.Rectangle) *image.NRGBA {
	narrow := wide[:len(wide)/2]
	for i := range narrow {
		narrow[i] = wide[2*i]
	}
	return &image.NRGBA{Pix: narrow, Stride: 4 * r.Dx(), Rect: r}
}
