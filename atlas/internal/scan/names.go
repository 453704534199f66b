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
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// name names and sorts the assets, and drops a file that was given twice.
func (r *Result) name() error {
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
	}
	slices.SortFunc(found, func(a, b *Asset) int {
		if a.Name != b.Name {
			return cmp.Compare(a.Name, b.Name)
		}
		return cmp.Compare(a.Image.Path, b.Image.Path)
	})
	var problems []error
	r.Assets = found[:0]
	for _, a := range found {
		switch n := len(r.Assets); {
		case !utf8.ValidString(a.Name):
			problems = append(problems, diag.Errorf(strconv.Quote(a.Image.Path), "the name is not UTF-8; rename the file"))
		case n == 0 || r.Assets[n-1].Name != a.Name, mayDiffer(r.Assets[n-1], a):
			r.Assets = append(r.Assets, a)
		case disk.RealPath(r.Assets[n-1].Image.Path) != disk.RealPath(a.Image.Path):
			problems = append(problems, Clash(r.Assets[n-1].Image.Path, a.Image.Path, "sprite", a.Name))
		}
	}
	return errors.Join(problems...)
}

// mayDiffer reports whether two assets of one name may be a working file and its export, or give other sprites.
func mayDiffer(a, b *Asset) bool {
	return a.Rel != b.Rel && (source.IsWorkingFile(a.Rel) || source.IsWorkingFile(b.Rel))
}

// Clash returns the error for two images that give one name to a sprite or an animation.
func Clash(first, second, kind, name string) error {
	advice := "rename or exclude one"
	if filepath.Dir(first) != filepath.Dir(second) {
		advice += ", or pack a folder that holds both, so that their own folders are part of their names"
	}
	return diag.Errorf(first, "it and %s both give the %s %q; %s", second, kind, name, advice)
}

// fold spells alike the names that some file systems take for one.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
