package batch

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
	"github.com/atlaspack/atlaspack/batch/internal/strip"
)

// Errors to test for with [errors.Is].
var (
	// ErrNoContext says that no GL context is current on the calling thread.
	ErrNoContext = gl.ErrNoContext
	// ErrContextLost says that the browser has lost the batch's WebGL context.
	// The batch stays lost; make another once the context is restored.
	ErrContextLost = gl.ErrContextLost
	// ErrReleased is wrapped by the error for using what has been released,
	// removed or closed.
	ErrReleased = errors.New("released")
)

var errClosed = fmt.Errorf("the batch has been closed and its resources %w", ErrReleased)

// Options are the settings of a [Batch].
type Options struct {
	// Filter is the first filter of every sheet, texture and font.
	Filter Filter
	// TextureSlots is how many sheets and textures one draw call may use, from
	// 1 to 8. Zero means 8.
	TextureSlots int

	// The rest are for drawing inside another renderer.

	// UseViewport draws in the viewport that is set when the batch flushes,
	// with the camera's size stretched over it. Otherwise the batch sets the
	// viewport to that size.
	UseViewport bool
	// UseDepthTest leaves the depth test as it is set when the batch flushes.
	// While it is on, clear pixels are not drawn, so they hide nothing.
	UseDepthTest bool
	// RestoreState puts back all the GL state that any method changes.
	RestoreState bool
}

// A Filter says how texels are sampled.
type Filter uint8

// The filters.
const (
	Linear  Filter = iota // smooth
	Nearest               // crisp, for pixel art
)

// A Batch collects what a frame draws and sends it to GL.
type Batch struct {
	queue   queue.Queue
	word    queue.Word   // the camera and flags of the next record
	extras  int          // records in the queue that do not count as sprites
	refused queue.Record // where Draw puts the pose of what it will not draw
	frame
	pending

	device    *gpu.Device // nil once closed
	plain     *gpu.Shader
	filter    Filter
	planner   queue.Planner
	byY       map[int32]bool
	assembler queue.Assembler
	contents  []content // of the planner's calls
	call      gpu.Call
	strip     strip.Strip

	table     table
	resources resources
	glyphs    glyphAtlas
	frames    int // begun so far
	report    report
	profile   *recorder
	idleQueue queue.Queue // swapped in by Retain
}

// frame is the state between Begin and End.
type frame struct {
	drawing, retaining bool
	err                error

	view     view
	aside    view     // the framebuffer's, while a target is set
	target   *Texture // nil for the caller's framebuffer
	material *Material
}

// A view is a surface and how it is being drawn on.
type view struct {
	size   image.Point
	camera Camera
	clips  []queue.Clip
}

// New returns a batch on the current context, which must be OpenGL 3.3 or
// later; ES 3.0 or later with -tags gles; or in a browser, the one that
// UseCanvas gave. The options may be nil.
func New(options *Options) (*Batch, error) {
	options = cmp.Or(options, &Options{})
	if options.TextureSlots < 0 || options.TextureSlots > queue.MaxSlots {
		return nil, fmt.Errorf("%d texture slots are outside 1 to %d", options.TextureSlots, queue.MaxSlots)
	}
	device, err := gpu.Open(gpu.Host{Viewport: options.UseViewport, DepthTest: options.UseDepthTest, Restore: options.RestoreState})
	if err != nil {
		return nil, err
	}
	plain, err := device.NewShader("")
	if err != nil {
		device.Close()
		return nil, err
	}
	b := &Batch{device: device, plain: plain, filter: options.Filter, byY: map[int32]bool{}}
	b.planner.Slots = cmp.Or(options.TextureSlots, queue.MaxSlots)
	b.planner.Arrays = func(id int32) int { return b.resources.textures[id].arrays() }
	b.table.init(device.MaxSide)
	b.resources.init()
	return b, nil
}

// Begin starts a frame on the bound framebuffer, whose size is the camera's.
// It is on layer 0, with no material, clip, target, data, flash, depth or sort key.
func (b *Batch) Begin(camera Camera) {
	switch {
	case b.device == nil:
		return
	case b.retaining:
		b.fail(errors.New("a frame cannot Begin inside Retain"))
		return
	case b.drawing:
		b.fail(errors.New("the frame before had no End"))
	}
	b.discard()
	b.drawing, b.target, b.material = true, nil, nil
	b.view.size, b.view.clips = camera.size, b.view.clips[:0]
	b.frames++
	b.report.begin()
	*b.queue.Settings() = queue.Run{}
	b.profileBegin()
	b.SetCamera(camera)
}

