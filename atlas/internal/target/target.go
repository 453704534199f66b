// Package target decides which atlases a job makes, and takes each through the
// stages from pieces to files. A plain build has one for each scale, and a
// project with bundles has many; all take the same path.
package target

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/importer"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// A Target is one atlas at one scale.
type Target struct {
	// Name is such as "game", or "menu@0.5x" for a bundle.
	Name string
	// Variant is what the targets that a game loads together have in common: ""
	// or such as "@0.5x". A bundle's own scale does not change it.
	Variant string
	// Sources maps each sprite's name to the path of its image.
	Sources map[string]string

	// The stages fill these in.
	Layout *pack.Layout
	Files  []artifact.Artifact
	Notes  []diag.Diagnostic
	// Textures is empty if the pages are plain PNG.
	Textures []Texture

	recipe     *settings.Recipe
	options    pack.Options
	pieces     []pack.Piece
	animations []atlas.Animation
	naming     naming
	// exported is what the formats were told of the output.
	exported interop.Output
	// listed is a bundle's entry in its manifest, and nil in a plain build.
	listed *manifest.Bundle
}

// A naming is how a target's files are named.
type naming struct {
	pack.Naming
	// folder holds the files, within the output folder.
	folder string
	// data names the metadata.
	data settings.FileNames
	// byContent renames each file after its checksum.
	byContent bool
	// debugVariant follows the output's name in those of debug images.
	debugVariant string
}

// A Job is what a plan is made from.
type Job struct {
	// Name is the name of a plain build's atlas.
	Name   string
	Assets []*scan.Asset
	// Layers are the settings, less those of any bundle, and Recipe is their result.
	Layers     settings.Layers
	Recipe     *settings.Recipe
	Bundles    map[string]settings.Bundle
	MergeBelow settings.Size
	Importer   *importer.Importer
}

// A Plan is the atlases of a job.
type Plan struct {
	Targets []*Target
	Notes   []diag.Diagnostic
	// Unbundled names the images that no bundle lists.
	Unbundled []string
	// JoinedAnimations are loaded whole by a bundle that lists only some of
	// their frames. CutAnimations are left out, as no bundle lists all of theirs.
	JoinedAnimations, CutAnimations []string

	// releases has the bundles of each scale, if there are bundles.
	releases []release
	recipe   *settings.Recipe
}

// NewPlan imports the job's assets and shares them out among targets. Its
// error names every file at fault.
func NewPlan(ctx context.Context, job *Job) (*Plan, error) {
	if len(job.Bundles)+len(job.Recipe.BundleFolders) > 0 {
		if job.Recipe.HasFileNames() {
			return nil, errors.New("bundles name their own files; leave out data-name, page-name and variant-names")
		}
		return planBundles(ctx, job)
	}
	if *job.Recipe.HashNames {
		return nil, diag.ForKey("hash-names", errors.New("hash-names needs bundles, whose manifest gives a game the names; add a [bundle] or bundle-folders"))
	}
	imports, err := job.Importer.ImportAll(ctx, job.Assets, slices.Repeat([]*settings.Recipe{job.Recipe}, len(job.Assets)))
	set, clashes := importer.Gather(job.Assets, imports)
	if err = errors.Join(err, clashes); err != nil {
		return nil, err
	}
	plan := &Plan{Notes: append(job.Recipe.IdleKeys(), set.Advice()...)}
	for v := range set.Pieces {
		plan.Targets = append(plan.Targets, newTarget(job.Name, set, job.Recipe, v))
	}
	return plan, nil
}

// newTarget returns variant v of a set, with its files named after name.
func newTarget(name string, set *importer.Set, r *settings.Recipe, v int) *Target {
	variant, names := r.Variant(v), r.FileNames(name, v)
	return &Target{
		Name: name + variant, Variant: variant, Sources: set.Sources,
		recipe: r, options: r.Variants[v], pieces: set.Pieces[v], animations: set.Animations,
		naming: naming{
			Naming: pack.Naming{Name: name, Variant: variant, Page: names.Page, Embed: *r.Embed, Containers: r.Containers},
			folder: names.Folder, data: names, debugVariant: strings.ReplaceAll(variant, "/", "_"),
		},
	}
}

// Recipe returns the settings that the target's sprites were imported by.
func (t *Target) Recipe() *settings.Recipe { return t.recipe }

// Digests returns one of each sprite's pixels, by its name.
func (t *Target) Digests() map[string][16]byte {
	digests := make(map[string][16]byte, len(t.pieces))
	for i := range t.pieces {
		digests[t.pieces[i].Sprite.Name] = t.pieces[i].Digest
	}
	return digests
}

// Explain says which bundle a stage's error is about, if the target is one.
func (t *Target) Explain(err error) error {
	if t.listed == nil {
		return err
	}
	return diag.Within(fmt.Sprintf("bundle %q", t.listed.Name), err)
}
