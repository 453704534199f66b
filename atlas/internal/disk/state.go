package disk

import "time"

// A State differs whenever its file's content does, once it has settled.
type State struct {
	Size int64
	// Modified and Changed are in nanoseconds. Programs can set the first back,
	// but the system then advances the second.
	Modified, Changed int64
	// Number tells the file from another that is renamed over it.
	Number uint64
}

// Settled reports whether any write after now would change the state. Within
// one tick of the file system's clock it might not.
func (s State) Settled(now time.Time) bool {
	last, tick := s.Changed, 30*time.Millisecond
	if last == 0 {
		last = s.Modified
	}
	if last%int64(time.Second) == 0 {
		tick = 2100 * time.Millisecond // FAT counts in steps of two seconds
	}
	return now.Sub(time.Unix(0, last)) > tick
}
