package pngread

import "io/fs"

// A Pace runs work that decodes so many pixels, or refuses with an error. It
// lets a caller keep a core free, follow the progress and cancel. Calls may be
// concurrent.
type Pace func(pixels int, work func() error) error

// Run runs work through p, or at once if p is nil.
func (p Pace) Run(pixels int, work func() error) error {
	if p == nil {
		return work()
	}
	return p(pixels, work)
}

// A PacedFS is a file system whose atlases are loaded at its pace.
type PacedFS struct {
	fs.FS
	Pace Pace
}

// PaceOf returns the pace of a [PacedFS], and nil for any other.
func PaceOf(fsys fs.FS) Pace {
	paced, _ := fsys.(PacedFS)
	return paced.Pace
}
