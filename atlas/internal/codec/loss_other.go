//go:build !amd64 || purego

package codec

func measureVector(_, _ []byte) (loss Loss, done int) { return Loss{}, 0 }
