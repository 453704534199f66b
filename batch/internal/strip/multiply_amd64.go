//go:build !purego

package strip

func multiply(pix []byte) {
	whole := len(pix) &^ 15
	multiplyFours(pix[:whole])
	multiplyPortably(pix[whole:])
}

// multiplyFours needs only SSE2, which every amd64 has.
//
//go:noescape
func multiplyFours(pix []byte)
