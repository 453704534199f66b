// Package scan turns a job's folders and files into assets: each image with
// its meta file, its companion maps and the rules that match it. It opens only
// the files whose names leave their kind in doubt.
package scan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/watch"
)

// Options say what to scan.
type Options struct {
	Inputs, Exclude []string
	Names           settings.NamePattern
	// Companions are the suffixes of the images that are maps of another.
	Companions []string
	Rules      []settings.Rule
	// Sprites are the settings under the rules.
	Sprites settings.SpriteSettings
	// PackedIn returns a test for the pictures in a folder that atlaspack
	// wrote, which are never art.
	PackedIn func(dir string, entries []fs.DirEntry) (isPacked func(name string) bool)
	// Watcher, which may be nil, follows each folder and link before it is read.
	Watcher *watch.Watcher
}

// A Result is what a scan found.
type Result struct {
	// Assets are sorted by name.
	Assets []*Asset
	// Unreadable are the paths of art in formats that cannot be read.
	Unreadable []string
	Notes      []diag.Diagnostic
}

// Scan lists the assets. With an error it still returns those that are sound,
// so that their own faults can be reported in the same run.
func Scan(ctx context.Context, o Options) (Result, error) {
	w := &walker{Options: o, ctx: ctx, named: map[string]*folder{}}
	for _, input := range slices.Sorted(slices.Values(o.Inputs)) {
		for _, path := range w.expand(input) {
			w.walkInput(path)
		}
	}
	if w.entries > mostEntries || len(w.Assets) > limit.Sprites {
		return Result{}, diag.Errorf(strings.Join(o.Inputs, ", "), "over the limit of %d images or %d files; pack a part, or use exclude",
			limit.Sprites, mostEntries)
	}
	found := w.Result
	err := errors.Join(errors.Join(w.problems...), found.name(o.Names))
	found.passOverExported(o.Sprites, o.Rules)
	found.attachCompanions(o.Companions)
	err = errors.Join(err, found.stat(ctx), found.applyRules(o.Rules))
	if err == nil && len(found.Assets) == 0 {
		err = noImages(o, found.Unreadable)
	}
	return found, cmp.Or(ctx.Err(), err)
}

func (r *Result) notef(file, format string, args ...any) {
	r.Notes = append(r.Notes, diag.Notef(file, format, args...))
}

func noImages(o Options, unreadable []string) error {
	advice := "atlaspack reads PNG, JPEG, GIF, BMP, TIFF, WebP, TGA, SVG, Aseprite, Photoshop, Krita and OpenRaster files"
	switch {
	case len(unreadable) > 0:
		advice += fmt.Sprintf(", so export %s and any like it to one of those", unreadable[0])
	case strings.EqualFold(filepath.Ext(o.Inputs[0]), meta.Ext):
		advice = `for a project file, run "atlaspack build"`
	case len(o.Exclude) > 0:
		advice += "; check the path and the exclude globs"
	}
	return fmt.Errorf("no images in %s: %s", strings.Join(o.Inputs, ", "), advice)
}

// attachCompanions moves each asset that is a map of another into that one.
func (r *Result) attachCompanions(suffixes []string) {
	if len(suffixes) == 0 {
		return
	}
	// Sorted by name, a sprite comes before its maps.
	byName := make(map[string][]*Asset, len(r.Assets))
	r.Assets = slices.DeleteFunc(r.Assets, func(a *Asset) bool {
		for i, suffix := range suffixes {
			cut := len(a.Name) - len(suffix)
			if cut < 1 || !strings.EqualFold(a.Name[cut:], suffix) {
				continue
			}
			owner := ownerOf(a, i, byName[a.Name[:cut]])
			if owner == nil {
				r.notef(a.Image.Path, "it is packed as a sprite, since there is no %s that lacks a %s map", a.Name[:cut], suffix)
				continue
			}
			if owner.Companions == nil {
				owner.Companions = make([]*File, len(suffixes))
			}
			owner.Companions[i] = &a.Image
			return true
		}
		byName[a.Name] = append(byName[a.Name], a)
		return false
	})
	for i, suffix := range suffixes {
		if !slices.ContainsFunc(r.Assets, func(a *Asset) bool { return a.Companions != nil && a.Companions[i] != nil }) {
			text := fmt.Sprintf("no image has a %s map, as hero%[1]s.png would be for hero.png; check the companion's suffix", suffix)
			r.Notes = append(r.Notes, diag.Diagnostic{Key: "companion", Text: text})
		}
	}
}

// ownerOf returns the sprite that lacks the given map, or nil. Of several with
// one name, such as coin.png and coin.gif, it prefers one from the map's input, and then
// one in its format.
func ownerOf(m *Asset, layer int, sprites []*Asset) (owner *Asset) {
	likeness := func(a *Asset) (n int) {
		if a.input == m.input {
			n = 2
		}
		if strings.EqualFold(path.Ext(a.Rel), path.Ext(m.Rel)) {
			n++
		}
		return n
	}
	for _, a := range sprites {
		lacks := a.Companions == nil || a.Companions[layer] == nil
		if lacks && (owner == nil || likeness(a) > likeness(owner)) {
			owner = a
		}
	}
	return owner
}

// stat records the state of every file, and drops the assets that lack one.
func (r *Result) stat(ctx context.Context) error {
	problems := make([]error, len(r.Assets))
	_ = parallel.For(ctx, len(r.Assets), func(_ *struct{}, i int) (err error) {
		for f := range r.Assets[i].Files() {
			if f.State, err = disk.StateOf(f.Path); err != nil {
				problems[i], r.Assets[i] = diag.Advise(err, "restore it, or remove the link to it"), nil
				break
			}
		}
		return nil
	})
	r.Assets = slices.DeleteFunc(r.Assets, func(a *Asset) bool { return a == nil })
	return errors.Join(problems...)
}

// applyRules gives each asset the settings of the rules that match it, later over earlier.
func (r *Result) applyRules(rules []settings.Rule) error {
	if len(rules) == 0 {
		return nil
	}
	index, unmatched := Index(r.Assets), 0
	renamed := renamedIndex(r.Assets)
	for _, rule := range rules {
		if err := rule.Check(); err != nil {
			return err
		}
		for _, pattern := range glob.CleanAll(rule.Match) {
			found := append(index.Match(pattern), renamed.Match(pattern)...)
			for _, i := range found {
				r.Assets[i].Rules = rule.Over(r.Assets[i].Rules)
			}
			if len(found) > 0 {
				continue
			}
			hint := ""
			if unmatched < glob.MostHinted {
				hint = index.Hint(pattern)
			}
			unmatched++
			r.notef("", "the rule for %q matches no image%s", pattern, hint)
		}
	}
	return nil
}
