package editor

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/meta"
)

// mostBoxedFrames bounds the tables that one edit adds to one file.
const mostBoxedFrames = 500

// A boxEdit changes the box of this name on each sprite, or gives it one.
type boxEdit struct {
	Name string `json:"name"`
	// Twin picks one of several boxes that have the name.
	Twin int `json:"twin"`
	// Rect has nil for a number that stays.
	Rect   [4]*int `json:"rect"`
	Rename *string `json:"rename"`
	Remove bool    `json:"remove"`
}

// everyFrame is the number of no frame, so it has the boxes that name none.
const everyFrame = -1

func boxTable(i int) meta.Table { return meta.Table{Path: []string{"box"}, Index: i} }

func setBox(f *metaFile, key string, value json.RawMessage) error {
	e, err := decode[boxEdit](key, value)
	if e == nil {
		return cmp.Or(err, errors.New("an edit of a box must name it"))
	}
	if (meta.Table{}).Get(f.after.data, key) != "" {
		return errors.New("its boxes are written in one line; make each a [[box]] to edit them here")
	}
	var sprites []bareSprite
	for _, name := range f.chosen {
		s, err := f.sprite(name)
		if err != nil {
			return err
		}
		sprites = append(sprites, s)
	}
	if len(sprites) >= len(f.bare) && f.framesAreAlike() {
		return f.editBox(bareSprite{sprites[0].Sprite, everyFrame}, e)
	}
	if len(sprites) > mostBoxedFrames {
		return fmt.Errorf("boxes are edited on up to %d frames of a file at once; choose fewer", mostBoxedFrames)
	}
	for _, s := range sprites {
		if err := f.editBox(s, e); err != nil {
			return err
		}
	}
	return nil
}

// framesAreAlike reports whether one list of boxes serves all the image's sprites.
func (f *metaFile) framesAreAlike() bool {
	for _, s := range f.bare {
		if len(s.Boxes) > 0 && len(f.bare) > 1 {
			return false
		}
	}
	return !slices.ContainsFunc(f.own.Boxes, func(b meta.Box) bool { return b.Frame != nil })
}

func (f *metaFile) editBox(s bareSprite, e *boxEdit) error {
	boxes := meta.BoxesOf(f.boxesOf(s))
	at := e.find(boxes)
	if at < 0 {
		if e.Remove || slices.Contains(e.Rect[:], nil) {
			return nil // this frame lacks it
		}
		at, boxes = len(boxes), append(boxes, meta.Box{Name: e.Name, Rect: new([4]int)})
	}
	tables, err := f.tablesFor(s.frame, boxes)
	if err != nil {
		return err
	}
	table := boxTable(tables[at])
	switch {
	case e.Remove:
		if err := f.become(table.Remove(f.after.data)); err != nil || len(boxes) > 1 {
			return err
		}
		return f.checkRemoved(s)
	case e.Rename != nil:
		return f.become(table.Set(f.after.data, "name", *e.Rename))
	}
	rect := *boxes[at].Rect
	for i, n := range e.Rect {
		rect[i] = *cmp.Or(n, &rect[i])
	}
	return f.become(table.Set(f.after.data, "rect", rect))
}

// find returns the index of the box to change, or -1.
func (e *boxEdit) find(boxes []meta.Box) int {
	earlier := 0
	for i, box := range boxes {
		if box.Name != e.Name {
			continue
		}
		if earlier == e.Twin {
			return i
		}
		earlier++
	}
	return -1
}

// tablesFor returns the index of a [[box]] for each of a frame's boxes. It
// adds those that the frame lacks, as it does while it has its image's boxes or
// shares them with other frames.
func (f *metaFile) tablesFor(frame int, boxes []meta.Box) ([]int, error) {
	tables := slices.DeleteFunc(f.own.BoxesOn(frame), func(i int) bool { return frame != everyFrame && f.own.Boxes[i].Frame == nil })
	for _, box := range boxes[len(tables):] {
		if frame != everyFrame {
			box.Frame = &frame
		}
		tables = append(tables, len(f.own.Boxes))
		if err := f.become(boxTable(0).Add(f.after.data, box)); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// checkRemoved refuses to take a frame's last box if others would take its place.
func (f *metaFile) checkRemoved(s bareSprite) error {
	had, _ := meta.Parse(f.before.data) // it was read when the file was opened
	hadOwn := slices.ContainsFunc(had.BoxesOn(s.frame), func(i int) bool { return s.frame == everyFrame || had.Boxes[i].Frame != nil })
	switch {
	case hadOwn || len(f.boxesOf(s)) == 0:
		return nil
	case len(f.own.BoxesOn(s.frame)) > 0:
		return errors.New("that box is on every frame of the file; choose them all to remove it")
	}
	return errors.New("that box comes from the image itself; remove it where you drew it")
}
