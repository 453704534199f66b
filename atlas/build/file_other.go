//go:build !unix

package build

import (
	"io/fs"
	"os"
)

func openFile(path string) (*os.File, error) { return os.Open(path) }

func changeTimeAndInode(fs.FileInfo) (int64, uint64) { return 0, 0 }
