package bundle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// match returns the scenes that list each image, ascending.
func match(scenes []Scene, images glob.Index) ([][]uint16, error) {
	found := matchAll(scenes, images)
	users := make([][]uint16, len(images))
	// An image is marked once the scene has listed or excluded it.
	marked := make([]int, len(images))
	var problems []error
	for s, scene := range scenes {
		for n, pattern := range slices.Concat(scene.Exclude, scene.Globs) {
			if len(found[pattern]) == 0 {
				problems = append(problems, noMatch(scene.Name, pattern, images, len(problems) < glob.MostHinted))
			}
			for _, i := range found[pattern] {
				if marked[i] != s+1 && n >= len(scene.Exclude) {
					users[i] = append(users[i], uint16(s))
				}
				marked[i] = s + 1
			}
		}
	}
	return users, errors.Join(problems...)
}

// matchAll returns the images of each distinct glob.
func matchAll(scenes []Scene, images glob.Index) map[string][]int32 {
	var globs []string
	for _, scene := range scenes {
		globs = append(append(globs, scene.Globs...), scene.Exclude...)
	}
	slices.Sort(globs)
	globs = slices.Compact(globs)
	lists := make([][]int32, len(globs))
	_ = parallel.For(context.Background(), len(globs), func(_ *struct{}, i int) error {
		lists[i] = images.Match(globs[i])
		return nil
	})
	found := make(map[string][]int32, len(globs))
	for i, pattern := range globs {
		found[pattern] = lists[i]
	}
	return found
}

func noMatch(scene, pattern string, images glob.Index, hinted bool) error {
	hint := ""
	if hinted {
		hint = images.Hint(pattern)
	}
	return fmt.Errorf("bundle %q: %q matches no image%s", scene, pattern, hint)
}
