package build

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/bundle"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A part is a bundle with its content. set and style are nil if it has no sprites.
type part struct {
	bundle.Bundle
	set   *spriteSet
	style *style
}

// A splitter shares the assets out among bundles. Its lists are parallel to
// assets, and hold nil for one that is in no bundle.
type splitter struct {
	*builder
	assets  []*asset
	plan    *bundle.Plan
	styles  *styles
	styleOf []*style
	imports []*imported
}

// split imports the assets that some bundle lists, and returns the bundles,
// dependencies first.
func (b *builder) split(ctx context.Context, assets []*asset, top *recipe) ([]part, error) {
	s := &splitter{builder: b, assets: assets, styleOf: make([]*style, len(assets)), imports: make([]*imported, len(assets))}
	var err error
	if s.styles, err = newStyles(&b.job, top); err != nil {
		return nil, err
	}
	if s.plan, err = bundle.New(s.styles.scenes, indexOf(assets)); err != nil {
		return nil, err
	}
	// Only the images tell what is an animation, and keeping one together can
	// change its frames' settings, so those are imported a second time.
	animations, err := s.importAll(ctx, len(top.variants))
	if err != nil {
		return nil, err
	}
	for _, n := range s.plan.KeepTogether(s.imagesOf(animations)) {
		b.result.JoinedAnimations = append(b.result.JoinedAnimations, animations[n].Name)
	}
	if len(b.result.JoinedAnimations) > 0 {
		if animations, err = s.importAll(ctx, len(top.variants)); err != nil {
			return nil, err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(s.styles.differing)) {
		b.notef("%s", s.styles.differing[key])
	}
	return s.parts(animations, len(top.variants)), nil
}

// importAll imports each asset whose style is new, and returns all the animations.
func (s *splitter) importAll(ctx context.Context, variants int) ([]atlas.Animation, error) {
	var todo []int
	for i := range s.assets {
		if users := s.plan.Users(i); users != nil {
			style, err := s.styles.of(users)
			if err != nil {
				return nil, err
			}
			if style != s.styleOf[i] {
				s.styleOf[i], todo = style, append(todo, i)
			}
		}
	}
	problems, step := make([]error, len(todo)), s.progress("Reading")
	err := parallel.For(ctx, len(todo), func(im *importer, n int) error {
		i := todo[n]
		s.imports[i], problems[n] = s.importAsset(im, s.assets[i], s.styleOf[i].recipe, s.styleOf[i].cutKey)
		step(len(todo))
		return s.census.add(ctx, s.imports[i], s.assets, s.recipeOf)
	})
	if err = cmp.Or(err, errors.Join(problems...)); err != nil {
		return nil, err
	}
	set, err := gather(s.assets, s.withoutUnlistedFrames(), variants)
	return set.animations, err
}

func (s *splitter) recipeOf(asset int) *recipe {
	if s.styleOf[asset] == nil {
		return nil
	}
	return s.styleOf[asset].recipe
}

// withoutUnlistedFrames returns the imports, less the animations of meta files
// that show an image which is in no bundle. It reports those as cut.
func (s *splitter) withoutUnlistedFrames() []*imported {
	unlisted, source := map[string]bool{}, s.sources()
	for i, a := range s.assets {
		if s.imports[i] == nil {
			unlisted[a.name] = true
		}
	}
	isUnlisted := func(f atlas.Frame) bool {
		_, listed := source[f.Sprite]
		return !listed && (unlisted[f.Sprite] || unlisted[path.Dir(f.Sprite)])
	}
	imports := slices.Clone(s.imports)
	s.result.CutAnimations = nil
	for i, im := range imports {
		if im == nil || len(im.Animations) == 0 {
			continue
		}
		imports[i] = new(*im)
		imports[i].Animations = nil
		for _, a := range im.Animations {
			if slices.ContainsFunc(a.Frames, isUnlisted) {
				s.result.CutAnimations = append(s.result.CutAnimations, a.Name)
			} else {
				imports[i].Animations = append(imports[i].Animations, a)
			}
		}
	}
	return imports
}

// sources maps each imported sprite to its asset.
func (s *splitter) sources() map[string]int {
	source := make(map[string]int, len(s.imports))
	for i, im := range s.imports {
		if im != nil {
			for _, piece := range im.Pieces[0] {
				source[piece.Sprite.Name] = i
			}
		}
	}
	return source
}

// imagesOf returns the asset of each frame of each animation.
func (s *splitter) imagesOf(animations []atlas.Animation) [][]int {
	source, images := s.sources(), make([][]int, len(animations))
	for n, animation := range animations {
		for _, frame := range animation.Frames {
			images[n] = append(images[n], source[frame.Sprite])
		}
	}
	return images
}

func (s *splitter) parts(animations []atlas.Animation, variants int) []part {
	threshold := valueOr(s.job.MergeBelow, Size{})
	var parts []part
	home := make([]*spriteSet, len(s.assets))
	for _, b := range s.plan.Bundles(s.loads(), int64(threshold.X)*int64(threshold.Y)) {
		p := part{Bundle: b}
		if len(b.Images) > 0 {
			p.set, p.style = &spriteSet{pieces: make([][]pack.Piece, variants), sources: map[string]string{}}, s.styleOf[b.Images[0]]
		}
		for _, i := range b.Images {
			home[i] = p.set
			for v, pieces := range s.imports[i].Pieces {
				p.set.pieces[v] = append(p.set.pieces[v], pieces...)
			}
			for _, piece := range s.imports[i].Pieces[0] {
				p.set.sources[piece.Sprite.Name] = s.assets[i].image.path
			}
		}
		parts = append(parts, p)
	}
	for n, images := range s.imagesOf(animations) {
		if set := home[images[0]]; slices.ContainsFunc(images, func(i int) bool { return home[i] != set }) {
			s.result.CutAnimations = append(s.result.CutAnimations, animations[n].Name)
		} else {
			set.animations = append(set.animations, animations[n])
		}
	}
	return parts
}

// loads measures the assets, and reports those that are in no bundle.
func (s *splitter) loads() []bundle.Load {
	loads := make([]bundle.Load, len(s.assets))
	for i, im := range s.imports {
		if im == nil {
			s.result.Unbundled = append(s.result.Unbundled, s.assets[i].name)
			continue
		}
		loads[i].Kind = s.styleOf[i].number
		for _, piece := range im.Pieces[0] {
			loads[i].Size += int64(piece.Sprite.Rect.Dx()) * int64(piece.Sprite.Rect.Dy())
		}
	}
	return loads
}
