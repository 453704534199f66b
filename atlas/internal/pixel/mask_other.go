//go:build !amd64 || purego

package pixel

func maskVisible(row []byte, mask []uint64) { maskVisiblePortable(row, mask, 0) }
