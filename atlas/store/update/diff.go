package update

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// Changes are the difference between two builds.
type Changes struct {
	// Bundles are those that differ, and Unchanged counts the rest.
	Bundles   []BundleChange `json:"bundles"`
	Unchanged int            `json:"unchanged"`
	// Sprites are those that came, went, or changed name or bundle.
	Sprites []SpriteChange `json:"sprites"`
	// Download is what a player with the old build fetches, and Total one with
	// nothing. Both count the manifest.
	Download Amount `json:"download"`
	Total    Amount `json:"total"`
}

// An Amount is some files.
type Amount struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`
}

func (a *Amount) add(bytes int64) { a.Files, a.Bytes = a.Files+1, a.Bytes+bytes }

// A BundleChange is a bundle that differs.
type BundleChange struct {
	Name string `json:"name"`
	// Change is "added", "removed" or "changed".
	Change string `json:"change"`
	// Download is its new files, less those of a bundle before it in the list.
	Download Amount `json:"download"`
}

// A SpriteChange is a sprite that differs.
type SpriteChange struct {
	Name string `json:"name"`
	// Change is "added", "removed", "renamed" (the ID is the same) or "moved".
	Change string `json:"change"`
	Bundle string `json:"bundle"`
	// Was is the old name of one that is renamed, or the old bundle of one that is moved.
	Was string `json:"was,omitempty"`
}

// Diff compares two builds by their manifests alone. Each is a folder, a
// manifest file, or an address as for [Sync]. Options may be nil.
func Diff(ctx context.Context, before, after string, options *Options) (*Changes, error) {
	old, oldData, err := open(ctx, before, options)
	if err != nil {
		return nil, err
	}
	fresh, freshData, err := open(ctx, after, options)
	if err != nil {
		return nil, err
	}
	c := &Changes{Bundles: []BundleChange{}, Sprites: []SpriteChange{}}
	c.Total.add(int64(len(freshData)))
	if !slices.Equal(oldData, freshData) {
		c.Download = c.Total
	}
	for _, f := range fresh.Files() {
		c.Total.add(f.Size)
	}
	c.compareBundles(old, fresh)
	c.compareSprites(old, fresh)
	return c, nil
}

func open(ctx context.Context, place string, options *Options) (*manifest.Manifest, []byte, error) {
	if isURL(place) {
		s, err := newServer(place, options)
		if err != nil {
			return nil, nil, err
		}
		r, err := s.release(ctx, false)
		if err != nil {
			return nil, nil, err
		}
		return r.Manifest, r.data, nil
	}
	info, err := os.Stat(place)
	if err != nil {
		return nil, nil, err
	}
	if info.IsDir() {
		place = filepath.Join(place, manifest.Name)
	}
	data, err := limit.ReadFile(os.DirFS(filepath.Dir(place)), filepath.Base(place), limit.ManifestBytes)
	if err != nil {
		return nil, nil, fmt.Errorf("in %s: %w", filepath.Dir(place), err)
	}
	m, err := manifest.Parse(place, data)
	return m, data, err
}

func (c *Changes) compareBundles(old, fresh *manifest.Manifest) {
	has := map[string]bool{}
	for _, f := range old.Files() {
		has[f.Name] = true
	}
	for _, b := range fresh.Bundles {
		change := BundleChange{Name: b.Name, Change: "changed"}
		for _, f := range b.Files {
			if !has[f.Name] {
				has[f.Name] = true
				change.Download.add(f.Size)
				c.Download.add(f.Size)
			}
		}
		was := old.Home(manifest.Key{Kind: manifest.ByName, Text: b.Name})
		if was == nil {
			change.Change = "added"
		} else if slices.Equal(was.Files, b.Files) && slices.Equal(was.Depends, b.Depends) && was.Persistent == b.Persistent {
			c.Unchanged++
			continue
		}
		c.Bundles = append(c.Bundles, change)
	}
	for _, b := range old.Bundles {
		if fresh.Home(manifest.Key{Kind: manifest.ByName, Text: b.Name}) == nil {
			c.Bundles = append(c.Bundles, BundleChange{Name: b.Name, Change: "removed"})
		}
	}
}

func (c *Changes) compareSprites(old, fresh *manifest.Manifest) {
	oldNames := map[string]string{}
	for _, b := range old.Bundles {
		for _, s := range b.Sprites {
			if s.ID != "" {
				oldNames[s.ID] = s.Name
			}
		}
	}
	renamed := map[string]bool{}
	for _, b := range fresh.Bundles {
		for _, s := range b.Sprites {
			switch home, was := old.Home(manifest.Key{Kind: manifest.BySprite, Text: s.Name}), oldNames[s.ID]; {
			case was != "" && was != s.Name:
				c.Sprites, renamed[was] = append(c.Sprites, SpriteChange{s.Name, "renamed", b.Name, was}), true
			case home == nil:
				c.Sprites = append(c.Sprites, SpriteChange{s.Name, "added", b.Name, ""})
			case home.Name != b.Name:
				c.Sprites = append(c.Sprites, SpriteChange{s.Name, "moved", b.Name, home.Name})
			}
		}
	}
	for _, b := range old.Bundles {
		for _, s := range b.Sprites {
			if !renamed[s.Name] && fresh.Home(manifest.Key{Kind: manifest.BySprite, Text: s.Name}) == nil {
				c.Sprites = append(c.Sprites, SpriteChange{s.Name, "removed", b.Name, ""})
			}
		}
	}
}
