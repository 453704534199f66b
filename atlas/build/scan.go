package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// An asset is an image file and the files that go with it.
type asset struct {
	// rel is its path under its input. Without the extension that is its name,
	// which is its sprite's or starts those of its frames.
	rel, name string
	image     file
	meta      *file
	// companions has a file or nil for each companion suffix, or is empty.
	companions []*file
	// rules is what the job's rules set for it.
	rules SpriteSettings
}

// files returns the image, the companions and the meta file, some of them nil.
func (a *asset) files() []*file {
	return append(append([]*file{&a.image}, a.companions...), a.meta)
}

// metaPath returns where its meta file is, or would be.
func (a *asset) metaPath() string {
	if a.meta != nil {
		return a.meta.path
	}
	return a.image.path + meta.Ext
}

// scan returns the job's assets by name. With an error it still returns those
// that are sound, so that their faults can be reported too.
func (b *builder) scan(ctx context.Context) ([]*asset, error) {
	w := &walker{builder: b, ctx: ctx, outDir: realPath(b.dir)}
	for _, input := range slices.Sorted(slices.Values(b.job.Inputs)) {
		w.walkInput(input)
	}
	if w.entries > mostEntries || len(w.assets) > limit.Sprites {
		return nil, fmt.Errorf("%s: over the limit of %d images or %d files; pack a part, or use exclude",
			strings.Join(b.job.Inputs, ", "), limit.Sprites, mostEntries)
	}
	if len(w.otherPages) > 0 {
		b.notef("passed over %s, which atlaspack packed earlier", firstAndRest(w.otherPages))
	}
	assets, clashes := nameAssets(w.assets)
	assets = b.attachCompanions(assets, b.job.Companion)
	assets, missing := statAssets(ctx, assets)
	err := errors.Join(errors.Join(w.problems...), clashes, missing, b.applyRules(assets))
	if err == nil && len(assets) == 0 {
		err = b.noImages()
	}
	return assets, cmp.Or(ctx.Err(), err)
}

func (b *builder) noImages() error {
	advice := "atlaspack reads PNG, JPEG, GIF, BMP, TIFF, WebP, TGA and Aseprite files"
	if skipped := b.result.Unreadable; len(skipped) > 0 {
		advice += fmt.Sprintf(", so export %s and any like it to one of those", skipped[0])
	} else if strings.EqualFold(filepath.Ext(b.job.Inputs[0]), meta.Ext) {
		advice = `for a project file, run "atlaspack build"`
	} else if len(b.job.Exclude) > 0 {
		advice += "; check the path and the exclude globs"
	}
	return fmt.Errorf("no images in %s: %s", strings.Join(b.job.Inputs, ", "), advice)
}

// nameAssets names and sorts the assets, and drops a file that was given twice.
func nameAssets(found []*asset) ([]*asset, error) {
	stems := map[string]bool{}
	if slices.ContainsFunc(found, func(a *asset) bool { return source.IsNinePatch(a.rel) }) {
		for _, a := range found {
			stems[source.Stem(a.rel)] = true
		}
	}
	for _, a := range found {
		a.name = source.Stem(a.rel)
		// After run.8.png, run.9.png is a frame and no nine-patch.
		if source.IsNinePatch(a.rel) && stems[a.name+".8"] {
			a.name = strings.TrimSuffix(a.rel, path.Ext(a.rel))
		}
	}
	slices.SortFunc(found, func(a, b *asset) int {
		if a.name != b.name {
			return cmp.Compare(a.name, b.name)
		}
		return cmp.Compare(a.image.path, b.image.path)
	})
	var problems []error
	assets := found[:0]
	for _, a := range found {
		switch n := len(assets); {
		case !utf8.ValidString(a.name):
			problems = append(problems, fmt.Errorf("%q: the name is not UTF-8; rename the file", a.image.path))
		case n == 0 || assets[n-1].name != a.name:
			assets = append(assets, a)
		case realPath(assets[n-1].image.path) != realPath(a.image.path):
			err := clashError(assets[n-1].image.path, a.image.path, "sprite", a.name)
			if filepath.Dir(assets[n-1].image.path) != filepath.Dir(a.image.path) {
				err = fmt.Errorf("%w, or pack a folder that holds both, so that their own folders are part of their names", err)
			}
			problems = append(problems, err)
		}
	}
	return assets, errors.Join(problems...)
}

func clashError(first, second, kind, name string) error {
	return fmt.Errorf("%s and %s both give the %s %q; rename or exclude one", first, second, kind, name)
}

// attachCompanions returns the assets that are not a map of another.
func (b *builder) attachCompanions(assets []*asset, suffixes []string) []*asset {
	if len(suffixes) == 0 {
		return assets
	}
	// Sorted by name, a sprite comes before its maps.
	byName := make(map[string]*asset, len(assets))
	return slices.DeleteFunc(assets, func(a *asset) bool {
		for i, suffix := range suffixes {
			cut := len(a.name) - len(suffix)
			if cut < 1 || !strings.EqualFold(a.name[cut:], suffix) {
				continue
			}
			owner := byName[a.name[:cut]]
			if owner == nil || owner.companions != nil && owner.companions[i] != nil {
				b.notef("%s is packed as a sprite, since there is no %s that lacks a %s map", a.image.path, a.name[:cut], suffix)
				continue
			}
			if owner.companions == nil {
				owner.companions = make([]*file, len(suffixes))
			}
			owner.companions[i] = &a.image
			return true
		}
		byName[a.name] = a
		return false
	})
}

// statAssets records the state of every file, and returns the assets that have them all.
func statAssets(ctx context.Context, assets []*asset) ([]*asset, error) {
	problems := make([]error, len(assets))
	_ = parallel.For(ctx, len(assets), func(_ *struct{}, i int) error {
		for _, f := range assets[i].files() {
			if f == nil {
				continue
			}
			info, err := os.Stat(f.path)
			if err != nil {
				problems[i], assets[i] = fmt.Errorf("%w; restore it, or remove the link to it", fileError(f.path, err)), nil
				break
			}
			f.state = stateOf(info)
		}
		return nil
	})
	return slices.DeleteFunc(assets, func(a *asset) bool { return a == nil }), errors.Join(problems...)
}
