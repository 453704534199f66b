package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// sheetsPerCall is how many atlases package batch draws from in one call.
const sheetsPerCall = 8

// A Scene is what loading one of the job's bundles takes, at one scale.
type Scene struct {
	// Name, like the names in Depends and Bundles, ends as [Output.Name] does.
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
	folder   string
	earlier  *manifest.Manifest
	manifest *manifest.Manifest
	file     File
}

// renderBundles makes every bundle's files and the manifests, in memory.
func (b *builder) renderBundles(ctx context.Context, assets []*asset, top *recipe, scanErr error) error {
	if scanErr != nil {
		return scanErr
	}
	parts, err := b.split(ctx, assets, top)
	if err != nil {
		return err
	}
	keeps := slices.ContainsFunc(parts, func(p part) bool { return p.style != nil && p.style.keepLayout })
	b.releases = make([]release, len(top.variants))
	for v := range b.releases {
		r := &b.releases[v]
		if r.folder = top.variant(v); keeps {
			if r.earlier, err = manifest.Installed(b.outputPath(r.folder)); err != nil {
				return err
			}
		}
	}
	packed, problems, step := make([]packedPart, len(parts)), make([]error, len(parts)), b.progress("Packing")
	err = parallel.For(ctx, len(parts), func(_ *struct{}, i int) (err error) {
		if packed[i], err = b.renderPart(ctx, &parts[i]); err != nil {
			problems[i] = fmt.Errorf("bundle %q: %w", parts[i].Name, err)
		}
		step(len(parts))
		return nil
	})
	if err = cmp.Or(ctx.Err(), err, errors.Join(problems...)); err != nil {
		return err
	}
	for _, p := range packed {
		b.result.Notes = append(b.result.Notes, p.notes...)
	}
	for v := range b.releases {
		if err := b.assemble(&b.releases[v], v, parts, packed); err != nil {
			return err
		}
	}
	return nil
}

// A packedPart has an output and its files for each scale, or none without sprites.
type packedPart struct {
	outputs []Output
	files   [][]manifest.File
	notes   []string
}

func (b *builder) renderPart(ctx context.Context, p *part) (packed packedPart, err error) {
	if p.set == nil {
		return packed, nil
	}
	// The sidecar comes later, when the pages have their names.
	r := *p.style.recipe
	r.variants, r.formats, r.keepLayout = slices.Clone(r.variants), nil, false
	for v, release := range b.releases {
		if p.style.keepLayout {
			if r.variants[v].KeepLayout, err = b.earlierBundle(release, p.Name); err != nil {
				return packed, err
			}
		}
	}
	quiet := &builder{memory: b.memory, dir: b.dir, bundled: true}
	if packed.outputs, err = quiet.render(ctx, p.set, &r, p.Name); err != nil {
		return packed, err
	}
	packed.notes = quiet.result.Notes
	for v, out := range packed.outputs {
		folder := b.releases[v].folder
		files, err := nameByContent(out.Detail, folder, r.embed)
		if err != nil {
			return packed, err
		}
		out = b.describe(p.Name+folder, out.Detail)
		out.stem, out.VideoMemory = b.name+"."+strings.Map(safeInFileName, p.Name)+folder, arrayMemory(out.Detail.Atlas)
		packed.outputs[v], packed.files = out, append(packed.files, files)
	}
	return packed, nil
}

// arrayMemory returns what an atlas takes as package batch holds it: in a
// texture array, whose every layer is as wide and as high as any page.
func arrayMemory(a *atlas.Atlas) int64 {
	layer := a.Pages[0]
	for _, page := range a.Pages {
		layer.Size.X, layer.Size.Y = max(layer.Size.X, page.Size.X), max(layer.Size.Y, page.Size.Y)
	}
	usage, _ := (&atlas.Atlas{Pages: []atlas.Page{layer}, MipLevels: a.MipLevels}).Usage()
	return usage.VideoMemory * int64(len(a.Pages))
}

func safeInFileName(c rune) rune {
	if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '+' || c == '-' {
		return c
	}
	return '_'
}

