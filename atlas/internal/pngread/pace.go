package pngread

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
