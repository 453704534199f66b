package target

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/bundle"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/glob"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
)

// styles works out the recipe for what a set of scenes share. Equal settings
// get one recipe, so recipes can be compared by address.
type styles struct {
	scenes []bundle.Scene
	top    *settings.Recipe
	// own has each scene's settings, resolved, and alike the first scene with the same.
	own   []settings.Settings
	alike []int

	// byUsers is keyed by the address of a list of users, and byAlike by the
	// text of its distinct kinds.
	byUsers    map[*int]*settings.Recipe
	byAlike    map[string]*settings.Recipe
	bySettings map[[16]byte]*settings.Recipe
	// numbers counts the recipes in the order that they were first needed.
	numbers map[*settings.Recipe]int
	// differing has a note for each key that sharers differ in.
	differing map[string]diag.Diagnostic
}

// newStyles checks the job's bundles, and lists them as scenes by name.
func newStyles(job *Job) (*styles, error) {
	s := &styles{
		top: job.Recipe, byUsers: map[*int]*settings.Recipe{}, byAlike: map[string]*settings.Recipe{},
		bySettings: map[[16]byte]*settings.Recipe{}, numbers: map[*settings.Recipe]int{}, differing: map[string]diag.Diagnostic{},
	}
	var problems []error
	first := map[[16]byte]int{}
	for i, name := range slices.Sorted(maps.Keys(job.Bundles)) {
		b, layers := job.Bundles[name], job.Layers
		layers.Bundle = b.Settings
		own, _ := layers.Resolve()
		if err := errors.Join(glob.Check("sprites", b.Sprites), glob.Check("exclude", b.Exclude), s.check(own)); err != nil {
			problems = append(problems, diag.Within(fmt.Sprintf("bundle %q", name), err))
			continue
		}
		key := cache.KeyOf(own)
		if _, seen := first[key]; !seen {
			first[key] = i
		}
		s.own, s.alike = append(s.own, own), append(s.alike, first[key])
		s.scenes = append(s.scenes, bundle.Scene{Name: name, Globs: glob.CleanAll(b.Sprites), Exclude: glob.CleanAll(b.Exclude), Depends: b.Depends})
	}
	return s, errors.Join(problems...)
}

// check reports what is wrong with one bundle's settings.
func (s *styles) check(own settings.Settings) error {
	r, err := settings.NewRecipe(own)
	if err != nil {
		return err
	}
	if len(r.Variants) != len(s.top.Variants) {
		return diag.ForKey("scale", fmt.Errorf("it has %d scales and the project has %d; give it one for each of the project's", len(r.Variants), len(s.top.Variants)))
	}
	for _, key := range settings.Keys() {
		if key.Scope == settings.PerBuild && !key.Same(&own, &s.top.Settings) {
			return diag.ForKey(key.Name, fmt.Errorf("%s is for the whole build; move it to the top of the file", key.Name))
		}
	}
	return nil
}

// of returns the recipe of the bundle for these users, as [bundle.Plan.Users] gives them.
func (s *styles) of(users []int) (*settings.Recipe, error) {
	if known := s.byUsers[&users[0]]; known != nil {
		return known, nil
	}
	// One user stands for all that have its settings.
	var distinct, alike []int
	for _, user := range users {
		if at, seen := slices.BinarySearch(alike, s.alike[user]); !seen {
			distinct, alike = append(distinct, user), slices.Insert(alike, at, s.alike[user])
		}
	}
	key := fmt.Sprint(alike)
	if s.byAlike[key] == nil {
		agreed, err := s.agree(distinct)
		if err == nil {
			s.byAlike[key], err = s.recipeOf(agreed)
		}
		if err != nil {
			return nil, err
		}
	}
	s.byUsers[&users[0]] = s.byAlike[key]
	return s.byAlike[key], nil
}

func (s *styles) recipeOf(agreed settings.Settings) (*settings.Recipe, error) {
	key := cache.KeyOf(agreed)
	if s.bySettings[key] == nil {
		r, err := settings.NewRecipe(agreed)
		if err != nil {
			return nil, err
		}
		s.bySettings[key], s.numbers[r] = r, len(s.numbers)
	}
	return s.bySettings[key], nil
}

// agree gives each key the value that all the users have, or else the top's. It
// refuses to choose for a key that would change what a scene draws.
func (s *styles) agree(users []int) (settings.Settings, error) {
	agreed := s.own[users[0]]
	for _, key := range settings.Keys() {
		other := slices.IndexFunc(users, func(user int) bool { return !key.Same(&s.own[user], &agreed) })
		if other < 0 {
			continue
		}
		differ := fmt.Sprintf("bundles %q and %q share sprites and differ in %s", s.scenes[users[0]].Name, s.scenes[users[other]].Name, key.Name)
		if key.Scope == settings.PerSprite {
			return agreed, diag.ForKey(key.Name, errors.New(differ+"; give them the same value, or set it for the sprites with a [[rule]]"))
		}
		key.Copy(&agreed, &s.top.Settings)
		if _, noted := s.differing[key.Name]; !noted {
			s.differing[key.Name] = diag.Diagnostic{Key: key.Name, Text: differ + ", so what they share takes the project's"}
		}
	}
	return agreed, nil
}

func (s *styles) notes() (notes []diag.Diagnostic) {
	for _, key := range slices.Sorted(maps.Keys(s.differing)) {
		notes = append(notes, s.differing[key])
	}
	return notes
}
