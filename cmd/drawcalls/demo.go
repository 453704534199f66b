package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
)

// tick is the scene's time for a frame when frames are counted, so that each
// mode draws the very same ones.
const tick = time.Second / 60

var background = batch.RGB(0x35, 0x2b, 0x62)

// A demo is the window and what it is showing.
type demo struct {
	*options
	window  *window
	art     *atlas.Atlas
	overlay *overlay // nil under --json

	stage     *stage
	draw      func(time.Duration)
	lastFrame time.Duration
}

func run(o *options, stdout io.Writer) (err error) {
	d := &demo{options: o}
	if d.art, err = o.loadArt(); err != nil {
		return err
	}
	if d.window, err = openWindow(o.scene); err != nil {
		return err
	}
	defer d.window.close()
	if !o.json {
		if d.overlay, err = newOverlay(o); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, d.overlay.close()) }()
	}
	defer func() { err = errors.Join(err, d.stage.close()) }()
	if o.frames == 0 {
		return d.interact()
	}
	return d.compare(stdout)
}

// show sets the scene up afresh.
func (d *demo) show(m mode) (err error) {
	err, d.stage = d.stage.close(), nil
	if err != nil {
		return err
	}
	if d.stage, err = newStage(m, d.art); err != nil {
		return err
	}
	d.stage.size, d.stage.length = d.window.size, time.Duration(d.frames)*tick
	if d.draw, err = d.scene.setUp(d.stage, d.sprites); errors.Is(err, atlas.ErrNotFound) && d.atlas != "" {
		return fmt.Errorf("%s: the %s scene needs the sample sprites, so leave out --atlas: %w", d.atlas, d.scene.name, err)
	}
	return err
}

func cameraFor(framebuffer image.Point) batch.Camera {
	return batch.Screen(framebuffer.X, framebuffer.Y).Fit(width, height)
}

// frame shows the scene at time t, and fills in shot if there is one. The
// counts are the scene's alone, without the overlay.
func (d *demo) frame(t time.Duration, shot *image.RGBA) (stats batch.Stats, err error) {
	d.window.awaitFrame()
	start, b, camera := time.Now(), d.stage, cameraFor(d.window.size)
	if d.stage.update != nil {
		if err := d.stage.update(t, d.lastFrame); err != nil {
			return stats, err
		}
	}
	b.Begin(camera)
	b.Clear(background)
	b.Scope(d.scene.name, func() { d.draw(t) })
	err, stats = b.End(), b.Stats()
	if d.overlay != nil && err == nil {
		d.overlay.Begin(camera)
		d.overlay.draw(d.stage.mode, stats)
		err = d.overlay.End()
	}
	if shot != nil {
		d.window.capture(shot)
	}
	d.window.swap()
	d.lastFrame = time.Since(start)
	if d.overlay != nil && !d.stage.loading {
		d.overlay.record(d.stage.mode, d.lastFrame)
	}
	return stats, err
}

// The keys but for the digits, by the names that a browser gives them.
const keyNext, keyMore, keyFewer = " ", "ArrowUp", "ArrowDown"

// press changes the options, so that they outlast a lost context.
func (o *options) press(key string) {
	modes := o.scene.modes()
	switch digit, _ := strconv.Atoi(key); {
	case digit >= 1 && digit <= len(modes):
		o.modes = []mode{modes[digit-1]}
	case key == keyNext:
		o.modes = []mode{modes[(slices.Index(modes, o.lastMode())+1)%len(modes)]}
	case key == keyMore:
		o.sprites = min(2*o.sprites, mostSprites)
	case key == keyFewer:
		o.sprites = max(o.sprites/2, 1)
	}
}

func (o *options) lastMode() mode { return o.modes[len(o.modes)-1] }

// interact draws until the user quits.
func (d *demo) interact() error {
	d.window.onKey(d.press)
	shown := 0 // sprites
	for start := time.Now(); !d.window.closed(); {
		if shown != d.sprites || d.stage.mode != d.lastMode() {
			if shown != d.sprites {
				d.overlay.forget()
			}
			shown = d.sprites
			if err := d.show(d.lastMode()); err != nil {
				return err
			}
			d.window.showChoice(d.stage.mode, shown)
		}
		if _, err := d.frame(time.Since(start), nil); err != nil {
			return err
		}
	}
	return nil
}
