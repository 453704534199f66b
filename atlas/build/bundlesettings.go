package build

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/bundle"
)

// A Bundle is the sprites that one scene needs. docs/bundles.md has the rules.
type Bundle struct {
	// Sprites are globs, matched as a rule's are.
	Sprites []string `toml:"sprites"`
	// Depends names the bundles to load with it.
	Depends []string `toml:"depends"`
	// Persistent keeps it loaded through scene switches.
	Persistent bool `toml:"persistent"`
	// Settings win over the job's. Exclude takes images out of this bundle alone.
	Settings
}

// A style is a recipe that some bundles are packed by.
type style struct {
	*recipe
	number int
	cutKey []byte
}

// styles works out how to pack what a set of scenes share.
type styles struct {
	scenes []bundle.Scene
	top    Settings
	// own has each scene's settings over the top's, and alike the first scene with the same.
	own   []Settings
	alike []int

	byUsers    map[*int]*style
	byAlike    map[string]*style
	bySettings map[string]*style
	// differing maps each key that sharers differ in to a note about it.
	differing map[string]string
}

// newStyles checks the job's bundles, and returns them by name.
func newStyles(job *Job, top *recipe) (*styles, error) {
	s := &styles{
		top: resolve(job.Settings, Settings{}), differing: map[string]string{},
		byUsers: map[*int]*style{}, byAlike: map[string]*style{}, bySettings: map[string]*style{},
	}
	if err := checkBundleFormats(top); err != nil {
		return nil, err
	}
	var problems []error
	first := map[string]int{}
	for i, name := range slices.Sorted(maps.Keys(job.Bundles)) {
		b := job.Bundles[name]
		own := resolve(b.Settings, job.Settings)
		if err := errors.Join(checkGlobs("sprites", b.Sprites), checkGlobs("exclude", b.Exclude), s.check(own, top)); err != nil {
			problems = append(problems, fmt.Errorf("bundle %q: %w", name, err))
			continue
		}
		key := string(mustJSON(own))
		if _, seen := first[key]; !seen {
			first[key] = i
		}
		s.own, s.alike = append(s.own, own), append(s.alike, first[key])
		s.scenes = append(s.scenes, bundle.Scene{Name: name, Globs: cleanGlobs(b.Sprites), Exclude: cleanGlobs(b.Exclude), Depends: b.Depends})
	}
	return s, errors.Join(problems...)
}

// resolve spells settings one way, so that they can be compared.
func resolve(own, top Settings) Settings {
	s := own.over(top)
	s.NoTrim, s.Exclude, s.Format = nil, nil, slices.Clone(s.Format)
	if len(s.Format) == 1 && strings.EqualFold(s.Format[0], "native") {
		s.Format = nil
	}
	return s
}

func checkBundleFormats(r *recipe) error {
	for _, format := range r.formats {
		if format.Name != "native" {
			return fmt.Errorf(`bundles cannot have format %q, as only package store reads their manifest; for an engine, run "atlaspack pack" once for each scene`, format.Name)
		}
	}
	return nil
}

func (s *styles) check(own Settings, top *recipe) error {
	r, err := newRecipe(own)
	switch {
	case err != nil:
		return err
	case len(r.variants) != len(top.variants):
		return fmt.Errorf("it has %d scales and the project has %d; give it one for each of the project's", len(r.variants), len(top.variants))
	case !slices.Equal(own.Companion, s.top.Companion):
		return errors.New("companion decides which images are sprites, so it is the same for all; move it to the top of the file")
	case isOn(own.NoCache) != isOn(s.top.NoCache) || isOn(own.DebugImage) != isOn(s.top.DebugImage):
		return errors.New("no-cache and debug-image are for the whole build; move them to the top of the file")
	}
	return checkBundleFormats(r)
}

// of returns the style of the bundle for these users, as [bundle.Plan.Users] gives them.
func (s *styles) of(users []int) (*style, error) {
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
		settings, err := s.agree(distinct)
		if err == nil {
			s.byAlike[key], err = s.intern(settings)
		}
		if err != nil {
			return nil, err
		}
	}
	s.byUsers[&users[0]] = s.byAlike[key]
	return s.byAlike[key], nil
}

func (s *styles) intern(settings Settings) (*style, error) {
	key := string(mustJSON(settings))
	if s.bySettings[key] == nil {
		r, err := newRecipe(settings)
		if err != nil {
			return nil, err
		}
		s.bySettings[key] = &style{r, len(s.bySettings), r.cutKey()}
	}
	return s.bySettings[key], nil
}

// agree gives each key the value that all the users have, or else the top's. It
// refuses to choose for a key that would change what a scene draws.
func (s *styles) agree(users []int) (Settings, error) {
	agreed := s.own[users[0]]
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Settings]()) {
		value := func(of *Settings) reflect.Value { return reflect.ValueOf(of).Elem().FieldByIndex(field.Index) }
		other := slices.IndexFunc(users, func(user int) bool {
			return !field.Anonymous && !reflect.DeepEqual(value(&s.own[user]).Interface(), value(&agreed).Interface())
		})
		if other < 0 {
			continue
		}
		key := field.Tag.Get("toml")
		differ := fmt.Sprintf("bundles %q and %q share sprites and differ in %s", s.scenes[users[0]].Name, s.scenes[users[other]].Name, key)
		if ofSprite := len(field.Index) > 1; ofSprite && key != "trim" {
			return agreed, fmt.Errorf("%s; give them the same value, or set it for the sprites with a [[rule]]", differ)
		}
		value(&agreed).Set(value(&s.top))
		if s.differing[key] == "" {
			s.differing[key] = differ + ", so what they share takes the project's"
		}
	}
	return agreed, nil
}
