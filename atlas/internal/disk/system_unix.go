//go:build unix

package disk

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

// open asks for a file that does not block. That means nothing for a plain
// file, but [os.Open] would spend four system calls on trying it and undoing it.
func open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0) }

// StateOf returns the state of the file that path leads to.
func StateOf(path string) (State, error) {
	var stat unix.Stat_t
	err := unix.Stat(path, &stat)
	for err == unix.EINTR {
		err = unix.Stat(path, &stat)
	}
	return State{stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), stat.Ino}, diag.In(path, err)
}
