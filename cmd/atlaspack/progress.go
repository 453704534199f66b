package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// barDelay keeps quick builds from flashing a bar.
const barDelay = 250 * time.Millisecond

const ellipsis = "..."

// A progressBar shows long work on a terminal, and nothing elsewhere.
type progressBar struct {
	terminal io.Writer
	delay    *time.Timer

	mu          sync.Mutex
	shown       bool
	stage       string
	done, total int
	bar         *progressbar.ProgressBar
}

func newProgressBar(w io.Writer) *progressBar {
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return startProgressBar(w, barDelay)
	}
	return new(progressBar)
}

// startProgressBar draws after the delay even if no step has ended by then.
func startProgressBar(terminal io.Writer, delay time.Duration) *progressBar {
	p := &progressBar{terminal: terminal, stage: "Looking for images"}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.delay = time.AfterFunc(delay, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.delay != nil {
			p.shown = true
			p.draw()
		}
	})
	return p
}

func (p *progressBar) update(stage string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if stage != p.stage || done < p.done {
		p.erase()
	}
	p.stage, p.done, p.total = stage, done, total
	if p.shown {
		p.draw()
	}
}

func (p *progressBar) draw() {
	if p.total == 0 {
		fmt.Fprint(p.terminal, "\r", p.stage, ellipsis)
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(p.total,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.stage),
			progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false))
	}
	_ = p.bar.Set(p.done)
}

func (p *progressBar) erase() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	} else if p.shown {
		fmt.Fprint(p.terminal, "\r", strings.Repeat(" ", len(p.stage+ellipsis)), "\r")
	}
}

// clear removes the bar for good.
func (p *progressBar) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.delay != nil {
		p.delay.Stop()
		p.erase()
		p.delay, p.shown = nil, false
	}
}
