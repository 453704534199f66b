package parallel

import (
	"runtime"
	"sync"
)

// A Pool lends large scratch values to one goroutine for each core at a time.
// So loops within loops, which start more goroutines than that, take no more
// memory than one loop would. The zero value is ready.
type Pool[Scratch any] struct {
	once  sync.Once
	turns chan struct{}
	idle  sync.Pool
}

// Get waits for a scratch value, which starts as zero and is otherwise as it
// was put. Its holder must not wait for another.
func (p *Pool[Scratch]) Get() *Scratch {
	p.once.Do(func() { p.turns = make(chan struct{}, runtime.GOMAXPROCS(0)) })
	p.turns <- struct{}{}
	if s, ok := p.idle.Get().(*Scratch); ok {
		return s
	}
	return new(Scratch)
}

// Put gives back what Get returned.
func (p *Pool[Scratch]) Put(s *Scratch) {
	p.idle.Put(s)
	<-p.turns
}
