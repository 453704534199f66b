package source

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/tiff"
)

// A page is a picture, and tags that overrule those of plain RGBA.
type page struct {
	*image.NRGBA
	tags map[int]int
}

func writeTIFF(order binary.ByteOrder, pages ...page) []byte {
	const bitsAt = 8
	out := fields(order, map[bool]string{true: "II", false: "MM"}[order == binary.LittleEndian], 42, int32(0), 8, 8, 8, 8)
	link := 4
	for _, p := range pages {
		tags := map[int]int{tagWidth: p.Rect.Dx(), tagHeight: p.Rect.Dy(), 258: 0, tagColorModel: 2, 273: len(out), tagSamples: 4, 279: len(p.Pix), tagExtraSamples: 2}
		maps.Copy(tags, p.tags)
		out = append(out, p.Pix...)
		order.PutUint32(out[link:], uint32(len(out)))
		out = fields(order, out, len(tags))
		for _, tag := range slices.Sorted(maps.Keys(tags)) {
			switch {
			case tag == 258:
				out = append(out, fields(order, tag, 3, int32(4), int32(bitsAt))...)
			case tags[tag] > 0xffff:
				out = append(out, fields(order, tag, 4, int32(1), int32(tags[tag]))...)
			default:
				out = append(out, fields(order, tag, 3, int32(1), tags[tag], 0)...)
			}
		}
		link, out = len(out), append(out, 0, 0, 0, 0)
	}
	return out
}

// storedAs gives how one picture is stored under each orientation.
var storedAs = map[int]string{
	1: "rgb ykw", 2: "bgr wky", 3: "wky bgr", 4: "ykw rgb",
	5: "ry gk bw", 6: "bw gk ry", 7: "wb kg yr", 8: "yr kg wb",
}

func TestTIFFPagesAreFrames(t *testing.T) {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		data := writeTIFF(order, page{sketch("r.h"), nil}, page{sketch("y"), map[int]int{tagSubfileType: 1}},
			page{sketch("h.g"), map[int]int{tagExtraSamples: 0}})
		wantFrames(t, decode(t, "a.tif", data), "r.h", "h.g")
	}
}

func TestTIFFOrientation(t *testing.T) {
	for orientation, rows := range storedAs {
		data := writeTIFF(binary.BigEndian, page{sketch(rows), map[int]int{tagOrientation: orientation}})
		wantFrames(t, decode(t, "a.tif", data), storedAs[1])
	}
}

func encodeTIFF(m image.Image) []byte {
	var out bytes.Buffer
	must(0, tiff.Encode(&out, m, &tiff.Options{Compression: tiff.Deflate}))
	return out.Bytes()
}

func TestTIFFDepthsAndPremultiplication(t *testing.T) {
	want := sketch("r.h")
	for _, m := range []draw.Image{image.NewNRGBA64(want.Rect), image.NewRGBA64(want.Rect), image.NewRGBA(want.Rect)} {
		draw.Draw(m, want.Rect, want, image.Point{}, draw.Src)
		wantFrames(t, decode(t, "a.tif", encodeTIFF(m)), "r.h")
	}
}

func TestTIFFRefusals(t *testing.T) {
	with := func(tag, value int) []byte {
		return writeTIFF(binary.LittleEndian, page{sketch("r"), map[int]int{tag: value}})
	}
	wantRefusal(t, "a.tif", with(tagPlanar, 2), "a TIFF plane for each channel")
	wantRefusal(t, "a.tif", with(tagCompression, 7), "JPEG compression")
	wantRefusal(t, "a.tif", with(tagColorModel, 5), "CMYK")
	wantRefusal(t, "a.tif", writeTIFF(binary.LittleEndian, page{sketch("r"), nil}, page{sketch("rr"), nil}), "number 2 is 2×1")
	circle := with(tagSubfileType, 1)
	copy(circle[len(circle)-4:], circle[4:8])
	wantRefusal(t, "a.tif", circle, "circle")
}

// faxPage stores bits, which spaces may part, as a page of 5×2.
func faxPage(bits string, tags map[int]int) page {
	bits = strings.ReplaceAll(bits, " ", "")
	coded := make([]byte, len(bits)/8+1)
	for i, bit := range bits {
		shift := 7 - i%8
		if tags[tagFillOrder] == 2 {
			shift = i % 8
		}
		coded[i/8] |= byte(bit-'0') << shift
	}
	return page{&image.NRGBA{Pix: coded, Rect: image.Rect(0, 0, 5, 2)}, tags}
}

// The picture "wkkww kkkww" in each coding.
const (
	faxFirstRow, faxSecondRow = "000111 11 0111 ", "00110101 10 0111 "
	faxEndOfLine              = "000000000001 "
	faxGroup4                 = "001 000111 11 1 " + "010 1 1"
)

func TestFaxTIFF(t *testing.T) {
	for name, test := range map[string]struct {
		bits string
		tags map[int]int
	}{
		"Huffman":       {faxFirstRow + "0000" + faxSecondRow, map[int]int{tagCompression: 2}},
		"Group 3":       {faxEndOfLine + faxFirstRow + faxEndOfLine + faxSecondRow, map[int]int{tagCompression: 3}},
		"fill bits":     {"0000" + faxEndOfLine + faxFirstRow + "00000000" + faxEndOfLine + faxSecondRow, map[int]int{tagCompression: 3, tagGroup3Options: 4}},
		"mixed":         {faxEndOfLine + "1" + faxFirstRow + faxEndOfLine + "0 010 1 1", map[int]int{tagCompression: 3, tagGroup3Options: 1}},
		"Group 4":       {faxGroup4, map[int]int{tagCompression: 4}},
		"low bit first": {faxGroup4, map[int]int{tagCompression: 4, tagFillOrder: 2}},
	} {
		t.Run(name, func(t *testing.T) {
			for model, want := range []string{"wkkww kkkww", "kwwkk wwwkk"} {
				test.tags[tagColorModel] = model
				wantFrames(t, decode(t, "a.tif", writeTIFF(binary.BigEndian, faxPage(test.bits, test.tags))), want)
			}
		})
	}
}

// writeJPEG puts other metadata before the EXIF segment, as some editors do.
