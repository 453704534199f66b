package build

import (
	"sync"
)

func (j *Job) report(stage string, done, total int) {
	if j.Progress != nil {
		j.Progress(stage, done, total)
	}
}

// counter returns a function to call, from any goroutine, as each step of a
// stage ends. The stage may then run again.
func (j *Job) counter(stage string) func(total int) {
	var mu sync.Mutex
	done := 0
	return func(total int) {
		mu.Lock()
		defer mu.Unlock()
		done = done%total + 1
		j.report(stage, done, total)
	}
}

// shares is [Job.counter] for a stage of so many equal shares, each with its
// own number of steps. Each call of its result gives the counter of one share.
func (j *Job) shares(stage string, n int) func() func(total int) {
	const perShare = 100
	var mu sync.Mutex
	done := 0
	return func() func(int) {
		steps := 0
		return func(total int) {
			mu.Lock()
			defer mu.Unlock()
			steps++
			done += steps*perShare/total - (steps-1)*perShare/total
			j.report(stage, done, n*perShare)
		}
	}
}
