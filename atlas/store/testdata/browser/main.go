//go:build js

// Command browser loads the bundle "all" from each folder that it is given, in a
// browser and during frames, and prints a line of JSON for each.
package main

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"os"
	"syscall/js"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/store"
	"github.com/atlaspack/atlaspack/atlas/store/webfs"
	_ "github.com/atlaspack/atlaspack/atlas/texture/astc"
	_ "github.com/atlaspack/atlaspack/atlas/texture/bc7"
	_ "github.com/atlaspack/atlaspack/atlas/texture/webp"
)

const budget = 4 * time.Millisecond

type result struct {
	Error string
	// Sum is the checksum of the pages' pixels or blocks.
	Sum uint32
	// Steps is how often the decoding of the pages pauses.
	Steps int
	// Worst is the longest time from one frame to the next.
	Worst, Total time.Duration
}

// A sheet uploads nothing, so that only the store is timed.
type sheet struct{}

func (sheet) Step() (float64, error) { return 1, nil }
func (sheet) Release()               {}
func (sheet) Replace(sheet) error    { return nil }
func (sheet) Adopt(sheet)            {}

func main() {
	for _, url := range os.Args[1:] {
		var r result
		if err := r.load(url); err != nil {
			r.Error = err.Error()
		}
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			panic(err)
		}
	}
}

func (r *result) load(url string) error {
	var loaded *atlas.Atlas
	st, err := store.Open(webfs.New(url), func(_ string, a *atlas.Atlas) (sheet, error) {
		loaded = a
		return sheet{}, nil
	})
	if err != nil {
		return err
	}
	defer st.Close()
	hold, err := st.Acquire(context.Background(), "all")
	if err != nil {
		return err
	}
	start := time.Now()
	js.Global().Get("performance").Call("mark", "loading") // for a profile
	for done := false; !done; {
		frame := time.Now()
		if err := st.Update(budget); err != nil {
			return err
		}
		nextFrame()
		r.Worst = max(r.Worst, time.Since(frame))
		if done, err = hold.Done(); err != nil {
			return err
		}
	}
	r.Total = time.Since(start)
	js.Global().Get("performance").Call("mark", "loaded")
	for _, page := range loaded.Pages {
		if page.Blocks != nil {
			r.Sum = crc32.Update(r.Sum, crc32.IEEETable, page.Blocks.Levels[0])
		} else {
			r.Sum = crc32.Update(r.Sum, crc32.IEEETable, page.Image.Pix)
		}
	}
	return r.countSteps(url, st.Resident()[0].Atlas)
}

// countSteps loads an atlas again, and counts the pauses in work that reads pixels.
func (r *result) countSteps(url, name string) error {
	decoding := false
	_, err := atlas.Loader{
		Pace: func(pixels int, work func() error) error {
			decoding = pixels > 0
			defer func() { decoding = false }()
			return work()
		},
		Pause: func() error {
			if decoding {
				r.Steps++
			}
			return nil
		},
	}.Load(webfs.New(url), name)
	return err
}

func nextFrame() {
	due := make(chan struct{})
	callback := js.FuncOf(func(js.Value, []js.Value) any {
		close(due)
		return nil
	})
	defer callback.Release()
	js.Global().Call("requestAnimationFrame", callback)
	<-due
}
