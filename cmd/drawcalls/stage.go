package main

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch"
)

// A mode is a way to get a scene to GL.
type mode string

const (
	naiveMode    mode = "naive"
	texturesMode mode = "textures"
	atlasMode    mode = "atlas"
)

var allModes = []mode{naiveMode, texturesMode, atlasMode}

// A stage is what a scene draws with in one mode. Its lookups keep their first
// error in err, so that a scene can check once after many.
type stage struct {
	*batch.Batch
	mode  mode
	atlas *atlas.Atlas
	art   library
	size  image.Point // of the framebuffer
	err   error

	cleanups []func()

	// length is the scene's time over all the frames, if they are counted.
	length time.Duration
	// update, if a scene sets it, runs before each frame's Begin.
	update func(now, lastFrame time.Duration) error
	// loading says that the last frame was a loading screen, which is not counted.
	loading     bool
	worstFrames worstFrames
}

// A library finds art in video memory by name.
type library interface {
	sprite(name string) (*batch.Sprite, error)
	clip(name string) (clip, error)
}

// A clip is an animation, or a still picture in the guise of one.
type clip interface {
	At(time.Duration) *batch.Sprite
}

type still struct{ *batch.Sprite }

func (s still) At(time.Duration) *batch.Sprite { return s.Sprite }

// newStage takes a nil atlas for a scene that brings its own art.
func newStage(m mode, a *atlas.Atlas) (*stage, error) {
	var options batch.Options
	if m != atlasMode {
		options.TextureSlots = 1 // as in most batchers: each change of texture is a call
	}
	b, err := batch.New(&options)
	if err != nil {
		return nil, err
	}
	s := &stage{Batch: b, mode: m, atlas: a}
	if m != atlasMode {
		s.art = &looseTextures{s, map[string]*batch.Sprite{}}
	} else if a != nil {
		if err := s.upload(a); err != nil {
			return nil, errors.Join(err, b.Close())
		}
	}
	return s, nil
}

// upload makes an atlas the stage's art.
func (s *stage) upload(a *atlas.Atlas) error {
	sheet, err := s.Upload(a)
	if err != nil {
		return err
	}
	s.onRelease(sheet.Release)
	s.art = oneSheet{sheet}
	return nil
}

func (s *stage) onRelease(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

// close reports whatever the scene forgot to release. A nil stage has nothing.
func (s *stage) close() error {
	if s == nil {
		return nil
	}
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	return s.Close()
}

func (s *stage) sprite(name string) *batch.Sprite {
	sprite, err := s.art.sprite(name)
	s.err = cmp.Or(s.err, err)
	return sprite
}

func (s *stage) clip(name string) clip {
	c, err := s.art.clip(name)
	s.err = cmp.Or(s.err, err)
	return c
}

func (s *stage) draw(sprite *batch.Sprite, op batch.Op) {
	s.Draw(sprite, op)
	s.drawn()
}

// drawn follows each thing that a scene draws. It is all that makes a mode naive.
func (s *stage) drawn() {
	if s.mode == naiveMode {
		s.Flush()
	}
}

type oneSheet struct{ *batch.Sheet }

func (s oneSheet) sprite(name string) (*batch.Sprite, error) { return s.Sprite(name) }
func (s oneSheet) clip(name string) (clip, error)            { return s.Animation(name) }

// looseTextures undoes the packing: each image gets a texture of its own.
type looseTextures struct {
	stage   *stage
	sprites map[string]*batch.Sprite
}

func (l *looseTextures) sprite(name string) (*batch.Sprite, error) {
	if sprite := l.sprites[name]; sprite != nil {
		return sprite, nil
	}
	a := l.stage.atlas
	packed, err := a.Sprite(name)
	if err != nil {
		return nil, err
	}
	canvas, err := a.Extract(packed)
	if err != nil {
		return nil, err
	}
	// An atlas of one, unlike a plain texture, keeps pivot, borders and scale.
	loose := *packed
	loose.Page, loose.Rect, loose.Offset, loose.Rotation, loose.Parts = 0, packed.Kept(), packed.Kept().Min, atlas.Upright, nil
	sheet, err := l.stage.Upload(&atlas.Atlas{
		Scale: a.Scale, Gutter: a.Gutter, MipLevels: a.MipLevels,
		Pages:   []atlas.Page{{Size: packed.Size, Picture: atlas.Picture{Image: canvas}}},
		Sprites: []atlas.Sprite{loose},
	})
	if err != nil {
		return nil, err
	}
	l.stage.onRelease(sheet.Release)
	l.sprites[name], err = sheet.Sprite(name)
	return l.sprites[name], err
}

func (l *looseTextures) clip(name string) (clip, error) {
	timing, err := l.stage.atlas.Animation(name)
	if err != nil {
		return nil, err
	}
	c := looseClip{timing, make([]*batch.Sprite, len(timing.Frames))}
	for i, frame := range timing.Frames {
		if c.frames[i], err = l.sprite(frame.Sprite); err != nil {
			return nil, err
		}
	}
	return c, nil
}

type looseClip struct {
	timing *atlas.Animation
	frames []*batch.Sprite
}

func (c looseClip) At(t time.Duration) *batch.Sprite {
	frame, _ := c.timing.FrameAt(t)
	return c.frames[frame]
}
