package batch_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

func ownScopes(name string) bool { return !strings.HasPrefix(name, "batch.") }

func outline(c *batch.Capture) (lines []string) {
	for _, s := range c.Scopes {
		lines = append(lines, fmt.Sprintf("%s%s %d/%d", strings.Repeat(" ", s.Depth), s.Name, s.Sprites, s.DrawCalls))
	}
	return lines
}

func TestScopesCountSpritesCallsAndTime(t *testing.T) {
	b := newBatch(t, nil)
	sprite := swatch(b, "red", red)
	some := func(n int) func() { return inRow(b, slices.Repeat([]*batch.Sprite{sprite}, n)...) }
	b.StartProfile(&batch.ProfileOptions{Filter: func(name string) bool { return ownScopes(name) && name != "hidden" }})
	b.Scope("game", func() {
		render(t, b, func() {
			b.SetLayer(1)
			b.Scope("ui", some(1))
			b.SetLayer(0)
			b.Scope("world", func() {
				b.Scope("tiles", some(3))
				b.Scope("idle", func() { time.Sleep(time.Millisecond) })
				b.Flush()
				b.Scope("hidden", some(2))
			})
		})
	})
	wantCalls(t, b, batch.CauseFlush)
	c := b.StopProfile()
	if got, want := outline(c), []string{"game 6/2", " ui 1/1", " world 5/2", "  tiles 3/1", "  idle 0/0"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	game, ui, world, idle := c.Scopes[0], c.Scopes[1], c.Scopes[2], c.Scopes[4]
	if idle.CPU < time.Millisecond || world.CPU < idle.CPU || idle.GPU != 0 || ui.GPU != c.Calls[0].GPU/4 || game.GPU != ui.GPU+world.GPU {
		t.Errorf("%+v\n%+v", c.Scopes, c.Calls)
	}
	if frame := c.Frames[0]; frame.GPU <= 0 && gl.Built == gl.Desktop || frame.GPU != c.Calls[0].GPU+c.Calls[1].GPU || frame.Stats != b.Stats() {
		t.Errorf("%+v\n%+v", frame, c.Calls)
	}
}

func TestScopesStayBalanced(t *testing.T) {
	b := newBatch(t, nil)
	options := &batch.ProfileOptions{Filter: ownScopes}
	b.Scope("unrecorded", func() { b.StartProfile(options) })
	func() {
		defer func() { _ = recover() }()
		b.Scope("outer", func() { b.Scope("inner", func() { panic("early") }) })
	}()
	var c *batch.Capture
	b.Scope("last", func() { c = b.StopProfile(); b.StartProfile(options) })
	if got, want := outline(c), []string{"outer 0/0", " inner 0/0", "last 0/0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	var nest func(int)
	nest = func(depth int) {
		if depth > 0 {
			b.Scope(strings.Repeat("deep", depth), func() { nest(depth - 1) })
		}
	}
	nest(2000) // past the driver's limits, which would be a GL error
}

func TestACaptureKeepsTheLatestAndExportsATrace(t *testing.T) {
	b := newBatch(t, nil)
	sprite := swatch(b, `"quoted"`, red)
	b.StartProfile(&batch.ProfileOptions{Limit: 20})
	for range 30 {
		render(t, b, func() {
			b.Scope("</script>", inRow(b, sprite))
			b.Flush()
			inRow(b, sprite)()
		})
	}
	c := b.StopProfile()
	if len(c.Frames) != 20 || c.Frames[19].Number != 29 || len(c.Calls) != 20 || len(c.Scopes) != 20 {
		t.Fatalf("%+v", c)
	}
	var out bytes.Buffer
	var trace struct {
		TraceEvents []struct {
			Name, Ph string
			Ts, Dur  float64
		}
	}
	check(c.WriteChromeTrace(&out))
	check(json.Unmarshal(out.Bytes(), &trace))
	seen := map[string]bool{}
	for _, event := range trace.TraceEvents {
		seen[event.Name] = event.Ph == "X" && event.Ts > 0 && event.Dur >= 0
	}
	for _, name := range []string{"frame", "</script>", "batch.End", "batch.Flush", "batch.sort", "draw", "draw (flush)"} {
		if !seen[name] {
			t.Errorf("no event %q in %s", name, out.Bytes())
		}
	}
}
