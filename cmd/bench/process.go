package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// An outcome is what one process printed and cost.
type outcome struct {
	stdout    []byte
	seconds   float64
	peakBytes int64
}

// execute runs a command to its end. When ctx ends first, it kills the command
// with all its children, and returns the context's error.
func execute(ctx context.Context, dir string, env []string, command ...string) (outcome, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return outcome{}, fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), cmp.Or(ctx.Err(), err), bytes.TrimSpace(stderr.Bytes()))
	}
	return outcome{stdout.Bytes(), time.Since(start).Seconds(), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10}, nil
}

// measure is execute under the time-out.
func (b *bench) measure(ctx context.Context, env []string, command ...string) (outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, b.timeout)
	defer cancel()
	return execute(ctx, b.work, env, command...)
}

// median returns the run whose key is in the middle.
func median[T any](runs []T, key func(T) float64) T {
	slices.SortFunc(runs, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
	return runs[len(runs)/2]
}
