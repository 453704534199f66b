// Package build packs folders of art into files on disk, as the atlaspack
// command does. It reads meta and project files, reuses the work of earlier
// builds, and leaves earlier output whole when it fails.
//
// This package holds the order of the stages. Each stage is a package under
// atlas/internal, which docs/architecture.md describes.
package build

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/importer"
	"github.com/atlaspack/atlaspack/atlas/internal/output"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/target"
)

// Run does a job. Its error names every file at fault, and [Diagnostics] lists them.
// If only the output is at fault, the result still says what was made.
func Run(ctx context.Context, job Job) (*Result, error) {
	result, err := run(ctx, &job)
	if err != nil {
		return result, cmp.Or(ctx.Err(), err)
	}
	job.Watcher.Wrote(slices.Concat(result.Written, result.Removed))
	if job.Mode == Write {
		job.Watcher.Keep(result.Manifests)
		for _, out := range result.Atlases {
			job.Watcher.Keep(out.Files)
		}
	}
	return result, nil
}

func run(ctx context.Context, job *Job) (*Result, error) {
	began := time.Now()
	job.followTemplates()
	recipe, err := job.recipe()
	if err != nil {
		return nil, err
	}
	out := job.folder(recipe)
	caches := openCaches(recipe, out)

	found, scanErr := job.scan(ctx, recipe, out)
	inputs := inputsKey(job, recipe, found, began)
	if scanErr == nil && !job.Detail && job.Mode != InMemory {
		if last := caches.lastResult(ctx, inputs, out); last != nil {
			return last, nil
		}
	}

	// Importing goes ahead after a failed scan, to report all faults at once.
	imports := &importer.Importer{Cache: caches.work, Began: began, Progress: job.counter("Reading")}
	plan, err := job.plan(ctx, recipe, found.Assets, imports)
	if err = errors.Join(scanErr, err); err != nil {
		return nil, err
	}
	if err := render(ctx, job, plan.Targets, out, caches.work); err != nil {
		return nil, err
	}
	manifests, scenes, err := plan.Manifests()
	if err != nil {
		return nil, err
	}
	result := newResult(out, recipe, found, plan, manifests, scenes)
	if job.Detail {
		result.addDetail(plan.Targets, found.Assets)
	}

	var saving sync.WaitGroup
	saving.Go(caches.work.Save)
	defer saving.Wait()
	if job.Mode == InMemory {
		return result, nil
	}
	changes, err := out.Publish(ctx, job.request(recipe, found.Assets, plan.Targets, manifests))
	if err != nil {
		return result, err
	}
	if job.Mode == Write {
		caches.remember(inputs, result, out)
	}
	result.add(changes)
	return result, nil
}

// render takes each target from its pieces to its files, in memory.
func render(ctx context.Context, job *Job, targets []*target.Target, out *output.Folder, work *cache.File) error {
	job.report("Arranging", 0, 0)
	share, problems := job.shares("Packing", len(targets)), make([]error, len(targets))
	err := parallel.For(ctx, len(targets), func(_ *struct{}, i int) error {
		t := targets[i]
		err := t.Arrange(ctx, out, work)
		if err == nil {
			err = t.Encode(ctx, share())
		}
		if err == nil {
			err = t.Export(out)
		}
		if err == nil && job.Mode != InMemory {
			err = t.Outline(ctx, out)
		}
		problems[i] = t.Explain(err)
		return nil
	})
	// The variants of an atlas mostly fail alike.
	return cmp.Or(err, diag.Distinct(errors.Join(problems...)))
}

func (j *Job) scan(ctx context.Context, r *settings.Recipe, out *output.Folder) (scan.Result, error) {
	found, err := scan.Scan(ctx, scan.Options{
		Inputs: j.Inputs, Exclude: r.Exclude, Names: settings.NamePattern(*r.Name), Companions: r.Companion, Rules: j.Rules, Sprites: r.SpriteSettings,
		PackedIn: out.PackedIn, Watcher: j.Watcher,
	})
	found.Notes = slices.Concat(found.Notes, out.PassedOver(), j.outputNotes())
	return found, err
}

func (j *Job) plan(ctx context.Context, r *settings.Recipe, assets []*scan.Asset, imports *importer.Importer) (*target.Plan, error) {
	if len(assets) == 0 {
		return nil, nil // the scan has said why
	}
	_, name := j.place()
	return target.NewPlan(ctx, &target.Job{
		Name: name, Assets: assets, Layers: j.layers(), Recipe: r, Bundles: j.Bundles, MergeBelow: j.MergeBelow, Importer: imports,
	})
}

func (j *Job) request(r *settings.Recipe, assets []*scan.Asset, targets []*target.Target, manifests []File) output.Request {
	request := output.Request{Formats: r.Formats, Force: j.Force, DryRun: j.Mode == DryRun}
	if j.Flags.Format == nil {
		request.Project = j.Project
	}
	for _, t := range targets {
		request.Files, request.Layout = append(request.Files, t.Files...), output.AddLayout(request.Layout, t.Layout.Atlas)
	}
	request.Files = append(request.Files, manifests...)
	request.Sources = func(yield func(string, disk.State) bool) {
		for _, path := range j.templates() {
			if state, _ := disk.StateOf(path); !yield(path, state) {
				return
			}
		}
		for _, a := range assets {
			for f := range a.Files() {
				if !yield(f.Path, f.State) {
					return
				}
			}
		}
	}
	return request
}
