package batch

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// A Capture is what the profiler recorded, each list in order of starting.
// Times count from [Batch.StartProfile].
type Capture struct {
	Frames []FrameSample
	Scopes []ScopeSample
	Calls  []CallSample
}

// A FrameSample is the time from a Begin to its End.
type FrameSample struct {
	Number          int // from 0
	Start, CPU, GPU time.Duration
	Stats           Stats
}

// A ScopeSample is one run of a scope. Its figures include the scopes inside it.
type ScopeSample struct {
	Name string
	// Frame is the number of the frame that it started in, or else of the next.
	Frame      int
	Depth      int
	Start, CPU time.Duration
	// GPU is its share, by number of sprites, of the draw calls that hold them.
	GPU     time.Duration
	Sprites int
	// DrawCalls counts the calls that hold any of its sprites.
	DrawCalls int
}

// A CallSample is one draw call, timed on the GPU.
type CallSample struct {
	Frame int
	// Index is the call's place in its frame. The Break of call 0 is zero.
	Index int
	Break Break
	// Start is when the call was made; the GPU gets to it later.
	Start, GPU time.Duration
}

// A traceEvent is an event of the Trace Event Format. Its times are in microseconds.
type traceEvent struct {
	Name     string         `json:"name"`
	Phase    string         `json:"ph"`
	Process  int            `json:"pid"`
	Track    int            `json:"tid"`
	Time     float64        `json:"ts"`
	Duration float64        `json:"dur"`
	Args     map[string]any `json:"args"`
}

const (
	frameTrack = iota + 1
	scopeTrack
	gpuTrack
)

// WriteChromeTrace writes the capture as JSON for Perfetto or chrome://tracing.
func (c *Capture) WriteChromeTrace(w io.Writer) error {
	var events []traceEvent
	add := func(track int, name string, start, took time.Duration, args map[string]any) {
		events = append(events, traceEvent{name, "X", 1, track, microseconds(start), microseconds(took), args})
	}
	for i, name := range []string{"Frames", "CPU", "GPU"} {
		events = append(events, traceEvent{Name: "thread_name", Phase: "M", Process: 1, Track: frameTrack + i, Args: map[string]any{"name": name}})
	}
	for _, f := range c.Frames {
		breaks := map[string]int{}
		for cause, count := range f.Stats.Breaks {
			if count > 0 {
				breaks[Cause(cause).String()] = count
			}
		}
		add(frameTrack, "frame", f.Start, f.CPU, map[string]any{
			"frame": f.Number, "gpu_us": microseconds(f.GPU), "sprites": f.Stats.Sprites, "draw_calls": f.Stats.DrawCalls,
			"texture_binds": f.Stats.TextureBinds, "bytes_uploaded": f.Stats.BytesUploaded, "breaks": breaks,
		})
	}
	for _, s := range c.Scopes {
		add(scopeTrack, s.Name, s.Start, s.CPU, map[string]any{
			"frame": s.Frame, "gpu_us": microseconds(s.GPU), "sprites": s.Sprites, "draw_calls": s.DrawCalls,
		})
	}
	var idle time.Duration // the GPU starts a call only when it is done with the last
	for _, call := range c.Calls {
		name, args := "draw", map[string]any{"frame": call.Frame}
		if call.Index > 0 {
			name, args["before"], args["after"] = fmt.Sprintf("draw (%v)", call.Break.Cause), call.Break.Before, call.Break.After
		}
		start := max(call.Start, idle)
		add(gpuTrack, name, start, call.GPU, args)
		idle = start + call.GPU
	}
	return json.NewEncoder(w).Encode(map[string]any{"traceEvents": events})
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
