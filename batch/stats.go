package batch

import (
	"fmt"
	"strings"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// A Cause is why a draw call could not be part of the one before.
type Cause uint8

// The causes. Where several apply, a break has only one.
const (
	CauseMaterial = Cause(queue.CauseMaterial) // another material, or new values in the same one
	CauseBlend    = Cause(queue.CauseBlend)    // a material with another blend mode
	CauseClip     = Cause(queue.CauseClip)     // never occurs, since a call holds any number of clips
	CauseTarget   = Cause(queue.CauseTarget)   // SetTarget
	CauseTextures = Cause(queue.CauseTextures) // every texture slot was taken
	CauseFlush    = Cause(queue.CauseFlush)    // Flush or Clear
	CauseRetained = Cause(queue.CauseRetained) // a retained layer, before or after
	CauseCameras  = Cause(queue.CauseCameras)  // more than 32 cameras

	// NumCauses is the number of causes.
	NumCauses = Cause(queue.NumCauses)
)

var causes = [NumCauses]struct{ name, meaning, advice string }{
	CauseMaterial: {"material", "the material or one of its values changed", "share one material, vary sprites by tint or SetData, and group its users on a layer"},
	CauseBlend:    {"blend", "the blend mode changed", "group what multiplies or screens on a layer"},
	CauseClip:     {"clip", "the clip rectangle changed", ""},
	CauseTarget:   {"target", "the target changed", "finish each target before the next"},
	CauseTextures: {"textures", "the texture slots were full", "pack loose textures into an atlas, or add them to a Dynamic"},
	CauseFlush:    {"flush", "Flush or Clear was called", "flush only before drawing with GL of your own"},
	CauseRetained: {"retained", "a retained layer has a call of its own", "retain neighbouring layers as one"},
	CauseCameras:  {"cameras", "the camera slots were full", "place things with an Op, not with a camera each"},
}

func (c Cause) String() string {
	if c >= NumCauses {
		return fmt.Sprintf("Cause(%d)", uint8(c))
	}
	return causes[c].name
}

// Stats are the counts of one frame.
type Stats struct {
	DrawCalls int
	// Sprites counts quads: a glyph is one, and a nine-slice up to nine.
	Sprites int
	// TextureBinds counts the binds of sheets and textures for drawing.
	TextureBinds int
	// BytesUploaded is all that was sent to GL since the frame before ended.
	BytesUploaded int
	// Breaks counts the draw calls after the first, indexed by [Cause].
	Breaks [NumCauses]int
}

// A Break is the start of a draw call after the frame's first.
type Break struct {
	Cause Cause
	// Before and After name the sprites on either side.
	Before, After string
}

// report keeps the counts of the frame being drawn and of the last one.
type report struct {
	current, last      Stats
	breaks, lastBreaks []Break
	next               Cause  // of the first call of the next flush
	lastSprite         string // of the last call
	earlierSprites     int
}

func (r *report) begin() {
	r.earlierSprites += r.current.Sprites
	r.current, r.breaks = Stats{}, r.breaks[:0]
}

// add counts a draw call, given the names of its first and last sprite.
func (r *report) add(cause Cause, first, last string) CallSample {
	call := CallSample{Index: r.current.DrawCalls}
	if call.Index > 0 {
		call.Break = Break{cause, r.lastSprite, first}
		r.current.Breaks[cause]++
		r.breaks = append(r.breaks, call.Break)
	}
	r.current.DrawCalls++
	r.lastSprite = last
	return call
}

func (r *report) end(device *gpu.Device) {
	r.current.TextureBinds, r.current.BytesUploaded = device.Binds, device.Bytes
	device.Binds, device.Bytes = 0, 0
	r.last, r.lastBreaks = r.current, append(r.lastBreaks[:0], r.breaks...)
}

// Stats returns the counts of the last frame that ended.
func (b *Batch) Stats() Stats { return b.report.last }

// Breaks returns the breaks of the last frame that ended, in drawing order.
// The next [Batch.End] overwrites them.
func (b *Batch) Breaks() []Break { return b.report.lastBreaks }

// Report explains the draw calls of the last frame that ended, in words.
func (b *Batch) Report() string {
	const examples = 3
	stats := b.Stats()
	var out strings.Builder
	fmt.Fprintf(&out, "%s for %s (%s, %s uploaded)\n", counted(stats.DrawCalls, "draw call"), counted(stats.Sprites, "sprite"),
		counted(stats.TextureBinds, "texture bind"), counted(stats.BytesUploaded, "byte"))
	for cause, count := range stats.Breaks {
		if count == 0 {
			continue
		}
		fmt.Fprintf(&out, "%s because %s:\n", counted(count, "break"), causes[cause].meaning)
		shown := 0
		for i, at := range b.Breaks() {
			if at.Cause == Cause(cause) && shown < examples {
				fmt.Fprintf(&out, "  call %d, between %q and %q\n", i+2, at.Before, at.After)
				shown++
			}
		}
		if count > shown {
			fmt.Fprintf(&out, "  and %d more\n", count-shown)
		}
		fmt.Fprintf(&out, "  hint: %s\n", causes[cause].advice)
	}
	return out.String()
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
