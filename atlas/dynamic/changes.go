package dynamic

import "image"

// A Version is a moment in the life of one atlas. The zero Version is before
// its first, and so is right for a mirror that holds nothing yet.
type Version uint64

// journalLength is how many additions a mirror can fall behind before it has
// to take the whole page.
const journalLength = 1024

// A journal remembers the latest areas written.
type journal struct {
	now    Version
	oldest Version // that the areas can bring up to date
	areas  [journalLength]image.Rectangle
}

func (j *journal) record(area image.Rectangle) Version {
	j.areas[j.now%journalLength] = area
	j.now++
	if j.now-j.oldest > journalLength {
		j.oldest++
	}
	return j.now
}

func (j *journal) forget() {
	j.now++
	j.oldest = j.now
}

// Version returns the present version, which moves on whenever the page changes.
func (a *Atlas) Version() Version { return a.journal.now }

// AppendChanges appends the areas of [Atlas.Page] that differ from what they
// were at the given version. That is the whole page if it has grown since, or
// if the version is long past. Removing an image changes no pixel.
func (a *Atlas) AppendChanges(areas []image.Rectangle, since Version) []image.Rectangle {
	j := &a.journal
	if since < j.oldest || since > j.now {
		return append(areas, a.page.Rect)
	}
	for ; since < j.now; since++ {
		areas = append(areas, j.areas[since%journalLength])
	}
	return areas
}
