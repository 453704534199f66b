package store

import "context"

// cores keeps decoding off one core, which is the game's, except while the game
// is only waiting for it.
type cores struct {
	// taken has an element for each of the others that is in use.
	taken chan struct{}
	// A game offers its own core by sending the channel on which it is to come back.
	offered chan chan<- struct{}
}

func newCores(all int) cores {
	return cores{make(chan struct{}, max(all-1, 1)), make(chan chan<- struct{})}
}

// run waits for a core, and does the work on it.
func (c cores) run(ctx context.Context, work func() error) error {
	select {
	case c.taken <- struct{}{}:
		defer func() { <-c.taken }()
	case back := <-c.offered:
		defer func() { back <- struct{}{} }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return work()
}
