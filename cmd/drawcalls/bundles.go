package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/atlas/store"
	"github.com/atlaspack/atlaspack/batch"
)

const (
	mural        = "mural"              // names a sprite and its bundle
	uploadBudget = 2 * time.Millisecond // in each frame
	stay         = 4 * time.Second      // at each stop, when frames are not counted
)

// A stop is a bundle to switch to. The one with no level is the mural.
type stop struct {
	bundle   string
	level    *level
	blocking bool
}

var stops = []stop{{"forest", &forest, false}, {mural, nil, false}, {"cave", &cave, false}, {mural, nil, true}}

// worstFrames are the longest frames, swap included, of the mural's two kinds of load.
type worstFrames struct {
	LoadingMS  float64 `json:"worst_loading_ms,omitempty"`
	BlockingMS float64 `json:"worst_blocking_ms,omitempty"`
}

// A tour goes round the stops, and shows what is resident.
type tour struct {
	*stage
	store *store.Store[*batch.Sheet]
	hud   *hud
	small *batch.Font
	motes int

	at       *stop
	load     *store.Hold // nil once the stop has loaded
	show     func(time.Duration)
	worst    *float64  // that the last frame counts towards, if any
	resident [3]string // columns of names, sizes and counts
	timings  string
}

type fromStore struct{ *store.Store[*batch.Sheet] }

func (s fromStore) sprite(name string) (*batch.Sprite, error) { return store.Sprite(s.Store, name) }
func (s fromStore) clip(name string) (clip, error)            { return store.Animation(s.Store, name) }

func bundles(s *stage, sprites int) (func(time.Duration), error) {
	files, err := sampleFolder("bundles")
	if err != nil {
		return nil, err
	}
	st, err := store.Open(files, s.Stage)
	if err != nil {
		return nil, err
	}
	s.onRelease(st.Close)
	// The loading screen needs the interface, so that is held throughout.
	ui, err := st.AcquireSprite(context.Background(), "ui/panel")
	if err != nil {
		return nil, err
	}
	if err := st.Finish(ui); err != nil {
		return nil, err
	}
	s.art = fromStore{st}
	t := &tour{stage: s, store: st, hud: newHUD(s), small: newFont(s.Batch, 14), motes: sprites}
	s.onRelease(t.small.Release)
	s.update = t.update
	return t.draw, s.err
}

func (t *tour) update(now, lastFrame time.Duration) (err error) {
	if t.worst != nil {
		*t.worst = max(*t.worst, milliseconds(lastFrame))
	}
	// A counted run goes round once, and ends where it began.
	visit := now / stay
	if t.length > 0 {
		visit = now * time.Duration(len(stops)+1) / t.length
	}
	if next := &stops[int(visit)%len(stops)]; t.load != nil {
		err = t.arrive()
	} else if next != t.at {
		err = t.leaveFor(next)
	}
	t.loading = t.load != nil
	return errors.Join(err, t.store.Update(uploadBudget))
}

// arrive ends the loading screen, if the load has ended.
func (t *tour) arrive() error {
	if done, err := t.load.Done(); !done || err != nil {
		return err
	}
	t.load, t.worst, t.show = nil, nil, t.enter()
	t.describe()
	return t.err
}

func (t *tour) leaveFor(next *stop) (err error) {
	if t.load, err = t.store.Switch(context.Background(), next.bundle, nil); err != nil {
		return err
	}
	t.at = next
	switch {
	case next.blocking:
		t.worst = &t.worstFrames.BlockingMS
		err = t.store.Finish(t.load)
	case next.level == nil:
		t.worst = &t.worstFrames.LoadingMS
	}
	t.describe()
	return err
}

func (t *tour) enter() func(time.Duration) {
	if l := t.at.level; l != nil {
		w := newWorld(t.stage, l, t.motes)
		return func(now time.Duration) {
			w.draw(now)
			t.hud.draw(now, l.caption)
		}
	}
	picture, caption := t.sprite(mural), "This mural is 4096×4096. It loaded a slice at a time."
	if t.at.blocking {
		caption = "The same mural, loaded all at once. The game stood still meanwhile."
	}
	return func(now time.Duration) {
		turn := seconds(now) / 90
		t.Draw(picture, batch.At(width/2+1300*sway(turn), height/2+1300*sway(turn+0.25)).Origin(0.5, 0.5))
		t.hud.draw(now, caption)
	}
}

func (t *tour) describe() {
	t.resident = [3]string{"resident", "MB", "holds"}
	for _, r := range t.store.Resident() {
		t.resident[0] += "\n" + r.Name
		t.resident[1] += fmt.Sprintf("\n%.2f", float64(r.VideoMemory)/1e6)
		t.resident[2] += fmt.Sprint("\n", len(r.Holders))
	}
	t.timings = t.worstFrames.inWords()
}

func (w worstFrames) inWords() string {
	var lines []string
	if w.LoadingMS > 0 {
		lines = append(lines, fmt.Sprintf("worst frame, 4096×4096 in slices: %.1f ms", w.LoadingMS))
	}
	if w.BlockingMS > 0 {
		lines = append(lines, fmt.Sprintf("worst frame, 4096×4096 at once: %.1f ms", w.BlockingMS))
	}
	return strings.Join(lines, "\n")
}

func (t *tour) draw(now time.Duration) {
	if t.load == nil {
		t.show(now)
	} else {
		t.hud.text("Loading", batch.At(width/2, 330).Origin(0.5, 1).Tint(cream))
		t.hud.meter(batch.R(440, 348, 400, 24), float32(t.load.Progress()), gold)
	}
	const left, top, inset = 14, 128, 22
	table := t.small.Measure(t.resident[0]).Y
	body := table
	if t.timings != "" {
		body += 8 + t.small.Measure(t.timings).Y
	}
	t.hud.box(t.hud.panel, batch.R(left, top, 340, body+2*inset), batch.White)
	t.DrawText(t.small, t.resident[0], batch.At(left+inset, top+inset).Tint(cream))
	t.DrawText(t.small, t.resident[1], batch.At(left+228, top+inset).Tint(cream))
	t.DrawText(t.small, t.resident[2], batch.At(left+280, top+inset).Tint(cream))
	t.DrawText(t.small, t.timings, batch.At(left+inset, top+inset+table+8).Tint(gold))
}
