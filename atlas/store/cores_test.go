package store

import (
	"context"
	"errors"
	"testing"
)

func TestTheGamesCoreIsUsedOnlyWhileItIsOffered(t *testing.T) {
	c := newCores(2)
	_ = c.run(t.Context(), func() error {
		ended, cancel := context.WithCancel(t.Context())
		go cancel()
		if err := c.run(ended, func() error { return nil }); !errors.Is(err, context.Canceled) {
			t.Errorf("with every other core taken, work ran: %v", err)
		}
		back, ran := make(chan struct{}, 1), false
		go func() { c.offered <- back }()
		if err := c.run(t.Context(), func() error { ran = len(back) == 0; return nil }); err != nil || !ran || len(back) != 1 {
			t.Errorf("on the offered core: %v; it ran %v, and came back %d times", err, ran, len(back))
		}
		return nil
	})
}
