package source

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
)

// A step is a patch for the writers of animations.
type step struct {
	at       image.Point
	rows     string
	disposal disposal
	replaces bool
}

// stepTime is the duration that the writers give step i.
func stepTime(i int) time.Duration { return time.Duration(i+1) * 20 * time.Millisecond }

func writeGIF(size image.Point, loops int, steps ...step) []byte {
	colors := color.Palette{inks['.'], inks['r'], inks['g'], inks['b']}
	g := gif.GIF{Config: image.Config{Width: size.X, Height: size.Y}, LoopCount: loops}
	for i, s := range steps {
		m := sketch(s.rows)
		paletted := image.NewPaletted(m.Rect.Add(s.at), colors)
		for i := range paletted.Pix {
			paletted.Pix[i] = byte(colors.Index(m.At(i%m.Rect.Dx(), i/m.Rect.Dx())))
		}
		g.Image, g.Disposal = append(g.Image, paletted), append(g.Disposal, byte(s.disposal+1))
		g.Delay = append(g.Delay, int(stepTime(i)/(10*time.Millisecond)))
	}
	var out bytes.Buffer
	must(0, gif.EncodeAll(&out, &g))
	return out.Bytes()
}

// alwaysAlpha makes image/png write an alpha channel.
type alwaysAlpha struct{ *image.NRGBA }

func (alwaysAlpha) Opaque() bool { return false }

func deflatedPNG(m *image.NRGBA) (data []byte) {
	for chunk, err := range pngchunk.All(writePNG(alwaysAlpha{m})) {
		if must(chunk, err).Type == "IDAT" {
			data = append(data, chunk.Data...)
		}
	}
	return data
}

// writeAPNG puts a poster before the frames, if there is one.
func writeAPNG(size image.Point, plays int, poster string, steps ...step) []byte {
	out := pngchunk.Append([]byte(pngchunk.Signature), "IHDR", be(int32(size.X), int32(size.Y), "\x08\x06\x00\x00\x00"))
	out = pngchunk.Append(out, "acTL", be(int32(len(steps)), int32(plays)))
	if poster != "" {
		out = pngchunk.Append(out, "IDAT", deflatedPNG(sketch(poster)))
	}
	sequence := int32(0)
	for i, s := range steps {
		m := sketch(s.rows)
		out = pngchunk.Append(out, "fcTL", be(sequence, int32(m.Rect.Dx()), int32(m.Rect.Dy()), int32(s.at.X), int32(s.at.Y),
			int(stepTime(i).Milliseconds()), 1000, byte(s.disposal), !s.replaces))
		if sequence++; i == 0 && poster == "" {
			out = pngchunk.Append(out, "IDAT", deflatedPNG(m))
			continue
		}
		out = pngchunk.Append(out, "fdAT", be(sequence, deflatedPNG(m)))
		sequence++
	}
	return pngchunk.Append(out, "IEND", nil)
}

var (
	disposalSteps = []step{
		{rows: "rrrr rrr. rrrr"},
		{at: image.Pt(2, 0), rows: "g. .g", disposal: clearPatch},
		{rows: "b", disposal: undoPatch},
		{at: image.Pt(0, 2), rows: "bb", disposal: undoPatch},
		{at: image.Pt(2, 2), rows: "g"},
	}
	disposalFrames = []string{"rrrr rrr. rrrr", "rrgr rrrg rrrr", "br.. rr.. rrrr", "rr.. rr.. bbrr", "rr.. rr.. rrgr"}
)

func wantTiming(t *testing.T, art Art, repeat int) {
	t.Helper()
	for i, frame := range art.Frames {
		if frame.Duration != stepTime(i) {
			t.Errorf("frame %d lasts %v, want %v", i, frame.Duration, stepTime(i))
		}
	}
	if art.Repeat != repeat {
		t.Errorf("it plays %d times, want %d", art.Repeat, repeat)
	}
}

func TestGIFDisposalAndTiming(t *testing.T) {
	for loops, repeat := range map[int]int{-1: 1, 0: 0, 2: 3, 65535: 65535} {
		art := decode(t, "a.gif", writeGIF(image.Pt(4, 3), loops, disposalSteps...))
		wantFrames(t, art, disposalFrames...)
		wantTiming(t, art, repeat)
	}
}

func TestGIFInterlaced(t *testing.T) {
	data := writeGIF(image.Pt(1, 9), 0, step{rows: "r r g b b . . . ."})
	data[bytes.IndexByte(data, ',')+9] |= 0x40
	wantFrames(t, decode(t, "a.gif", data), "r . b . g . b . r")
}

func TestGIFFramesMayOverhang(t *testing.T) {
	data := writeGIF(image.Pt(9, 9), 0, step{rows: "rr rr"},
		step{at: image.Pt(1, 1), rows: "gb bb", disposal: clearPatch}, step{at: image.Pt(5, 0), rows: "b", disposal: clearPatch}, step{rows: "b"})
	copy(data[6:], le(0, 0))
	wantFrames(t, decode(t, "a.gif", data), "rr rr", "rr rg", "rr r.", "br r.")
}

func TestGIFFramesWithoutDelay(t *testing.T) {
	data := writeGIF(image.Pt(2, 1), 0, step{rows: "rr"}, step{rows: "g"})
	control := bytes.Index(data, []byte("!\xf9"))
	data[control+4] = 0
	art := decode(t, "a.gif", data)
	wantFrames(t, art, "rr", "gr")
	if art.Frames[0].Duration != 0 {
		t.Errorf("a delay of 0 became %v", art.Frames[0].Duration)
	}
	// With no control block at all, the first image is only a backdrop.
	wantFrames(t, decode(t, "a.gif", slices.Delete(data, control, control+8)), "gr")
}

func TestAPNGDisposalAndTiming(t *testing.T) {
	for _, poster := range []string{"", "yyyy yyyy yyyy"} {
		art := decode(t, "a.png", writeAPNG(image.Pt(4, 3), 2, poster, disposalSteps...))
		wantFrames(t, art, disposalFrames...)
		wantTiming(t, art, 2)
	}
}

func TestAPNGBlending(t *testing.T) {
	art := decode(t, "a.png", writeAPNG(image.Pt(3, 1), 0, "", step{rows: "rr."}, step{rows: "h.h"}, step{rows: ".h", replaces: true}))
	wantFrames(t, art, "rr.", "prh", ".hh")
}

func TestAPNGIsNeverCutShort(t *testing.T) {
	data := writeAPNG(image.Pt(4, 3), 0, "", disposalSteps...)
	last := bytes.LastIndex(data, []byte("fcTL")) - 4
	wantRefusal(t, "a.png", pngchunk.Append(data[:last:last], "IEND", nil), "4 of its 5 frames")
	data[len(data)-20] ^= 1
	wantRefusal(t, "a.png", data, "checksum")
	wantRefusal(t, "a.png", writeAPNG(image.Pt(1, 1), 0, "", step{rows: "r"}, step{rows: "rr"}), "frame 2 lies outside")
}
