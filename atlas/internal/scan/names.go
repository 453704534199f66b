package scan

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// name names and sorts the assets, and drops a file that was given twice.
func (r *Result) name(pattern settings.NamePattern) error {
	found, stems := r.Assets, map[string]bool{}
	if slices.ContainsFunc(found, func(a *Asset) bool { return source.IsNinePatch(a.Rel) }) {
		for _, a := range found {
			stems[source.Stem(a.Rel)] = true
		}
	}
	for _, a := range found {
		a.Name = source.Stem(a.Rel)
		// After run.8.png, run.9.png is a frame and no nine-patch.
		if source.IsNinePatch(a.Rel) && stems[a.Name+".8"] {
			a.Name = strings.TrimSuffix(a.Rel, path.Ext(a.Rel))
		}
		ext := ""
		if a.Name != a.Rel {
			ext = strings.TrimPrefix(path.Ext(a.Rel), ".")
		}
		a.Stem, a.Tail = pattern.Expand(a.Name, ext, a.input)
	}
	slices.SortFunc(found, func(a, b *Asset) int {
		if a.Name != b.Name {
			return cmp.Compare(a.Name, b.Name)
		}
		return cmp.Compare(a.Image.Path, b.Image.Path)
	})
	var problems []error
	r.Assets = nil
	given := map[[2]string]bool{}
	for i, a := range found {
		if !utf8.ValidString(a.Name) {
			problems = append(problems, diag.Errorf(strconv.Quote(a.Image.Path), "the name is not UTF-8; rename the file"))
			continue
		}
		// Files of one name clash only if their sprites do, which importing tells:
		// coin.gif gives coin/0 and coin/1, beside the coin of coin.png.
		if i > 0 && found[i-1].Name == a.Name || i+1 < len(found) && found[i+1].Name == a.Name {
			key := [2]string{a.Stem, disk.RealPath(a.Image.Path)}
			if given[key] {
				continue
			}
			given[key] = true
		}
		r.Assets = append(r.Assets, a)
	}
	return errors.Join(problems...)
}

// InputName returns the name of an input folder, however its path is written.
func InputName(input string) string {
	abs, _ := filepath.Abs(input)
	return norm.NFC.String(filepath.Base(abs))
}

// Clash returns the error for two images that give one name to a sprite or an animation.
func Clash(first, second, kind, name string) error {
	advice := "rename or exclude one"
	if filepath.Dir(first) != filepath.Dir(second) {
		advice += ", or pack a folder that holds both, so that their own folders are part of their names"
	} else if kind == "sprite" && filepath.Ext(first) != filepath.Ext(second) {
		advice += ", or keep extensions in names with --name '{path}.{ext}'"
	}
	return diag.Errorf(first, "it and %s both give the %s %q; %s", second, kind, name, advice)
}
