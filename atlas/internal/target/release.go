package target

import (
	"path"
	"strings"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

// sheetsPerCall is how many atlases package batch draws from in one call.
const sheetsPerCall = 8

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

// A release is the bundles of one scale, which have a folder and a manifest of their own.
type release struct {
	// folder is "" or such as "@0.5x".
	folder  string
	bundles []*manifest.Bundle
	// unlisted is [Scene.Unlisted] by the bundle's name.
	unlisted map[string]float64
}

// addRelease adds the bundles at scale v, with a target for each that has sprites.
func (p *Plan) addRelease(job *Job, shares []share, v int) {
	r := release{folder: job.Recipe.Variant(v), unlisted: map[string]float64{}}
	for _, s := range shares {
		listed := &manifest.Bundle{Name: s.Name, Depends: s.Depends, Shared: s.Scene < 0, Persistent: job.Bundles[s.Name].Persistent}
		r.bundles, r.unlisted[s.Name] = append(r.bundles, listed), s.Unlisted
		if s.set == nil {
			continue
		}
		t := newTarget(s.Name, s.set, s.recipe, v)
		t.Name, t.listed = s.Name+r.folder, listed
		t.naming.folder, t.naming.byContent = r.folder, true
		t.naming.debugVariant = "." + strings.Map(safeInFileName, s.Name) + r.folder
		p.Targets = append(p.Targets, t)
	}
	p.releases = append(p.releases, r)
}

// safeInFileName is needed because a bundle's name can be any text.
func safeInFileName(c rune) rune {
	if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '+' || c == '-' {
		return c
	}
	return '_'
}

// Manifests returns the file that lists the bundles of each scale, and what
// each scene loads. The targets must have been exported. A plain build has neither.
func (p *Plan) Manifests() (files []artifact.Artifact, scenes []Scene, err error) {
	for _, t := range p.Targets {
		t.list()
	}
	for _, r := range p.releases {
		m, err := manifest.New(r.bundles)
		if err != nil {
			return nil, nil, diag.Advise(err, "raise merge-below, or split the project")
		}
		data, err := m.Marshal()
		if err != nil {
			return nil, nil, diag.In(manifest.Name, err)
		}
		files = append(files, artifact.Text(path.Join(r.folder, manifest.Name), artifact.Manifest, data))
		for _, b := range r.bundles {
			if !b.Shared {
				scenes = append(scenes, r.scene(m, b))
			}
		}
	}
	return files, scenes, nil
}

// list completes the target's entry in its manifest, if it has one.
func (t *Target) list() {
	if t.listed == nil {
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
	scene := Scene{Name: b.Name + r.folder, Depends: []string{}, Persistent: b.Persistent, Bundles: []string{}, Unlisted: r.unlisted[b.Name]}
	for _, name := range b.Depends {
		scene.Depends = append(scene.Depends, name+r.folder)
	}
	for _, needed := range m.Needs(b) {
		if needed.Atlas() != "" {
			scene.Bundles, scene.VideoMemory = append(scene.Bundles, needed.Name+r.folder), scene.VideoMemory+needed.VideoMemory
		}
	}
	scene.OneDrawCall = len(scene.Bundles) <= sheetsPerCall
	return scene
}
