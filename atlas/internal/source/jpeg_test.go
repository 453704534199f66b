package source

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/bits"
	"slices"
	"testing"
)

func writeJPEG(m image.Image, exif []byte) []byte {
	var out bytes.Buffer
	must(0, jpeg.Encode(&out, m, &jpeg.Options{Quality: 95}))
	return be(0xffd8, 0xffe1, 6, "http", 0xffe1, len(exif)+8, "Exif\x00\x00", exif, out.Bytes()[2:])
}

func TestJPEGIsUpright(t *testing.T) {
	want := enlarged(sketch(storedAs[1]), 48)
	check := func(rows string, exif []byte) {
		got := decode(t, "a.jpg", writeJPEG(enlarged(sketch(rows), 48), exif)).Frames[0].Image
		if got.Rect != want.Rect || meanDifference(got, want) > 2 {
			t.Errorf("%q with EXIF %q is not upright", rows, exif)
		}
	}
	for orientation, rows := range storedAs {
		check(rows, be("MM", 42, int32(8), 1, tagOrientation, 3, int32(1), orientation, 0, int32(0)))
		check(rows, le("II", 42, int32(8), 1, tagOrientation, 3, int32(1), orientation, 0))
	}
	check(storedAs[1], le("II", 42, int32(9999)))
}

// writeTwoColors writes a JPEG of 32×16 whose halves have the given samples, three
// or four each. Its second and third channels are halved both ways.
func writeTwoColors(adobeTransform byte, left, right []byte) []byte {
	var frame, scan []byte
	for channel := range left {
		frame = append(frame, byte(channel), []byte{0x22, 0x11, 0x11, 0x22}[channel], 0)
		scan = append(scan, byte(channel), 0)
	}
	// A flat block is the bits in its step from the last one, as a code of four
	// bits, then the step itself, and a zero for its end.
	var coded []byte
	written := 0
	put := func(value, n int) {
		for ; n > 0; n, written = n-1, written+1 {
			if written%8 == 0 {
				coded = append(coded, 0)
			}
			coded[written/8] |= byte(value>>(n-1)&1) << (7 - written%8)
		}
	}
	last := bytes.Repeat([]byte{128}, 4)
	for _, half := range [][]byte{left, right} {
		for channel, level := range half {
			for range []int{4, 1, 1, 4}[channel] {
				step := int(level) - int(last[channel])
				n := bits.Len(uint(max(step, -step)))
				put(n, 4)
				put(step+min(step, 0)/max(-step, 1), n) // a negative one is stored less 1
				put(0, 1)
				last[channel] = level
			}
		}
	}
	segment := func(marker int, body ...any) []byte { return be(marker, len(be(body...))+2, be(body...)) }
	return slices.Concat(be(0xffd8),
		segment(0xffee, "Adobe", [6]byte{}, adobeTransform),
		segment(0xffdb, byte(0), bytes.Repeat([]byte{8}, 64)),
		segment(0xffc0, byte(8), 16, 32, byte(len(left)), frame),
		segment(0xffc4, byte(0x00), [16]byte{3: 9}, []byte{0, 1, 2, 3, 4, 5, 6, 7, 8}, byte(0x10), [16]byte{1}, byte(0)),
		segment(0xffda, byte(len(left)), scan, []byte{0, 63, 0}),
		bytes.ReplaceAll(coded, []byte{0xff}, []byte{0xff, 0}), be(0xffd9))
}

// Beside an edge, libjpeg takes a quarter of a halved channel from the far side.
func TestSubsampledJPEGIsSmoothInEveryColorModel(t *testing.T) {
	r, g, b := color.YCbCrToRGB(100, 112, 144)
	for name, test := range map[string]struct {
		transform byte
		black     []byte
		want      color.NRGBA
	}{
		"RGB":   {0, nil, color.NRGBA{100, 112, 144, 255}},
		"YCbCr": {1, nil, color.NRGBA{r, g, b, 255}},
		"CMYK":  {0, []byte{51}, color.NRGBA{20, 22, 29, 255}},
		"YCCK":  {2, []byte{255}, color.NRGBA{255 - r, 255 - g, 255 - b, 255}},
	} {
		file := writeTwoColors(test.transform, append([]byte{100, 96, 160}, test.black...), append([]byte{200, 160, 96}, test.black...))
		if got := decode(t, "a.jpg", file).Frames[0].Image.NRGBAAt(15, 8); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
