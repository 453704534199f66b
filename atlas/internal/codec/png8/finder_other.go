//go:build !amd64 || purego

package png8

type vectors struct{}

func newVectors([]candidate) vectors { return vectors{} }

func (f *finder) score(c color) int32 { return f.scorePortable(c) }
