package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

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
	window  window
	size    image.Point // of the framebuffer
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
	if d.window, err = openWindow("drawcalls: " + o.scene.name); err != nil {
		return err
	}
	defer d.window.close()
	d.size = image.Pt(d.window.GetFramebufferSize())
	d.window.SetFramebufferSizeCallback(func(_ *glfw.Window, x, y int) { d.size = image.Pt(x, y) })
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
	if err, d.stage = d.stage.close(), nil; err != nil {
		return err
	}
	if d.stage, err = newStage(m, d.art); err != nil {
		return err
	}
	d.stage.size, d.stage.length = d.size, time.Duration(d.frames)*tick
	if d.draw, err = d.scene.setUp(d.stage, d.sprites); errors.Is(err, atlas.ErrNotFound) && d.atlas != "" {
		return fmt.Errorf("%s: the %s scene needs the sample sprites, so leave out --atlas: %w", d.atlas, d.scene.name, err)
	}
	return err
}

// frame shows the scene at time t, and fills in shot if there is one. The
// counts are the scene's alone, without the overlay.
func (d *demo) frame(t time.Duration, shot *image.RGBA) (stats batch.Stats, err error) {
	start, b, camera := time.Now(), d.stage, cameraFor(d.size)
	glfw.PollEvents()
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
		capture(shot)
	}
	d.window.SwapBuffers()
	d.lastFrame = time.Since(start)
	if d.overlay != nil && !d.stage.loading {
		d.overlay.record(d.stage.mode, d.lastFrame)
	}
	return stats, err
}

// interact draws until the user quits.
func (d *demo) interact() error {
	modes, current, stale := d.scene.modes(), d.modes[len(d.modes)-1], true
	d.window.SetKeyCallback(func(w *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		was, sprites := current, d.sprites
		switch digit := int(key - glfw.Key1); {
		case action != glfw.Press:
		case key == glfw.KeyEscape:
			w.SetShouldClose(true)
		case digit >= 0 && digit < len(modes):
			current = modes[digit]
		case key == glfw.KeySpace:
			current = modes[(slices.Index(modes, current)+1)%len(modes)]
		case key == glfw.KeyUp:
			d.sprites = min(2*d.sprites, mostSprites)
		case key == glfw.KeyDown:
			d.sprites = max(d.sprites/2, 1)
		}
		if d.sprites != sprites {
			d.overlay.forget()
		}
		stale = stale || current != was || d.sprites != sprites
	})
	for start := time.Now(); !d.window.ShouldClose(); {
		if stale {
			stale = false
			if err := d.show(current); err != nil {
				return err
			}
		}
		if _, err := d.frame(time.Since(start), nil); err != nil {
			return err
		}
	}
	return nil
}
