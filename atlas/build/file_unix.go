//go:build unix

package build

import (
	"io/fs"
	"os"
	"syscall"
)

// openFile spares os.Open's five system calls for polling, which a regular file has no use for.
func openFile(path string) (*os.File, error) {
	for {
		fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		}
		if err != syscall.EINTR {
			return nil, err
		}
	}
}

func changeTimeAndInode(info fs.FileInfo) (int64, uint64) {
	stat := info.Sys().(*syscall.Stat_t)
	return changeTime(stat), stat.Ino
}
