package aseprite

import (
	"cmp"
	"image"
	"slices"
	"sort"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
)

// A Tag names the frames From to To, which exist. Names may repeat or be empty.
type Tag struct {
	Name      string
	From, To  int
	Direction atlas.Direction
	Repeat    int
}

// A Slice is a named area that may change from frame to frame.
type Slice struct {
	Name string
	keys []Key
}

// A Key is the state of a slice, in canvas coordinates.
type Key struct {
	// Bounds is empty while the slice is hidden.
	Bounds image.Rectangle
	// Centre is empty unless the slice is a nine-slice.
	Centre   image.Rectangle
	Pivot    image.Point
	HasPivot bool

	frame int
}

// At returns the key that holds in a frame.
func (s Slice) At(frame int) Key {
	next := sort.Search(len(s.keys), func(i int) bool { return s.keys[i].frame > frame })
	if next == 0 {
		return Key{}
	}
	return s.keys[next-1]
}

func (p *parser) readTags(r *binread.Reader) {
	count := r.U16()
	r.Skip(8)
	for ; count > 0 && !r.Short; count-- {
		// A tag may outlive the frames at its end.
		tag := Tag{From: r.U16(), To: min(r.U16(), p.frameCount-1), Direction: atlas.Direction(r.U8()), Repeat: r.U16()}
		if tag.Direction > atlas.PingPongReverse {
			tag.Direction = atlas.Forward
		}
		r.Skip(10)
		tag.Name = readString(r)
		if tag.From <= tag.To {
			p.Tags = append(p.Tags, tag)
		}
	}
}

func (p *parser) readSlice(r *binread.Reader) {
	const hasCentre, hasPivot = 1, 2
	count, flags := r.U32(), r.U32()
	r.Skip(4)
	slice := Slice{Name: readString(r)}
	for ; count > 0 && !r.Short; count-- {
		key := Key{frame: r.U32(), Bounds: readRect(r), HasPivot: flags&hasPivot != 0}
		if flags&hasCentre != 0 {
			key.Centre = readRect(r).Add(key.Bounds.Min)
		}
		if key.HasPivot {
			key.Pivot = r.Point32().Add(key.Bounds.Min)
		}
		slice.keys = append(slice.keys, key)
	}
	slices.SortStableFunc(slice.keys, func(a, b Key) int { return cmp.Compare(a.frame, b.frame) })
	p.Slices = append(p.Slices, slice)
}

func readRect(r *binread.Reader) image.Rectangle {
	corner := r.Point32()
	return image.Rectangle{corner, corner.Add(r.Point32())}
}

func readString(r *binread.Reader) string {
	return strings.ToValidUTF8(string(r.Bytes(r.U16())), "\ufffd")
}
