package vp8

import (
	"bytes"
	"errors"
	"image"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/vp8"

	"github.com/atlaspack/atlaspack/atlas/internal/codec"
)

// patchy has clear, flat, sloping and noisy patches, which between them use every mode.
func patchy(width, height int) *codec.Page {
	r := rand.New(rand.NewPCG(1, 2))
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range m.Pix {
		x, y, channel := i/4%width, i/4/width, i%4
		kind := (x/40 + y/37) % 5
		m.Pix[i] = [...]uint8{0, 200, uint8(x*channel + y), uint8((x*(y/9%5-2) + 2*y) / 5 % 2 * 255), uint8(r.Uint32())}[kind]
		if channel == 3 && kind > 0 {
			m.Pix[i] = [...]uint8{255, 255, 40}[x/50%3]
		}
	}
	return codec.PageOf(m)
}

// Without the loop filter, a decoder's planes must be exactly those that the
// encoder guessed from, even where a strip could not see the one above.
func TestADecoderSeesWhatTheEncoderDid(t *testing.T) {
	page := patchy(211, 230)
	for _, o := range []codec.Options{{Quality: 100, Effort: codec.Best}, {Quality: 80, Effort: codec.Good}, {Quality: 0}} {
		s := newSettings(&o)
		for i := range s.tuning {
			s.tuning[i].filterLevel = 0
		}
		var strips []*strip
		var seen [][3]plane
		const rows = bandRows + 16
		for y := 0; y < page.Size.Y; y += rows {
			e := new(encoder)
			coded, _, err := e.encodeStrip(page, image.Rect(0, y, page.Size.X, min(y+rows, page.Size.Y)), s)
			if err != nil {
				t.Fatal(err)
			}
			strips, seen = append(strips, unmarshalStrip(coded.marshal(), macroblocks(page.Size.X))), append(seen, e.coder.decoded)
		}
		f := newFrame(page.Size, s.tuning, strips)
		streams, _ := f.streams(t.Context())
		got := decodeFrame(t, f.parts(streams))
		for y := range page.Size.Y {
			planes, half := &seen[y/rows], page.Size.X/2
			if !bytes.HasPrefix(planes[0].row(y%rows), got.Y[y*got.YStride:][:page.Size.X]) ||
				!bytes.HasPrefix(planes[1].row(y%rows/2), got.Cb[y/2*got.CStride:][:half]) ||
				!bytes.HasPrefix(planes[2].row(y%rows/2), got.Cr[y/2*got.CStride:][:half]) {
				t.Fatalf("at quality %d, row %d differs", o.Quality, y)
			}
		}
	}
}

