// Package stamp marks an image file as a page that atlaspack wrote, and finds
// the mark again. A container of blocks carries a stamp's text itself.
package stamp

import "strings"

// HeadBytes is how much of the start of a page's file is sure to hold its stamp.
const HeadBytes = 1024

// A Stamp is the mark on a page.
type Stamp struct {
	// Sum identifies the pixels, and is repeated in the metadata.
	Sum string
	// Suffix is what the file's name adds to the atlas's name, such as
	// "-1.png". It tells page 1 of "game" from page 0 of "game-1".
	Suffix string
}

// String returns the stamp as files hold it.
func (s Stamp) String() string { return s.Sum + "\x00" + s.Suffix }

// Parse is the reverse of [Stamp.String].
func Parse(text string) Stamp {
	sum, suffix, _ := strings.Cut(text, "\x00")
	return Stamp{sum, suffix}
}
