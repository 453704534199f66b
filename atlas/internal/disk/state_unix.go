//go:build unix

package disk

import (
	"golang.org/x/sys/unix"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

// StateOf returns the state of the file that path leads to.
func StateOf(path string) (State, error) {
	var stat unix.Stat_t
	err := unix.Stat(path, &stat)
	for err == unix.EINTR {
		err = unix.Stat(path, &stat)
	}
	return State{stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), stat.Ino}, diag.In(path, err)
}