func decodeFrame(t *testing.T, parts [][]byte) *image.YCbCr {
	t.Helper()
	data, d := bytes.Join(parts, nil), vp8.NewDecoder()
	d.Init(bytes.NewReader(data), len(data))
	if _, err := d.DecodeFrameHeader(); err != nil {
		t.Fatal(err)
	}
	m, err := d.DecodeFrame()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestModesAreMadeToFit(t *testing.T) {
	page, o := patchy(320, 320), &codec.Options{Quality: 90, Effort: codec.Good}
	free, _, err := encodeWithin(t.Context(), page, o, mostModeBytes)
	if err != nil {
		t.Fatal(err)
	}
	room := len(free[1]) * 2 / 3
	tight, _, err := encodeWithin(t.Context(), page, o, room)
	if err != nil || len(tight[1]) > room {
		t.Fatalf("the modes do not fit %d bytes: %v", room, err)
	}
	decodeFrame(t, tight)
	if _, _, err := encodeWithin(t.Context(), page, o, 50); !errors.Is(err, ErrTooLarge) {
		t.Errorf("with no room: %v", err)
	}
}

// These are what cwebp -sns 0 -segments 1 writes.
func TestQualityIsOnLibwebpsScale(t *testing.T) {
	for quality, want := range map[int]int{0: 127, 10: 75, 50: 38, 75: 26, 80: 19, 90: 9, 100: 0} {
		if got := indexFor(quality); got != want {
			t.Errorf("quality %d is index %d, want %d", quality, got, want)
		}
	}
}

func TestKernelsMatchTheirPortableTwins(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	random := func(most int) (b block) {
		extremes := r.IntN(3) == 0
		for i := range b {
			b[i] = uint8(r.IntN(most + 1))
			if extremes {
				b[i] = uint8(r.IntN(2) * most)
			}
		}
		return b
	}
	type results struct {
		exact, rounded          coefficients
		levels                  levels
		rate                    int32
		decoded, slope, relaxed block
		slopes                  [len(slopes)]block
		sums                    [2]int32
	}
	var rates tokenRates
	rates.set(&defaultTokenOdds)
	for range 5000 {
		target, guess, weights := random(255), random(255), random(fullWeight)
		q := newSegment(r.IntN(mostIndex + 1)).quantizers[r.IntN(int(kindCount))]
		low, high := r.Uint64(), r.Uint64()
		low = low&^0xff | low>>8&0xff // an edge repeats its end
		var got, want results
		forwardDCT(&got.exact, &target, &guess)
		forwardDCTPortable(&want.exact, &target, &guess)
		context, worth, price := symbol(r.IntN(contextCount)), float32(r.IntN(65)), float32(r.IntN(1<<r.IntN(16)))/16
		got.rate = quantize(&got.levels, &got.rounded, &got.exact, &q, &rates, context, worth, price)
		want.rate = quantizePortable(&want.levels, &want.rounded, &want.exact, &q, &rates, context, worth, price)
		for _, l := range []*levels{&got.levels, &want.levels} {
			clear(l.values[l.count:])
			clear(l.symbols[l.count:])
		}
		inverseDCT(&got.decoded, &guess, &got.rounded)
		inverseDCTPortable(&want.decoded, &guess, &want.rounded)
		distortions(got.sums[:], []block{guess, got.decoded}, &target, &weights)
		distortionsPortable(want.sums[:], []block{guess, want.decoded}, &target, &weights)
		gain := 4 * fullWeight / (1 + r.IntN(fullWeight))
		relax(&got.relaxed, &target, &guess, &weights, gain)
		relaxPortable(&want.relaxed, &target, &guess, &weights, gain)
		guessSlopes(&got.slopes, low, high)
		guessSlopesPortable(&want.slopes, low, high)
		guessTrueMotion(&got.slope, uint32(low), uint32(high), uint32(high>>56))
		guessTrueMotionPortable(&want.slope, uint32(low), uint32(high), uint32(high>>56))
		if got != want {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
	}
}

func TestRowKernelsMatchTheirPortableTwins(t *testing.T) {
	const n = 500 // whole vectors, and a tail
	r := rand.New(rand.NewPCG(5, 6))
	random := func(length, most int) []uint8 {
		row := make([]uint8, length)
		for i := range row {
			row[i] = uint8([...]int{0, most, r.IntN(most + 1)}[r.IntN(3)])
		}
		return row
	}
	pixels := random(4*n, 255)
	samples := threeRows{random(n+2, 255), random(n+2, 255), random(n+2, 255)}
	weights := threeRows{random(n+2, fullWeight), random(n+2, fullWeight), random(n+2, fullWeight)}
	var got, want [4][n]uint8
	for i, m := range []*mix{&toWeight, &toCb} {
		mixChannels(got[i][:], pixels, m)
		mixChannelsPortable(want[i][:], pixels, m)
	}
	spreadWeights(got[2][:], weights)
	spreadWeightsPortable(want[2][:], weights)
	got[3], want[3] = [n]uint8(samples[1][1:]), [n]uint8(samples[1][1:])
	sharpenRow(got[3][:], samples, weights)
	sharpenRowPortable(want[3][:], samples, weights)
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
