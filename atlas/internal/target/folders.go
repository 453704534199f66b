package target

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
)

// withFolderBundles returns the job's bundles, and one for each folder that
// bundle-folders matches, named by its path. A declared bundle of that name
// keeps its settings and gains the folder's sprites.
func withFolderBundles(job *Job) (map[string]settings.Bundle, error) {
	if len(job.Recipe.BundleFolders) == 0 {
		return job.Bundles, nil
	}
	folders := map[string]bool{}
	for _, a := range job.Assets {
		for dir := path.Dir(a.Rel); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	bundles, sorted := map[string]settings.Bundle{}, slices.Sorted(maps.Keys(folders))
	maps.Copy(bundles, job.Bundles)
	var problems []error
	for _, pattern := range glob.CleanAll(job.Recipe.BundleFolders) {
		matched := false
		for _, folder := range sorted {
			if folder != pattern && !doublestar.MatchUnvalidated(pattern, folder) {
				continue
			}
			name := strings.ReplaceAll(folder, "+", "_") // which is kept for shared bundles
			b := bundles[name]
			b.Sprites = append(slices.Clip(b.Sprites), literal.Replace(folder)+"/**/*")
			bundles[name], matched = b, true
		}
		if !matched {
			problems = append(problems, fmt.Errorf("bundle-folders %q matches no folder with images; write it from the source folder, as * or levels/*", pattern))
		}
	}
	return bundles, diag.ForKey("bundle-folders", errors.Join(problems...))
}

// literal makes a glob that matches just the given text.
var literal = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]")
