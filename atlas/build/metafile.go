package build

import (
	"github.com/atlaspack/atlaspack/atlas/internal/editor"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// MetaFiles reads the marks of a build's sprites from their files as those are
// now, and applies an [Edit] to them.
type MetaFiles = editor.MetaFiles

// An Edit sets one Key in the meta files of some Sprites or Animations.
type Edit = editor.Edit

// A ProjectEditor reads and sets the keys of a project file, which need not exist yet.
type ProjectEditor = editor.Project

// A Change is what an edit did to files. Its Undo method takes it back.
type Change = editor.Change

// IsArt reports whether a file is named like an image that can be packed.
func IsArt(name string) bool { return source.KindOf(name) == source.Readable }
