package main

import (
	"strconv"
	"sync"
	"time"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"

	"github.com/atlaspack/atlaspack/batch"
)

var (
	cream = batch.RGB(0xff, 0xf1, 0xd6)
	gold  = batch.RGB(0xff, 0xcb, 0x3d)
	lime  = batch.RGB(0xa4, 0xe0, 0x4c)
	mauve = batch.RGB(0xb4, 0xa8, 0xd8)
	shade = batch.RGBA(0x1c, 0x14, 0x34, 0xf4)
)

var typeface = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return f
})

func newFont(b *batch.Batch, pixels float64) *batch.Font {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: pixels, DPI: 72, Hinting: font.HintingFull}) // it has no way to fail
	return b.NewFont(face)
}

// drawNumber allocates nothing.
func drawNumber(b *batch.Batch, f *batch.Font, value float64, decimals int, op batch.Op) {
	var digits [32]byte
	b.DrawText(f, string(strconv.AppendFloat(digits[:0], value, 'f', decimals, 64)), op)
}

// An overlay is a table of the latest figures for each mode. It has a batch of
// its own, which keeps it out of the counts and the profile.
type overlay struct {
	*batch.Batch
	large, small *batch.Font
	modes        []mode
	figures      map[mode]*figures
	showKeys     bool
}

type figures struct {
	drawCalls int
	times     [31]time.Duration // the latest, in a ring
	frames    int
}

func newOverlay(options *options) (*overlay, error) {
	b, err := batch.New(nil)
	if err != nil {
		return nil, err
	}
	o := &overlay{Batch: b, large: newFont(b, 20), small: newFont(b, 14), modes: options.modes}
	if options.frames == 0 {
		o.modes, o.showKeys = options.scene.modes(), true
	}
	o.forget()
	// A digit met for the first time would count among the scene's allocations.
	b.Begin(batch.Screen(0, 0))
	b.DrawText(o.large, "0123456789.", batch.At(0, 0))
	return o, b.End()
}

func (o *overlay) close() error {
	o.large.Release()
	o.small.Release()
	return o.Close()
}

func (o *overlay) forget() {
	o.figures = map[mode]*figures{}
	for _, m := range o.modes {
		o.figures[m] = &figures{}
	}
}

func (o *overlay) record(m mode, took time.Duration) {
	f := o.figures[m]
	f.times[f.frames%len(f.times)] = took
	f.frames++
}

func (o *overlay) draw(current mode, stats batch.Stats) {
	const (
		left, right, top = width - 352, width - 32, 16
		calls            = right - 96
		rowHeight        = 30
	)
	o.figures[current].drawCalls = stats.DrawCalls
	panel := batch.R(left-16, top, right-left+32, float32(46+rowHeight*len(o.modes)))
	if o.showKeys {
		panel.H += 24
	}
	o.DrawRect(panel, shade)
	if o.showKeys {
		o.DrawText(o.small, keyHints, batch.At(left, top+panel.H-28).Tint(mauve))
	}
	y := float32(top + 12)
	var label [32]byte
	o.DrawText(o.small, string(append(strconv.AppendInt(label[:0], int64(stats.Sprites), 10), " sprites"...)), batch.At(left, y).Tint(mauve))
	o.DrawText(o.small, "draw calls", batch.At(calls, y).Origin(1, 0).Tint(mauve))
	o.DrawText(o.small, "frame ms", batch.At(right, y).Origin(1, 0).Tint(mauve))
	y += 26
	for _, m := range o.modes {
		f, colour := o.figures[m], cream
		if m == current {
			colour = gold
			o.DrawRect(batch.R(panel.X, y-3, panel.W, rowHeight), gold.Fade(0.16))
		}
		o.DrawText(o.large, string(m), batch.At(left, y).Tint(colour))
		if f.drawCalls > 0 {
			drawNumber(o.Batch, o.large, float64(f.drawCalls), 0, batch.At(calls, y).Origin(1, 0).Tint(colour))
		}
		if times := f.times; f.frames > 0 {
			typical := median(times[:min(f.frames, len(times))])
			drawNumber(o.Batch, o.large, milliseconds(typical), 1, batch.At(right, y).Origin(1, 0).Tint(colour))
		}
		y += rowHeight
	}
}