// earlierBundle returns the layout that the named bundle has in the output, or nil.
func (b *builder) earlierBundle(r release, name string) (*atlas.Atlas, error) {
	if r.earlier == nil {
		return nil, nil
	}
	was := r.earlier.Home(manifest.Key{Kind: manifest.ByName, Text: name})
	if was == nil || was.Atlas() == "" {
		return nil, nil
	}
	earlier, err := atlas.LoadMetadata(os.DirFS(b.dir), path.Join(r.folder, was.Atlas()))
	if err != nil {
		return nil, fmt.Errorf("keep-layout cannot read its layout in %s: %w; restore it, or run once without keep-layout", b.dir, err)
	}
	return earlier, nil
}

// nameByContent renames the atlas's pages, and adds its sidecar unless it is a single file.
func nameByContent(d *Detail, folder string, embed bool) (files []manifest.File, err error) {
	name := func(f *File, ext string) string {
		listed := manifest.NewFile(ext, f.parts...)
		files, f.Name = append(files, listed), path.Join(folder, listed.Name)
		return listed.Name
	}
	if embed {
		name(&d.Files[0], singleFileExt)
		return files, nil
	}
	for i, picture := range d.Atlas.Pictures() {
		picture.File = name(&d.Files[i], ".png")
	}
	sidecar, err := d.Atlas.Sidecar()
	d.Files = append(d.Files, File{parts: [][]byte{sidecar}})
	name(&d.Files[len(d.Files)-1], sidecarExt)
	return files, err
}

// assemble makes the manifest of variant v, and adds its bundles to the result.
func (b *builder) assemble(r *release, v int, parts []part, packed []packedPart) (err error) {
	bundles := make([]*manifest.Bundle, len(parts))
	for i, p := range parts {
		bundles[i] = &manifest.Bundle{Name: p.Name, Depends: p.Depends, Shared: p.Scene < 0, Persistent: b.job.Bundles[p.Name].Persistent}
		if p.set != nil {
			listContents(bundles[i], &packed[i].outputs[v], packed[i].files[v])
			b.result.Atlases = append(b.result.Atlases, packed[i].outputs[v])
		}
	}
	if r.manifest, err = manifest.New(bundles); err != nil {
		return fmt.Errorf("%w; raise merge-below, or split the project", err)
	}
	data, err := r.manifest.Marshal()
	if err != nil {
		return fmt.Errorf("%s: %w", manifest.Name, err)
	}
	r.file = File{path.Join(r.folder, manifest.Name), [][]byte{data}}
	b.result.Manifests = append(b.result.Manifests, b.outputPath(r.file.Name))
	b.result.otherFiles = append(b.result.otherFiles, fileSum{b.outputPath(r.file.Name), r.file.sum()})
	for i, p := range parts {
		if p.Scene >= 0 {
			b.result.Scenes = append(b.result.Scenes, r.describeScene(bundles[i], p.Unlisted))
		}
	}
	return nil
}

func listContents(b *manifest.Bundle, out *Output, files []manifest.File) {
	b.Files, b.VideoMemory = files, out.VideoMemory
	for _, s := range out.Detail.Atlas.Sprites {
		b.Sprites = append(b.Sprites, manifest.Sprite{Name: s.Name, ID: s.ID})
	}
	for _, animation := range out.Detail.Atlas.Animations {
		b.Animations = append(b.Animations, animation.Name)
	}
}

func (r *release) describeScene(b *manifest.Bundle, unlisted float64) Scene {
	scene := Scene{Name: b.Name + r.folder, Depends: []string{}, Persistent: b.Persistent, Bundles: []string{}, Unlisted: unlisted}
	for _, name := range b.Depends {
		scene.Depends = append(scene.Depends, name+r.folder)
	}
	for _, needed := range r.manifest.Needs(b) {
		if needed.Atlas() != "" {
			scene.Bundles, scene.VideoMemory = append(scene.Bundles, needed.Name+r.folder), scene.VideoMemory+needed.VideoMemory
		}
	}
	scene.OneDrawCall = len(scene.Bundles) <= sheetsPerCall
	return scene
}
