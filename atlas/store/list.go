package store

import (
	"io/fs"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// A Bundle is what the manifest says of one.
type Bundle struct {
	Name    string
	Depends []string
	// Shared marks one that the build made for sprites of several scenes.
	Shared     bool
	Persistent bool
	// Atlas is the file to give atlas.Load. It is empty for a scene whose
	// sprites are all in its dependencies.
	Atlas   string
	Sprites int
	// VideoMemory and FileBytes leave out its dependencies.
	VideoMemory, FileBytes int64
}

// List returns the bundles in fsys, dependencies first.
func List(fsys fs.FS) ([]Bundle, error) {
	m, err := manifest.Read(fsys)
	if err != nil {
		return nil, err
	}
	bundles := make([]Bundle, len(m.Bundles))
	for i, b := range m.Bundles {
		bundles[i] = describe(b)
	}
	return bundles, nil
}

func describe(b *manifest.Bundle) Bundle {
	out := Bundle{
		Name: b.Name, Depends: slices.Clone(b.Depends), Shared: b.Shared, Persistent: b.Persistent,
		Atlas: b.Atlas(), Sprites: len(b.Sprites), VideoMemory: b.VideoMemory,
	}
	for _, f := range b.Files {
		out.FileBytes += f.Size
	}
	return out
}

// A Resident is a bundle that is loaded or on its way.
type Resident struct {
	Bundle
	Ready bool
	// Holders has the [Hold.String] of each hold that needs the bundle, so its
	// length is the reference count. At zero, the next Update frees the bundle.
	Holders []string
}

// Resident lists what is loaded or on its way, dependencies first.
func (st *Store[S]) Resident() []Resident {
	st.mu.Lock()
	defer st.mu.Unlock()
	holders := map[*manifest.Bundle][]string{}
	for h, c := range st.current.claims {
		name := h.String()
		for _, b := range c.bundles {
			holders[b] = append(holders[b], name)
		}
	}
	var list []Resident
	for _, b := range st.current.Bundles {
		e := st.entries[b.Atlas()]
		if ready := e != nil && e.ready; ready || holders[b] != nil {
			slices.Sort(holders[b])
			list = append(list, Resident{describe(b), ready || b.Atlas() == "", holders[b]})
		}
	}
	return list
}
