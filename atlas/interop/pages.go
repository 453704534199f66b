package interop

import (
	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// PagesToKeep returns where the existing output has the sprites, if one of the
// formats' engines refers to a sprite by its page, as Unity does. That is for
// package pack's Options.KeepPages. Otherwise it returns nil.
func (o Output) PagesToKeep(formats []Format, sprites []*atlas.Sprite) *atlas.Atlas {
	for _, f := range formats {
		if f.writer.Layout != nil {
			return f.writer.Layout(emit.Output(o), sprites)
		}
	}
	return nil
}
