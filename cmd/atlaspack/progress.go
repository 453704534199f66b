package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// barDelay keeps quick builds from flashing a bar.
const barDelay = 250 * time.Millisecond

// A progressBar shows long work on a terminal, and nothing elsewhere.
type progressBar struct {
	terminal *os.File
	start    time.Time
	stage    string
	bar      *progressbar.ProgressBar
}

func newProgressBar(w io.Writer) *progressBar {
	p := &progressBar{start: time.Now()}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		p.terminal = f
	}
	return p
}

func (p *progressBar) update(stage string, done, total int) {
	if p.terminal == nil || time.Since(p.start) < barDelay {
		return
	}
	if p.bar == nil || stage != p.stage || done == 1 {
		p.clear()
		p.stage, p.bar = stage, progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(stage),
			progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done)
}

func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
