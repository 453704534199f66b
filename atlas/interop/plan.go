package interop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/tpjson"
)

// A Request is what the user asked of packing, as far as formats bear on it.
type Request struct {
	Rotate, Premultiply, Embed, Mesh bool
	// Companions are the suffixes of the maps packed beside the pages.
	Companions []string
	// Textures are the ways in which to store the pages. None means PNG.
	Textures  []atlas.Texture
	MipLevels int
	// POT says that the sides of pages will be powers of two.
	POT bool
	// HashNames says that the names of files will change with their content.
	HashNames bool
}

// Needs is what packing must obey for a set of formats, besides leaving
// nine-slices untrimmed and upright, as package pack always does.
type Needs struct {
	// Rotation is the turn that sprites may be given. It is Upright if none
	// was requested or the formats allow none.
	Rotation atlas.Rotation
	// Containers lists the files to put each texture of blocks in.
	Containers map[atlas.Texture][]atlas.Container
	// PremultiplyBlocks and FlipBlocks ask for blocks with premultiplied alpha
	// and with the bottom row first, however image files are stored.
	PremultiplyBlocks, FlipBlocks bool
	// Grid asks for the sprites to be laid out in columns.
	Grid bool
	// Note tells the user, in one line, what was requested and will not be done.
	Note string
}

// Plan returns what packing must obey for all the formats to hold its result,
// or the reason why they cannot.
func Plan(formats []Format, r Request) (Needs, error) {
	if _, err := share(formats); err != nil {
		return Needs{}, err
	}
	var needs Needs
	if err := needs.planTextures(formats, r); err != nil {
		return Needs{}, err
	}
	var notes []string
	if needs.FlipBlocks {
		notes = append(notes, "these blocks are for Phaser 4, and Phaser 3 needs the format phaser3")
	}
	if r.Rotate {
		var reason string
		if needs.Rotation, reason = commonRotation(formats); reason != "" {
			notes = append(notes, "sprites stay upright, because "+reason)
		}
	}
	for _, f := range formats {
		if r.Premultiply && !f.Premultiplied {
			return Needs{}, errPremultiplied(f)
		}
		needs.Grid = needs.Grid || f.Grid
		if r.Mesh && !f.Meshes {
			return Needs{}, errMeshes(f)
		}
		if r.HashNames && f.writer.Merges != "" {
			return Needs{}, fmt.Errorf("format %s is for an editor whose scenes refer to files by name; leave out --hash-names", f.Name)
		}
		if f.Name == native || f.pageless {
			continue
		}
		if r.Embed {
			return Needs{}, errEmbedded(f)
		}
		for _, suffix := range r.Companions {
			if f.layout != tpjson.Multi || needs.PremultiplyBlocks || !tpjson.IsNormalMap(suffix) {
				notes = append(notes, fmt.Sprintf("%s does not link the %s pages, so the game must load them", f.Name, suffix))
			}
		}
	}
	needs.Note = strings.Join(notes, "; ")
	return needs, nil
}

func errPremultiplied(f Format) error {
	return fmt.Errorf("format %s needs straight alpha, and would draw premultiplied pages too dark; leave out --premultiply", f.Name)
}

func errMeshes(f Format) error {
	var able []string
	for _, other := range table {
		if other.Meshes && !other.pageless {
			able = append(able, other.Name)
		}
	}
	return fmt.Errorf("format %s draws each sprite from one rectangle, and would show scraps of other sprites; "+
		"leave out --mesh, or use %s or a template that writes .Triangles", f.Name, strings.Join(able, ", "))
}

func errEmbedded(f Format) error {
	return fmt.Errorf("format %s needs each page as a file of its own; leave out --embed", f.Name)
}

// commonRotation returns a turn that all the formats allow, or why there is none.
func commonRotation(formats []Format) (turn atlas.Rotation, reason string) {
	var strict *Format
	for i, f := range formats {
		switch {
		case len(f.Rotations) == 0:
			return atlas.Upright, f.Name + " cannot draw rotated ones"
		case len(f.Rotations) > 1:
		case strict == nil:
			strict = &formats[i]
		case strict.Rotations[0] != f.Rotations[0]:
			return atlas.Upright, strict.Name + " and " + f.Name + " rotate in opposite directions"
		}
	}
	if strict == nil {
		return atlas.Clockwise, ""
	}
	return strict.Rotations[0], ""
}

// share returns a format for each main file, joining those that can share one.
func share(formats []Format) ([]Format, error) {
	var shared []Format
	for _, f := range formats {
		if f.writer.Write == nil {
			return nil, fmt.Errorf("format %q came from neither Lookup nor Template", f.Name)
		}
		i := slices.IndexFunc(shared, func(other Format) bool { return strings.EqualFold(other.Suffix, f.Suffix) })
		if i < 0 {
			shared = append(shared, f)
			continue
		}
		other := &shared[i]
		layout, canJoin := other.layout.Join(f.layout)
		switch {
		case other.Name == f.Name:
		case canJoin:
			if f.layout != tpjson.Multi {
				other.Name = f.Name // the one that a later format could clash with
			}
			other.layout, other.writer = layout, layout.Writer()
			other.Textures, other.Chooses = slices.Concat(other.Textures, f.Textures), other.Chooses || f.Chooses
		default:
			return nil, fmt.Errorf("formats %s and %s both write NAME%s, each in its own way; pack them to different outputs",
				other.Name, f.Name, f.Suffix)
		}
	}
	return shared, nil
}
