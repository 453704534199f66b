package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A spriteSet is the content of one atlas, ready to arrange.
type spriteSet struct {
	// pieces has the sprites of each variant.
	pieces     [][]pack.Piece
	animations []atlas.Animation
	// sources maps each sprite's name to the path of its image.
	sources map[string]string
}

// load imports the assets, decoding only those that the cache lacks.
func (b *builder) load(ctx context.Context, assets []*asset, r *recipe) (*spriteSet, error) {
	imports, problems := make([]*imported, len(assets)), make([]error, len(assets))
	step, recipeKey := b.progress("Reading"), r.cutKey()
	err := parallel.For(ctx, len(assets), func(im *importer, i int) error {
		imports[i], problems[i] = b.importAsset(im, assets[i], r, recipeKey)
		step(len(assets))
		return b.census.add(ctx, imports[i], assets, func(int) *recipe { return r })
	})
	if err != nil {
		return nil, err
	}
	set, clashes := gather(assets, imports, len(r.variants))
	return set, errors.Join(errors.Join(problems...), clashes)
}

func (b *builder) importAsset(im *importer, a *asset, r *recipe, recipeKey []byte) (*imported, error) {
	key := assetKey(a, recipeKey)
	known := b.memory.recall(key)
	if known.imported != nil {
		known.imported.recutFrom(a, r)
		if known.state == stateKey(a) {
			b.memory.work.Keep(key)
			return known.imported, nil
		}
	}
	if err := im.read(a); err != nil {
		return nil, err
	}
	entry := b.memory.observe(a, im.contents[:len(a.files())])
	if entry.imported = known.imported; known.imported == nil || entry.content != known.content {
		var err error
		if entry.imported, err = im.cut(a, r); err != nil {
			return nil, err
		}
	}
	b.memory.record(key, &entry)
	return entry.imported, nil
}

// importers serve the assets that turn out to be needed after all.
var importers = sync.Pool{New: func() any { return new(importer) }}

// recutFrom lets cached pieces get their pixels, by decoding the asset once.
func (im *imported) recutFrom(a *asset, r *recipe) {
	again := sync.OnceValues(func() (*imported, error) {
		reader := importers.Get().(*importer)
		defer importers.Put(reader)
		if err := reader.read(a); err != nil {
			return nil, err
		}
		return reader.cut(a, r)
	})
	for v, pieces := range im.Pieces {
		for i := range pieces {
			pieces[i].Recut = func() (pack.Piece, error) {
				fresh, err := again()
				if err != nil || i >= len(fresh.Pieces[v]) {
					return pack.Piece{}, err
				}
				return fresh.Pieces[v][i], nil
			}
		}
	}
}

// gather joins the imports, some of which may be nil, and reports clashing names and IDs.
func gather(assets []*asset, imports []*imported, variants int) (*spriteSet, error) {
	set := &spriteSet{pieces: make([][]pack.Piece, variants), sources: make(map[string]string, len(assets))}
	for v := range set.pieces {
		set.pieces[v] = make([]pack.Piece, 0, len(assets))
	}
	var problems []error
	claim := func(owners map[string]string, kind, name string, a *asset) bool {
		other, taken := owners[name]
		if taken {
			problems = append(problems, clashError(other, a.image.path, kind, name))
		}
		owners[name] = a.image.path
		return !taken
	}
	animated, ids := map[string]string{}, idOwners{}
	var stills []string
	stillImports := make(map[string]*imported, len(assets))
	for i, im := range imports {
		if im == nil {
			continue
		}
		a := assets[i]
		problems = append(problems, ids.claim(im.ID, a))
		for _, piece := range im.Pieces[0] {
			if !claim(set.sources, "sprite", piece.Sprite.Name, a) {
				break
			}
		}
		for v, pieces := range im.Pieces {
			set.pieces[v] = append(set.pieces[v], pieces...)
		}
		for _, animation := range im.Animations {
			claim(animated, "animation", animation.Name, a)
		}
		set.animations = append(set.animations, im.Animations...)
		if im.Pieces[0][0].Sprite.Name == a.name {
			stills, stillImports[a.name] = append(stills, a.name), im
		}
	}
	stills, err := set.unanimated(stills, animated)
	problems = append(problems, err)
	for _, sequence := range pack.Sequences(stills) {
		timeSequence(sequence.Frames, stillImports)
		for animated[sequence.Name] != "" {
			sequence.Name += "_"
		}
		animated[sequence.Name] = set.sources[sequence.Frames[0].Sprite]
		set.animations = append(set.animations, sequence)
	}
	return set, errors.Join(problems...)
}

// unanimated returns the stills that no meta file's animation shows, and
// reports the frames of those that are no sprite.
func (set *spriteSet) unanimated(stills []string, owners map[string]string) ([]string, error) {
	shown := map[string]bool{}
	for _, animation := range set.animations {
		for _, frame := range animation.Frames {
			if shown[frame.Sprite] = true; set.sources[frame.Sprite] == "" {
				return nil, fmt.Errorf("%s%s: animation %q shows %q, which is no sprite of this atlas%s", owners[animation.Name], meta.Ext,
					animation.Name, frame.Sprite, suggest.Hint(frame.Sprite, maps.Keys(set.sources)))
			}
		}
	}
	return slices.DeleteFunc(stills, func(name string) bool { return shown[name] }), nil
}

// timeSequence gives numbered files their durations. The first frame's meta
// file sets the rate of them all, and a later frame's sets its own.
func timeSequence(frames []atlas.Frame, imports map[string]*imported) {
	first := imports[frames[0].Sprite]
	for i := range frames {
		im := imports[frames[i].Sprite]
		frames[i].Duration = cmp.Or(im.OwnDuration, first.OwnDuration, im.Duration)
	}
}

// idOwners maps each ID to the meta file that holds it.
type idOwners map[string]string

func (owners idOwners) claim(id string, a *asset) error {
	if id == "" {
		return nil
	}
	path := a.metaPath()
	if other, taken := owners[id]; taken {
		return fmt.Errorf(`%s and %s have the same ID %q; remove the id line from the copy and run "atlaspack ids"`, other, path, id)
	}
	owners[id] = path
	return nil
}