func (b *Batch) updateWord() {
	b.word = queue.CameraWord(int(b.camera - b.queue.Settings().State.Camera))
	if b.material != nil {
		b.word |= queue.Shaded
	}
}

// Draw draws a sprite.
func (b *Batch) Draw(sprite *Sprite, op Op) {
	b.next(sprite, (*Batch).nextSlowly).Pose = op.pose
}

// next queues a record for sprite, complete but for its pose. The rare cases go
// through a parameter because the compiler counts such a call as cheap, and so
// inlines Draw, which saves a fifth of its time.
func (b *Batch) next(sprite *Sprite, slowly func(*Batch, *Sprite) *queue.Record) (record *queue.Record) {
	if sprite == nil || sprite.texture == nil || sprite.texture.usedBy != b || uint(b.queue.Len) >= uint(len(b.queue.Room)) {
		return slowly(b, sprite)
	}
	record = &b.queue.Room[b.queue.Len]
	b.queue.Len++
	record.Word = sprite.row | b.word
	return
}

func (b *Batch) nextSlowly(sprite *Sprite) *queue.Record {
	if !b.admit(sprite) {
		return &b.refused
	}
	record := &b.queue.Extend(1)[0]
	record.Word = sprite.row | b.word
	return record
}

// admit reports whether sprite can be drawn now, and notes its texture if so.
func (b *Batch) admit(sprite *Sprite) bool {
	if sprite != nil && sprite.texture != nil && sprite.texture.usedBy == b {
		return true
	}
	err := b.check(sprite)
	if err == nil {
		b.use(sprite.texture)
	} else {
		b.fail(err)
	}
	return err == nil
}

func (b *Batch) check(sprite *Sprite) error {
	if b.err != nil && (sprite == nil || sprite.texture == nil) {
		return b.err // no need to word another
	}
	err := b.checkPicture(sprite)
	switch {
	case err != nil:
		return err
	case !b.drawing:
		return fmt.Errorf("sprite %q was drawn outside Begin and End", sprite.name)
	case b.isTarget(sprite.texture) && !b.retaining:
		return fmt.Errorf("target %q cannot be drawn on itself; call SetTarget first", sprite.name)
	}
	return nil
}

// checkPicture reports a sprite that has no picture in this batch.
func (b *Batch) checkPicture(sprite *Sprite) error {
	switch {
	case sprite == nil || sprite.texture == nil && sprite.gone == nil:
		return errors.New("a nil or zero Sprite was drawn; check the error of its lookup")
	case sprite.texture == nil:
		return fmt.Errorf("sprite %q: %w", sprite.name, sprite.gone)
	case sprite.texture.batch != b:
		return fmt.Errorf("sprite %q belongs to another batch", sprite.name)
	}
	return nil
}

// inFrame reports whether the named method may draw now.
func (b *Batch) inFrame(method string) bool {
	if !b.drawing {
		b.fail(errors.New(method + " was called outside Begin and End"))
	}
	return b.drawing
}

// inLiveFrame is inFrame for what a retained layer cannot hold.
func (b *Batch) inLiveFrame(method string) bool {
	if b.retaining {
		b.fail(errors.New(method + " cannot be retained; call it when the layer is drawn"))
		return false
	}
	return b.inFrame(method)
}

func (b *Batch) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Flush draws what has been submitted, so that the caller's own GL can draw
// over it. Sorting does not reach across a flush.
func (b *Batch) Flush() {
	if b.inLiveFrame("Flush") {
		defer b.sample("batch.Flush").end()
		b.flush(CauseFlush)
	}
}

// End draws the frame, and returns the first error since the last End.
// Whatever was not at fault is drawn all the same.
func (b *Batch) End() error {
	if b.device == nil {
		return errClosed
	}
	if b.inLiveFrame("End") {
		span := b.sample("batch.End")
		b.checkClipsPopped()
		b.flush(CauseFlush)
		b.drawing, b.target, b.material = false, nil, nil
		b.report.end(b.device)
		span.end()
		b.profileEnd()
	}
	err := cmp.Or(b.device.Err(), b.err)
	if !b.retaining {
		b.err = nil
	}
	return err
}
