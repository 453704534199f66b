// Package safefile writes files aside and renames them into place, so that a
// reader never sees half of one and a failed write loses nothing.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

const tempPrefix, tempSuffix = ".atlaspack-", ".tmp"

// A Staged file is written in full but not yet in place.
type Staged struct{ temp, path string }

// Stage writes the parts, joined, to a hidden file beside path, making folders
// as needed. A file that it will replace passes on its permissions.
func Stage(path string, parts ...[]byte) (Staged, error) {
	return stage(path, false, writeParts(parts...))
}

// Sync waits until the disk has the file. For many files it is far quicker to
// stage them all first, and then to sync many at once.
func (s Staged) Sync() error {
	file, err := os.OpenFile(s.temp, os.O_WRONLY, 0)
	if err == nil {
		err = errors.Join(file.Sync(), file.Close())
	}
	if err != nil {
		return writeError(s.path, err)
	}
	return nil
}

// Commit renames the file into place.
func (s Staged) Commit() error {
	if err := robustio.Rename(s.temp, s.path); err != nil {
		s.Discard()
		return heldError(s.path, err)
	}
	return nil
}

// Discard removes the file unless it was committed.
func (s Staged) Discard() { _ = os.Remove(s.temp) }

// Write replaces the file at path and waits for the disk, which suits files
// that cannot be built again.
func Write(path string, data []byte) error { return Stream(path, writeParts(data)) }

// Stream is [Write] for what write gives. If that fails, nothing is replaced.
func Stream(path string, write func(io.Writer) error) error {
	staged, err := stage(path, true, write)
	if err != nil {
		return err
	}
	return staged.Commit()
}

func tempBeside(path string) string {
	return filepath.Join(filepath.Dir(path), tempPrefix+rand.Text()+tempSuffix)
}

// Sweep removes the temporary files that a killed writer left in a folder. No
// other may be at work there.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix) {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
}

func writeParts(parts ...[]byte) func(io.Writer) error {
	return func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 32<<10) // it passes large parts straight on
		for _, part := range parts {
			_, _ = buffered.Write(part) // Flush repeats the error
		}
		return buffered.Flush()
	}
}

func stage(path string, sync bool, write func(io.Writer) error) (Staged, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return Staged{}, writeError(path, err)
	}
	old, statErr := os.Stat(path)
	if statErr == nil && old.IsDir() {
		return Staged{}, diag.Errorf(path, "cannot write it, as a folder has that name; move that or choose another output")
	} else if errors.Is(statErr, syscall.ENAMETOOLONG) {
		return Staged{}, writeError(path, statErr) // now, and not halfway through a set of renames
	}
	s := Staged{tempBeside(path), path}
	file, err := os.OpenFile(s.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return Staged{}, writeError(path, err)
	}
	if statErr == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err = write(file); err == nil && sync {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		s.Discard()
		return Staged{}, writeError(path, err)
	}
	return s, nil
}

// writeError names the file that the user knows, not the staged one.
func writeError(path string, err error) error {
	if cause := new(fs.PathError); errors.As(err, &cause) {
		err = cause.Err
	} else if cause := new(os.LinkError); errors.As(err, &cause) {
		err = cause.Err
	}
	return diag.Errorf(path, "cannot write it: %w", err)
}

// heldError is for a file that cannot be renamed or replaced. It is nil if err is.
func heldError(path string, err error) error {
	if err == nil {
		return nil
	}
	return diag.Advise(writeError(path, err), "if another program holds it open, close that and try again")
}
