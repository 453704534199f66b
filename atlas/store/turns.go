package store

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// turns shares a single thread between a game and decoding, which has it only
// for what is left of each Update's budget.
type turns struct {
	mu sync.Mutex
	// until is when the thread is the game's again.
	until time.Time
	// next is closed at the start of the next turn. It is nil while nobody waits.
	next chan struct{}
}

// lend lets decoding run until the deadline, or until it has to wait for
// something else. However early the deadline, what was paused takes one step.
func (t *turns) lend(deadline time.Time) {
	t.mu.Lock()
	t.until = deadline
	if t.next != nil {
		close(t.next)
		t.next = nil
	}
	t.mu.Unlock()
	runtime.Gosched()
}

// pause waits for the next turn, if this one is over.
func (t *turns) pause(ctx context.Context) error {
	t.mu.Lock()
	if time.Now().Before(t.until) {
		t.mu.Unlock()
		return ctx.Err()
	}
	if t.next == nil {
		t.next = make(chan struct{})
	}
	next := t.next
	t.mu.Unlock()
	select {
	case <-next:
	case <-ctx.Done():
	}
	return ctx.Err()
}
