package main

import (
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A line is one row of a terminal.
type line struct {
	cells  []rune
	cursor int
}

func (l *line) Write(text []byte) (int, error) {
	for _, c := range string(text) {
		if c == '\r' {
			l.cursor = 0
			continue
		}
		if l.cursor == len(l.cells) {
			l.cells = append(l.cells, c)
		}
		l.cells[l.cursor] = c
		l.cursor++
	}
	return len(text), nil
}

func TestLongWorkAlwaysShowsItsStage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen line
		bar := startProgressBar(&screen, barDelay)
		shown := func() string {
			bar.mu.Lock() // the bar's timer writes under it
			defer bar.mu.Unlock()
			return strings.TrimSpace(string(screen.cells))
		}
		want := func(pattern string) {
			t.Helper()
			time.Sleep(barDelay)
			synctest.Wait()
			if got := shown(); !regexp.MustCompile(pattern).MatchString(got) {
				t.Errorf("the terminal shows %q, want %s", got, pattern)
			}
		}
		bar.update("Arranging", 0, 0)
		if shown() != "" {
			t.Error("a quick build flashes a bar")
		}
		want(`^Arranging\.\.\.$`)
		bar.update("Packing", 1, 2)
		want(`^Packing +50%`)
		bar.update("Packing", 2, 2)
		want(`^Packing 100%`)
		bar.update("Arranging", 0, 0)
		want(`^Arranging\.\.\.$`)
		bar.clear()
		want(`^$`)
	})
}
