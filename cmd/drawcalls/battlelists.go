package main

import (
	"time"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/text"
)

// rosters are the battle's three scrolling lists of units.
type rosters struct {
	*stage
	font  *text.Font
	panel *batch.Sprite
	units []unit
}

func newRosters(s *stage, font *text.Font, units []unit) *rosters {
	return &rosters{s, font, s.sprite("ui/panel"), units}
}

func (r *rosters) draw(t time.Duration) {
	for i, title := range [...]string{"Vanguard", "Reserves", "Wounded"} {
		panel := batch.R(14, float32(14+232*i), 230, 226)
		r.DrawNineSlice(r.panel, panel.W, panel.H, batch.At(panel.X, panel.Y))
		inside := r.panel.Content(panel)
		r.font.Draw(title, text.Style{Size: 16}, batch.At(inside.X+4, inside.Y-4).Tint(gold))
		inside.Y, inside.H = inside.Y+20, inside.H-20
		r.drawList(inside, i, t)
	}
}

// drawList draws every row, in sight or not, and leaves the rest to the clip.
func (r *rosters) drawList(area batch.Rect, list int, t time.Duration) {
	const rows, rowHeight, pixelsPerSecond = 500, 28, 20
	scroll := fraction(t.Seconds()*float64(pixelsPerSecond*(list+1))/(rows*rowHeight)) * (rows*rowHeight - area.H)
	r.PushClip(area)
	for row := range rows {
		u, y := &r.units[(list*rows+row)%len(r.units)], area.Y+float32(row*rowHeight)-scroll
		icon := u.clip.At(0)
		scale := (rowHeight - 2) / max(icon.Size().X, icon.Size().Y)
		r.DrawRect(batch.R(area.X, y, area.W, rowHeight), mauve.Fade(0.12*float32(row%2)))
		r.Draw(icon, batch.At(area.X+16, y+rowHeight/2).Origin(0.5, 0.5).Scale(scale, scale))
		r.font.Draw(u.name, text.Style{Size: 14}, batch.At(area.X+36, y+rowHeight/2).Origin(0, 0.5).Tint(cream))
		r.DrawRing(batch.V(area.X+area.W-16, y+rowHeight/2), 9, 1.5, mauve)
		r.DrawCircle(batch.V(area.X+area.W-16, y+rowHeight/2), 7*u.health(t), lime)
	}
	r.PopClip()
}
