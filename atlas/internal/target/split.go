package target

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/bundle"
	"github.com/atlaspack/atlaspack/atlas/internal/importer"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
)

// A share is a bundle with its content. set and recipe are nil if it has no sprites.
type share struct {
	bundle.Bundle
	set    *importer.Set
	recipe *settings.Recipe
}

// A splitter shares the assets out among bundles. Its lists are parallel to
// the assets, and hold nil for one that is in no bundle.
type splitter struct {
	*Job
	plan     *Plan
	grouping *bundle.Plan
	styles   *styles
	recipes  []*settings.Recipe
	imports  []*importer.Import
}

// planBundles imports the assets that some bundle lists, and makes a target of
// each bundle at each scale, dependencies first.
func planBundles(ctx context.Context, job *Job) (_ *Plan, err error) {
	if job.Bundles, err = withFolderBundles(job); err != nil {
		return nil, err
	}
	n := len(job.Assets)
	s := &splitter{Job: job, plan: &Plan{recipe: job.Recipe}, recipes: make([]*settings.Recipe, n), imports: make([]*importer.Import, n)}
	if s.styles, err = newStyles(job); err != nil {
		return nil, err
	}
	if s.grouping, err = bundle.New(s.styles.scenes, scan.Index(job.Assets)); err != nil {
		return nil, err
	}
	// Only the images tell what is an animation, and keeping one together can
	// change its frames' settings, so those are imported a second time.
	animations, err := s.importAll(ctx)
	if err != nil {
		return nil, err
	}
	for _, n := range s.grouping.KeepTogether(s.imagesOf(animations)) {
		s.plan.JoinedAnimations = append(s.plan.JoinedAnimations, animations[n].Name)
	}
	if len(s.plan.JoinedAnimations) > 0 {
		if animations, err = s.importAll(ctx); err != nil {
			return nil, err
		}
	}
	s.plan.Notes = append(s.plan.Notes, s.styles.notes()...)
	shares := s.shares(animations)
	for v := range job.Recipe.Variants {
		s.plan.addRelease(job, shares, v)
	}
	return s.plan, nil
}

// importAll imports each asset whose recipe is new, and returns all the animations.
func (s *splitter) importAll(ctx context.Context) ([]atlas.Animation, error) {
	changed := make([]*settings.Recipe, len(s.Assets))
	for i := range s.Assets {
		users := s.grouping.Users(i)
		if users == nil {
			continue
		}
		recipe, err := s.styles.of(users)
		if err != nil {
			return nil, err
		}
		if recipe != s.recipes[i] {
			s.recipes[i], changed[i] = recipe, recipe
		}
	}
	imports, err := s.Importer.ImportAll(ctx, s.Assets, changed)
	for i, im := range imports {
		s.imports[i] = cmp.Or(im, s.imports[i])
	}
	set, clashes := importer.Gather(s.Assets, s.withoutUnlistedFrames())
	if err = errors.Join(err, clashes); err != nil || set.Pieces == nil {
		return nil, err
	}
	s.plan.Notes = set.Advice()
	return set.Animations, nil
}

// withoutUnlistedFrames returns the imports, less the animations of meta files
// that show an image which is in no bundle. It reports those as cut.
func (s *splitter) withoutUnlistedFrames() []*importer.Import {
	unlisted, source := map[string]bool{}, s.sources()
	for i, a := range s.Assets {
		if s.imports[i] == nil {
			unlisted[a.Stem+a.Tail], unlisted[a.Stem] = true, true
		}
	}
	isUnlisted := func(f atlas.Frame) bool {
		_, listed := source[f.Sprite]
		return !listed && (unlisted[f.Sprite] || unlisted[path.Dir(f.Sprite)])
	}
	imports := slices.Clone(s.imports)
	s.plan.CutAnimations = nil
	for i, im := range imports {
		if im == nil || len(im.Animations) == 0 {
			continue
		}
		imports[i] = new(*im)
		imports[i].Animations = nil
		for _, a := range im.Animations {
			if slices.ContainsFunc(a.Frames, isUnlisted) {
				s.plan.CutAnimations = append(s.plan.CutAnimations, a.Name)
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

// shares returns the bundles, each with the animations whose every frame it holds.
func (s *splitter) shares(animations []atlas.Animation) []share {
	var shares []share
	home := make([]*importer.Set, len(s.Assets))
	for _, b := range s.grouping.Bundles(s.loads(), int64(s.MergeBelow.X)*int64(s.MergeBelow.Y)) {
		next := share{Bundle: b}
		if len(b.Images) > 0 {
			next.set, next.recipe = new(importer.Set), s.recipes[b.Images[0]]
		}
		for _, i := range b.Images {
			home[i] = next.set
			next.set.Add(s.Assets[i], s.imports[i])
		}
		shares = append(shares, next)
	}
	for n, images := range s.imagesOf(animations) {
		set := home[images[0]]
		if slices.ContainsFunc(images, func(i int) bool { return home[i] != set }) {
			s.plan.CutAnimations = append(s.plan.CutAnimations, animations[n].Name)
		} else {
			set.Animations = append(set.Animations, animations[n])
		}
	}
	return shares
}

// loads measures the assets, and reports those that are in no bundle.
func (s *splitter) loads() []bundle.Load {
	loads := make([]bundle.Load, len(s.Assets))
	for i, im := range s.imports {
		if im == nil {
			s.plan.Unbundled = append(s.plan.Unbundled, s.Assets[i].Name)
			continue
		}
		loads[i].Kind = s.styles.numbers[s.recipes[i]]
		for _, piece := range im.Pieces[0] {
			size := piece.Sprite.Kept().Size()
			loads[i].Size += int64(size.X) * int64(size.Y)
		}
	}
	return loads
}
