package manifest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/suggest"
)

// A Kind is a way to ask for a bundle.
type Kind uint8

// The kinds.
const (
	ByName Kind = iota
	BySprite
	ByID
	ByAnimation
	byAtlas
	kinds
)

func (k Kind) String() string {
	return [...]string{"bundle", "sprite", "sprite ID", "animation", "atlas"}[k]
}

// A Key names a bundle or something in one.
type Key struct {
	Kind Kind
	Text string
}

func (k Key) String() string { return fmt.Sprintf("%v %q", k.Kind, k.Text) }

// Keys yields the keys of the bundle's sprites and animations.
func (b *Bundle) Keys(yield func(Key) bool) {
	for _, s := range b.Sprites {
		if !yield(Key{BySprite, s.Name}) || s.ID != "" && !yield(Key{ByID, s.ID}) {
			return
		}
	}
	for _, name := range b.Animations {
		if !yield(Key{ByAnimation, name}) {
			return
		}
	}
}

// New checks and indexes bundles, each of which follows its dependencies.
func New(bundles []*Bundle) (*Manifest, error) {
	if len(bundles) > limit.Bundles {
		return nil, fmt.Errorf("%d bundles are over the limit of %d", len(bundles), limit.Bundles)
	}
	m := &Manifest{Bundles: bundles}
	for kind := range m.homes {
		m.homes[kind] = map[string]*Bundle{}
	}
	files, sprites := map[string]File{}, 0
	for i, b := range bundles {
		if b == nil {
			return nil, errors.New("a bundle is null")
		}
		sprites += len(b.Sprites)
		if sprites > limit.Sprites {
			return nil, fmt.Errorf("the sprites are over the limit of %d", limit.Sprites)
		}
		b.position = i
		if err := errors.Join(b.checkFiles(files), m.add(b)); err != nil {
			return nil, fmt.Errorf("bundle %q: %w", b.Name, err)
		}
	}
	return m, nil
}

// CheckName reports a name that a bundle cannot have.
func CheckName(name string) error {
	if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return errors.New("its name must be text on one line")
	}
	return nil
}

func (m *Manifest) add(b *Bundle) error {
	if err := CheckName(b.Name); err != nil {
		return err
	}
	for _, name := range b.Depends {
		if m.Home(Key{ByName, name}) == nil {
			return fmt.Errorf("it depends on %q, which is not listed before it", name)
		}
	}
	keys := slices.AppendSeq([]Key{{ByName, b.Name}}, b.Keys)
	if b.Atlas() != "" {
		keys = append(keys, Key{byAtlas, b.Atlas()})
	}
	for _, key := range keys {
		if other := m.Home(key); other != nil {
			return fmt.Errorf("%v is already in bundle %q", key, other.Name)
		}
		m.homes[key.Kind][key.Text] = b
	}
	return nil
}

// Home returns the bundle that key names or is in, or nil.
func (m *Manifest) Home(key Key) *Bundle { return m.homes[key.Kind][key.Text] }

// Find is [Manifest.Home] with an error that suggests near names.
func (m *Manifest) Find(key Key) (*Bundle, error) {
	if b := m.Home(key); b != nil {
		return b, nil
	}
	return nil, fmt.Errorf("%v %w%s", key, atlas.ErrNotFound, suggest.Hint(key.Text, maps.Keys(m.homes[key.Kind])))
}

// Needs returns b and all that it depends on, dependencies first.
func (m *Manifest) Needs(b *Bundle) []*Bundle {
	needs, seen := []*Bundle{b}, map[*Bundle]bool{b: true}
	for i := 0; i < len(needs); i++ {
		for _, name := range needs[i].Depends {
			if next := m.Home(Key{ByName, name}); !seen[next] {
				needs, seen[next] = append(needs, next), true
			}
		}
	}
	slices.SortFunc(needs, func(a, b *Bundle) int { return a.position - b.position })
	return needs
}

// Files returns each file once, although equal pages serve several bundles.
func (m *Manifest) Files() []File {
	var files []File
	seen := map[string]bool{}
	for _, b := range m.Bundles {
		for _, f := range b.Files {
			if !seen[f.Name] {
				files, seen[f.Name] = append(files, f), true
			}
		}
	}
	return files
}
