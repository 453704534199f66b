//go:build !amd64 || purego

package pngfilter

func (Filter) applyVector(_, _, _ []byte) int { return rgba }

func (Filter) undoVector(start int, _, _, _ []byte, _ int) int { return start }
