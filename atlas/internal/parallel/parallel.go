// Package parallel spreads numbered jobs over every core.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For calls do for each i below n, until one fails or ctx ends. Each goroutine
// passes its own scratch value, which starts as zero.
func For[Scratch any](ctx context.Context, n int, do func(scratch *Scratch, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			var scratch Scratch
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := do(&scratch, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
