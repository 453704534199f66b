//go:build !unix && !windows

package disk

import (
	"os"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

func open(path string) (*os.File, error) { return os.Open(path) }

// StateOf returns the state of the file that path leads to.
func StateOf(path string) (State, error) {
	info, err := os.Stat(path)
	if err != nil {
		return State{}, diag.In(path, err)
	}
	return State{Size: info.Size(), Modified: info.ModTime().UnixNano()}, nil
}
