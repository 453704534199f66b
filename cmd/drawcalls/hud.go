package main

import (
	"time"

	"github.com/atlaspack/atlaspack/batch"
)

// A hud is the sample game's interface.
type hud struct {
	*stage
	font               *batch.Font
	panel, button, bar *batch.Sprite
	heart, emptyHeart  *batch.Sprite
	coin, gem          *batch.Sprite
}

func newHUD(s *stage) *hud {
	h := &hud{
		s, newFont(s.Batch, 20), s.sprite("ui/panel"), s.sprite("ui/button"), s.sprite("ui/bar"),
		s.sprite("ui/heart"), s.sprite("ui/heart_empty"), s.sprite("ui/coin"), s.sprite("ui/gem"),
	}
	s.onRelease(h.font.Release)
	return h
}

func (h *hud) draw(t time.Duration, caption string) {
	h.box(h.panel, batch.R(14, 14, 340, 108), batch.White)
	for i, heart := range [...]*batch.Sprite{h.heart, h.heart, h.emptyHeart} {
		h.stage.draw(heart, batch.At(float32(34+40*i), 32))
	}
	h.counter(h.coin, 190, 12+int(t/time.Second)%88)
	h.counter(h.gem, 276, 3)
	h.meter(batch.R(34, 76, 300, 24), 0.7+0.2*sway(seconds(t)/9), lime)

	h.box(h.panel, batch.R(200, 634, 880, 76), batch.White)
	h.text(caption, batch.At(230, 672).Origin(0, 0.5).Tint(cream))
	h.box(h.button, batch.R(970, 650, 90, 44), batch.White)
	h.text("Next", batch.At(1015, 671).Origin(0.5, 0.5))
}

func (h *hud) counter(icon *batch.Sprite, x float32, count int) {
	h.stage.draw(icon, batch.At(x, 52).Origin(0.5, 0.5).Scale(0.8, 0.8))
	drawNumber(h.Batch, h.font, float64(count), 0, batch.At(x+24, 52).Origin(0, 0.5).Tint(cream))
	h.drawn()
}

func (h *hud) meter(r batch.Rect, share float32, colour batch.Color) {
	h.box(h.bar, r, batch.RGB(0x58, 0x48, 0x78))
	r.W = r.H + (r.W-r.H)*share
	h.box(h.bar, r, colour)
}

func (h *hud) box(sprite *batch.Sprite, r batch.Rect, tint batch.Color) {
	h.DrawNineSlice(sprite, r.W, r.H, batch.At(r.X, r.Y).Tint(tint))
	h.drawn()
}

func (h *hud) text(text string, op batch.Op) {
	h.DrawText(h.font, text, op)
	h.drawn()
}
