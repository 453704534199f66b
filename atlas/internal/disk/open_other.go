//go:build !windows

package disk

import "os"

func open(path string) (*os.File, error) { return os.Open(path) }
