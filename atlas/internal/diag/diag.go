// Package diag holds what a build has to tell its user, as data. The terminal,
// --json and the preview each show it in their own way, and none parses
// another's text.
package diag

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// A Diagnostic is a fault or a note, with its place as far as that is known.
// A *Diagnostic is also an error.
type Diagnostic struct {
	// File is a path as the user would type it, and Line counts from 1.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Key is the setting that it is about.
	Key string `json:"key,omitempty"`
	// Text gives the cause and the way out. It does not repeat the place.
	Text string `json:"text"`

	cause error
}

// Notef returns a diagnostic about a file, which may be "".
func Notef(file, format string, args ...any) Diagnostic {
	return Diagnostic{File: file, Text: fmt.Sprintf(format, args...)}
}

// Errorf is [fmt.Errorf] for a fault in a file.
func Errorf(file, format string, args ...any) error { return In(file, fmt.Errorf(format, args...)) }

// String returns the place and then the text.
func (d Diagnostic) String() string {
	var place strings.Builder
	if d.File != "" {
		place.WriteString(d.File + ": ")
	}
	if d.Line > 0 {
		fmt.Fprintf(&place, "line %d: ", d.Line)
	}
	return place.String() + d.Text
}

func (d *Diagnostic) Error() string { return d.String() }
func (d *Diagnostic) Unwrap() error { return d.cause }

// List returns each of the faults that [errors.Join] has joined in err.
func List(err error) (list []Diagnostic) {
	switch err := err.(type) { //nolint:errorlint // a wrapper's words would be lost with it
	case nil:
	case *Diagnostic:
		list = append(list, *err)
	case interface{ Unwrap() []error }:
		for _, part := range err.Unwrap() {
			list = append(list, List(part)...)
		}
	default:
		list = append(list, Diagnostic{Text: err.Error(), cause: err})
	}
	return list
}

// Edit returns err with each of its faults changed. It is nil if err is.
func Edit(err error, change func(*Diagnostic)) error {
	var edited []error
	for _, d := range List(err) {
		change(&d)
		edited = append(edited, &d)
	}
	return errors.Join(edited...)
}

// In places the faults that have no file yet. The system's errors lose their
// own mention of the path.
func In(file string, err error) error {
	return Edit(err, func(d *Diagnostic) {
		if d.File != "" {
			return
		}
		d.File = file
		if system, ok := d.cause.(*fs.PathError); ok { //nolint:errorlint // as in List
			d.Text = system.Err.Error()
		}
	})
}

// ForKey says which setting the faults are about.
func ForKey(key string, err error) error {
	return Edit(err, func(d *Diagnostic) { d.Key = key })
}

// Within starts the text of each fault with the name of what holds it.
func Within(holder string, err error) error {
	return Edit(err, func(d *Diagnostic) { d.Text = holder + ": " + d.Text })
}

// Advise ends the text of each fault with the way out.
func Advise(err error, advice string) error {
	return Edit(err, func(d *Diagnostic) { d.Text += "; " + advice })
}

// FirstAndRest returns "a", or "a and 2 more".
func FirstAndRest(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return fmt.Sprintf("%s and %d more", items[0], len(items)-1)
}

// Distinct returns err without the faults that repeat an earlier one.
func Distinct(err error) error {
	var kept []error
	seen := map[string]bool{}
	for _, d := range List(err) {
		if !seen[d.String()] {
			kept, seen[d.String()] = append(kept, &d), true
		}
	}
	return errors.Join(kept...)
}
