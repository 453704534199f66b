package importer

import (
	"errors"
	"maps"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A Set is the content of one atlas, ready to arrange.
type Set struct {
	// Pieces has the sprites of each variant.
	Pieces     [][]pack.Piece
	Animations []atlas.Animation
	// Sources maps each sprite's name to the path of its image.
	Sources map[string]string
}

// Add adds the sprites of an asset, but not its animations.
func (s *Set) Add(a *scan.Asset, im *Import) {
	if s.Pieces == nil {
		s.Pieces, s.Sources = make([][]pack.Piece, len(im.Pieces)), map[string]string{}
	}
	for v, pieces := range im.Pieces {
		s.Pieces[v] = append(s.Pieces[v], pieces...)
	}
	for i := range im.Pieces[0] {
		s.Sources[im.Pieces[0][i].Sprite.Name] = a.Image.Path
	}
}

// roomFor returns an empty set that need not grow to take the imports.
func roomFor(imports []*Import) *Set {
	var variants, sprites int
	for _, im := range imports {
		if im != nil {
			variants, sprites = len(im.Pieces), sprites+len(im.Pieces[0])
		}
	}
	set := &Set{Sources: make(map[string]string, sprites)}
	for range variants {
		set.Pieces = append(set.Pieces, make([]pack.Piece, 0, sprites))
	}
	return set
}

// Gather joins the imports, some of which may be nil, and finds the animations
// of numbered files. Its error reports each name and ID that two assets have.
func Gather(assets []*scan.Asset, imports []*Import) (*Set, error) {
	set, ids := roomFor(imports), IDOwners{}
	var problems []error
	// animated has the asset of each animation, and stills the imports of one frame.
	animated, stills := map[string]*scan.Asset{}, make(map[string]*Import, len(assets))
	stems := make(map[string]string, len(assets))
	for i, im := range imports {
		if im == nil {
			continue
		}
		a := assets[i]
		problems = append(problems, ids.Claim(im.ID, a), set.clashWith(a, im))
		set.Add(a, im)
		for _, animation := range im.Animations {
			if other := animated[animation.Name]; other != nil {
				problems = append(problems, scan.Clash(other.Image.Path, a.Image.Path, "animation", animation.Name))
			}
			animated[animation.Name] = a
		}
		set.Animations = append(set.Animations, im.Animations...)
		if im.Pieces[0][0].Sprite.Name == a.Stem+a.Tail {
			stills[a.Stem], stems[a.Stem+a.Tail] = im, a.Stem
		}
	}
	var missing error // one is enough, as each hint searches every name
	for _, animation := range set.Animations {
		if missing == nil {
			missing = set.checkFrames(animation, animated[animation.Name])
		}
		for _, frame := range animation.Frames {
			delete(stills, stems[frame.Sprite])
		}
	}
	set.addSequences(stills)
	return set, errors.Join(append(problems, missing)...)
}

// clashWith reports the first of an asset's sprites whose name the set already has.
func (s *Set) clashWith(a *scan.Asset, im *Import) error {
	for i := range im.Pieces[0] {
		name := im.Pieces[0][i].Sprite.Name
		if other, taken := s.Sources[name]; taken {
			return scan.Clash(other, a.Image.Path, "sprite", name)
		}
	}
	return nil
}

// checkFrames reports a meta file's animation that shows what is no sprite.
func (s *Set) checkFrames(animation atlas.Animation, owner *scan.Asset) error {
	for _, frame := range animation.Frames {
		if s.Sources[frame.Sprite] == "" {
			return diag.Errorf(owner.MetaPath(), "animation %q shows %q, which is no sprite of this atlas%s",
				animation.Name, frame.Sprite, suggest.Hint(frame.Sprite, maps.Keys(s.Sources)))
		}
	}
	return nil
}

// IDOwners maps each ID to the meta file that holds it.
type IDOwners map[string]string

// Claim gives an ID, which may be "", to an asset, unless another has it.
func (owners IDOwners) Claim(id string, a *scan.Asset) error {
	if other, taken := owners[id]; taken {
		return diag.Errorf(other, `it and %s have the same ID %q; remove the id line from the copy and run "atlaspack ids"`, a.MetaPath(), id)
	}
	if id != "" {
		owners[id] = a.MetaPath()
	}
	return nil
}
