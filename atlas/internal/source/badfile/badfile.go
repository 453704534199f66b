// Package badfile words the errors that the readers of every image format share.
// Each says what is wrong and what to do, and leaves naming the file to the caller.
package badfile

import (
	"errors"
	"fmt"
)

// ErrShort is the error for a file that ends early.
var ErrShort = errors.New("the file is cut short; save or copy it again")

// ErrAllHidden is the error for a file that is split into layers and shows none.
var ErrAllHidden = errors.New("all of its layers are hidden; show one, or exclude the file")

// Damaged returns the error for a file that breaks the rules of its format.
func Damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged (%s); save or copy it again", fmt.Sprintf(format, args...))
}

// Unsupported returns the error for a valid file that cannot be read.
func Unsupported(format string, args ...any) error {
	return fmt.Errorf("it uses %s, which atlaspack cannot read; export it as PNG", fmt.Sprintf(format, args...))
}
