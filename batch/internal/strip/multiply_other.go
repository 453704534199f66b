//go:build !amd64 || purego

package strip

func multiply(pix []byte) { multiplyPortably(pix) }
