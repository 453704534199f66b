package target

import (
	"math"
	"path"
	"strings"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// How many atlases package batch draws from in one call, and how many texture
// arrays they may have between them.
const sheetsPerCall, arraysPerCall = 8, 11

// A Scene is what loading one of a job's bundles takes, at one scale.
type Scene struct {
	// Name, like the names in Depends and Bundles, ends in the variant: "menu@0.5x".
	Name       string   `json:"name"`
	Depends    []string `json:"depends"`
	Persistent bool     `json:"persistent"`
	// Bundles are all the atlases that it loads, and VideoMemory their sum.
	Bundles     []string `json:"bundles"`
	VideoMemory int64    `json:"video_memory"`
	OneDrawCall bool     `json:"one_draw_call"`
	// Unlisted is the share of those atlases' sprite area that the scene did
	// not ask for, from 0 to 1.
	Unlisted float64 `json:"unlisted"`
}

// A release is the bundles of one scale.
type release struct {
	// variant is "" or such as "@0.5x". For package store it is the release's
	// folder, and for an engine it follows the name of each atlas.
	variant string
	bundles []*manifest.Bundle
	// targets and unlisted, which is [Scene.Unlisted], are by the bundle's name.
	targets  map[string]*Target
	unlisted map[string]float64
}

// addRelease adds the bundles at scale v, with a target for each that has sprites.
func (p *Plan) addRelease(job *Job, shares []share, v int) {
	r := release{variant: job.Recipe.Variant(v), targets: map[string]*Target{}, unlisted: map[string]float64{}}
	for _, s := range shares {
		listed := &manifest.Bundle{Name: s.Name, Depends: s.Depends, Shared: s.Scene < 0, Persistent: job.Bundles[s.Name].Persistent}
		r.bundles, r.unlisted[s.Name] = append(r.bundles, listed), s.Unlisted
		if s.set == nil {
			continue
		}
		t := newTarget(strings.Map(safeInFileName, strings.ReplaceAll(s.Name, "+", "_")), s.set, s.recipe, v)
		t.Name, t.Variant, t.listed = s.Name+r.variant, r.variant, listed
		t.naming.debugVariant = "." + strings.Map(safeInFileName, s.Name) + r.variant
		if job.Recipe.ForStore() {
			t.naming.folder, t.naming.byContent = r.variant, true
		} else {
			t.naming.Variant, t.naming.Hashed = r.variant, *job.Recipe.HashNames
		}
		p.Targets, r.targets[s.Name] = append(p.Targets, t), t
	}
	p.releases = append(p.releases, r)
}

// safeInFileName is needed because a bundle's name can be any text. An atlas's
// files also do without the "+" of a shared one, which some servers take for a space.
func safeInFileName(c rune) rune {
	if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '+' || c == '-' {
		return c
	}
	return '_'
}

// Manifests returns the files that list the bundles, and what each scene loads.
// The targets must have been exported. A plain build has neither.
func (p *Plan) Manifests() (files []artifact.Artifact, scenes []Scene, err error) {
	for _, t := range p.Targets {
		t.list()
	}
	var m *manifest.Manifest
	for _, r := range p.releases {
		if m, err = manifest.New(r.bundles); err != nil {
			return nil, nil, diag.Advise(err, "raise merge-below, or split the project")
		}
		for _, b := range r.bundles {
			if !b.Shared {
				scenes = append(scenes, r.scene(m, b))
			}
		}
		if !p.recipe.ForStore() {
			continue
		}
		data, err := m.Marshal()
		if err != nil {
			return nil, nil, diag.In(manifest.Name, err)
		}
		files = append(files, artifact.Text(path.Join(r.variant, manifest.Name), artifact.Manifest, data))
	}
	if m != nil && !p.recipe.ForStore() {
		if files, err = p.engineManifests(m); err != nil {
			return nil, nil, err
		}
	}
	return files, scenes, p.checkNames(files)
}

// list completes the target's entry in package store's manifest, if it has one.
func (t *Target) list() {
	if !t.naming.byContent {
		return
	}
	a := t.Layout.Atlas
	t.listed.VideoMemory = a.VideoMemory()
	for _, s := range a.Sprites {
		t.listed.Sprites = append(t.listed.Sprites, manifest.Sprite{Name: s.Name, ID: s.ID})
	}
	for _, animation := range a.Animations {
		t.listed.Animations = append(t.listed.Animations, animation.Name)
	}
}

func (r *release) scene(m *manifest.Manifest, b *manifest.Bundle) Scene {
	scene := Scene{Name: b.Name + r.variant, Depends: []string{}, Persistent: b.Persistent, Bundles: []string{}, Unlisted: r.unlisted[b.Name]}
	for _, name := range b.Depends {
		scene.Depends = append(scene.Depends, name+r.variant)
	}
	arrays := 0
	for _, needed := range m.Needs(b) {
		if t := r.targets[needed.Name]; t != nil {
			a := t.Layout.Atlas
			scene.Bundles, scene.VideoMemory = append(scene.Bundles, t.Name), scene.VideoMemory+a.VideoMemory()
			arrays += len(a.ArrayLayout(a.StoredTextures()[0], math.MaxInt).Arrays)
		}
	}
	scene.OneDrawCall = len(scene.Bundles) <= sheetsPerCall && arrays <= arraysPerCall
	return scene
}
