package parse

import (
	"cmp"
	"fmt"
	"slices"
)

// notesOfAKind is how many notes of one wording are spelled out.
const notesOfAKind = 3

type note struct {
	format string
	texts  []string
	more   int
}

// Notef records where the reading was lenient.
func (r *Reader) Notef(format string, args ...any) {
	i := slices.IndexFunc(r.notes, func(n note) bool { return n.format == format })
	if i < 0 {
		i, r.notes = len(r.notes), append(r.notes, note{format: format})
	}
	if n := &r.notes[i]; len(n.texts) < notesOfAKind {
		n.texts = append(n.texts, fmt.Sprintf(format, args...))
	} else {
		n.more++
	}
}

// Notes returns what [Reader.Notef] recorded.
func (r *Reader) Notes() (notes []string) {
	for _, n := range r.notes {
		notes = append(notes, n.texts...)
		if n.more > 0 {
			notes[len(notes)-1] += fmt.Sprintf("; likewise %d more", n.more)
		}
	}
	return notes
}

// Try runs read, which reads one sprite, and returns the first flaw that it found.
func (r *Reader) Try(read func()) (flaw error) {
	r.flaw = &flaw
	read()
	r.flaw = nil
	return flaw
}

// Flawf reports a bad value. Inside [Reader.Try] that costs one sprite, and elsewhere the file.
func (r *Reader) Flawf(format string, args ...any) {
	if r.flaw == nil {
		r.Failf(format, args...)
	} else if *r.flaw == nil {
		*r.flaw = fmt.Errorf(format, args...)
	}
}

// LeaveOut notes a sprite that cannot be read.
func (r *Reader) LeaveOut(name string, flaw error) {
	r.Notef("sprite %s is left out: %v", Excerpt(name), flaw)
	if r.firstFlaw == nil {
		r.firstFlaw = fmt.Errorf("none of its sprites can be read; of %s, %w; export it again", Excerpt(name), flaw)
	}
}

// checkNotEmpty fails for an atlas with no sprites.
func (r *Reader) checkNotEmpty() error {
	if len(r.Sprites) > 0 {
		return nil
	}
	return cmp.Or(r.firstFlaw, errNoSprites)
}
