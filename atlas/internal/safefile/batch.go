package safefile

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"
)

// A Batch is a series of changes to files that can be taken back together. It
// must end with [Batch.Keep] or [Batch.Undo]. Its zero value is ready.
type Batch struct {
	// undo holds the rename or removal that reverses each change.
	undo []func() error
	// aside holds what was replaced or removed, under temporary names.
	aside []string
}

// Replace puts a staged file in place. There is a whole file under its name at
// every moment, if there was one before.
func (b *Batch) Replace(s Staged) error {
	old, err := b.copyAside(s.path)
	if err != nil {
		s.Discard()
		return err
	}
	if err := s.Commit(); err != nil {
		return err
	}
	b.undo = append(b.undo, func() error {
		if old == "" {
			return os.Remove(s.path)
		}
		return robustio.Rename(old, s.path)
	})
	return nil
}

// copyAside gives a file a second name, which it returns, or "" if there is no file.
func (b *Batch) copyAside(path string) (string, error) {
	old := tempBeside(path)
	err := os.Link(path, old)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // some file systems have no links
		var data []byte
		if data, err = os.ReadFile(path); err == nil {
			err = os.WriteFile(old, data, 0o666)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	b.aside = append(b.aside, old)
	return old, heldError(path, err)
}

// Remove removes a file, if it is there.
func (b *Batch) Remove(path string) error {
	old := tempBeside(path)
	b.aside = append(b.aside, old)
	if err := b.rename(path, old); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Respell changes the letter case of the name of a file or folder. It goes by
// way of another name, since some systems take such a rename for none.
func (b *Batch) Respell(from, to string) error {
	between := tempBeside(from)
	if err := b.rename(from, between); err != nil {
		return err
	}
	return b.rename(between, to)
}

func (b *Batch) rename(from, to string) error {
	if err := robustio.Rename(from, to); err != nil {
		return heldError(from, err)
	}
	b.undo = append(b.undo, func() error { return robustio.Rename(to, from) })
	return nil
}

// Keep makes the changes final.
func (b *Batch) Keep() {
	for _, path := range b.aside {
		_ = os.Remove(path) // the next [Sweep] tries again
	}
	*b = Batch{}
}

// Undo reverses the changes, the last first.
func (b *Batch) Undo() error {
	var problems []error
	for _, undo := range slices.Backward(b.undo) {
		problems = append(problems, undo())
	}
	b.Keep()
	return errors.Join(problems...)
}
