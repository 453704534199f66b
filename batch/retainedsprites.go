package batch

import (
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
	"github.com/atlaspack/atlaspack/batch/internal/spatial"
)

// retainedSprites are the sprites of a retained layer, each once. The first is
// the one that shapes have.
type retainedSprites struct {
	sprites []retainedSprite
	numbers map[*Sprite]queue.Word // by what was drawn
	unused  []queue.Word
	checked int   // table.changes when the handles were last looked at
	missing error // about the first that had no picture then
}

type retainedSprite struct {
	drawn   *Sprite
	handle  *Sprite // what shows in its place
	version int     // of handle, when it was last looked at
	uses    int
	// canvases are all that it has been shown with. The index has room for each.
	canvases []queue.Canvas
}

func (s *retainedSprites) holdSolid(t *table) {
	solid := t.owners[solidRow]
	s.sprites = []retainedSprite{{drawn: solid, uses: 1, canvases: []queue.Canvas{t.pictures[solidRow].Canvas}}}
	s.numbers, s.checked = map[*Sprite]queue.Word{solid: 0}, -1
}

// hold counts a use of a sprite, and returns its number.
func (s *retainedSprites) hold(sprite *Sprite) queue.Word {
	i, known := s.numbers[sprite]
	if !known {
		if last := len(s.unused) - 1; last >= 0 {
			i, s.unused = s.unused[last], s.unused[:last]
		} else {
			i, s.sprites = queue.Word(len(s.sprites)), append(s.sprites, retainedSprite{})
		}
		s.sprites[i] = retainedSprite{drawn: sprite, handle: sprite, version: sprite.version, canvases: append(s.sprites[i].canvases[:0], sprite.canvas())}
		s.numbers[sprite] = i
	}
	s.sprites[i].uses++
	return i
}

// letGo undoes a hold. The sprite's canvases last until the next hold.
func (r *Retained) letGo(i queue.Word) {
	sprite := &r.sprites[i]
	sprite.uses--
	if sprite.uses == 0 {
		delete(r.numbers, sprite.drawn)
		sprite.drawn, sprite.handle = nil, nil
		r.unused, r.checked = append(r.unused, i), -1
		r.version++ // no window may keep a row that is no longer followed
	}
}

// boundsOf returns the box that an item may lie in when it has sprite i.
func (s *retainedSprites) boundsOf(it queue.Item, i queue.Word) spatial.Box {
	box := spatial.Nothing
	for _, canvas := range s.sprites[i].canvases {
		box = box.Union(it.Bounds(canvas))
	}
	return box
}

// refresh follows the handles through substitutes, releases and reloads. Its
// error names one that has no picture.
func (r *Retained) refresh() error {
	if r.checked == r.batch.table.changes {
		return r.missing
	}
	r.checked, r.missing = r.batch.table.changes, nil
	var resized []int
	for i := range r.sprites {
		s := &r.sprites[i]
		if s.handle == nil {
			continue
		}
		if s.handle.texture == nil && r.missing == nil {
			r.missing = fmt.Errorf("sprite %q: %w", s.handle.name, s.handle.gone)
		}
		if s.version == s.handle.version {
			continue
		}
		s.version = s.handle.version
		r.version++
		if canvas := s.handle.canvas(); !slices.Contains(s.canvases, canvas) {
			s.canvases, resized = append(s.canvases, canvas), append(resized, i)
		}
	}
	if resized != nil {
		r.makeRoom(resized)
	}
	return r.missing
}

// makeRoom lets the index find the items of some sprites with their latest canvases.
func (r *Retained) makeRoom(resized []int) {
	latest := make([]*queue.Canvas, len(r.sprites))
	for _, i := range resized {
		canvases := r.sprites[i].canvases
		latest[i] = &canvases[len(canvases)-1]
	}
	for number, start := range r.starts {
		if canvas := latest[r.records[start].Word.Row()]; canvas != nil {
			r.index.Include(int32(number), r.item(int32(number)).Bounds(*canvas))
		}
	}
}
