package interop

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// A Scene is the atlases that a game loads by one name.
type Scene struct {
	Name string
	// Atlases has each at every scale, and the scales of one together.
	Atlases []Exported
}

// Exported is an atlas, and the output that it was exported to.
type Exported struct {
	Output
	Atlas *atlas.Atlas
}

// Manifests returns the files from which a game loads scenes by name: PixiJS's
// manifest.json, and for each scale Phaser's pack.json and, for any other
// engine, scenes.json.
func Manifests(formats []Format, scenes []Scene) ([]atlas.File, error) {
	var files []atlas.File
	for _, f := range formats {
		if f.pageless {
			continue
		}
		f.manifest = cmp.Or(f.manifest, &emit.SceneList)
		for _, variant := range f.variants(scenes) {
			file, err := f.writeManifest(scenes, variant)
			if err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(files, func(other atlas.File) bool { return other.Name == file.Name }) {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

// ownManifests returns the manifests that an atlas needs outside any bundle,
// such as "game.pack.json".
func (o Output) ownManifests(formats []Format, a *atlas.Atlas) ([]atlas.File, error) {
	hasBlocks := slices.ContainsFunc(a.Textures, func(t atlas.Texture) bool { return t.BlockSide() > 0 })
	i := slices.IndexFunc(formats, func(f Format) bool { return f.manifest != nil && f.manifest.ForBlocks })
	if o.Bundled || !hasBlocks || i < 0 {
		return nil, nil
	}
	f := formats[i]
	file, err := f.writeManifest([]Scene{{Name: emit.Family(o.Name), Atlases: []Exported{{o, a}}}}, o.variant())
	file.Name = o.Name + "." + f.manifest.Name + ".json"
	return []atlas.File{file}, err
}

// variants returns what follows the name of each manifest: "" and such as "@0.5x".
func (f Format) variants(scenes []Scene) (variants []string) {
	if !f.manifest.EachScale {
		return []string{""}
	}
	for _, scene := range scenes {
		for _, e := range scene.Atlases {
			if !slices.Contains(variants, e.variant()) {
				variants = append(variants, e.variant())
			}
		}
	}
	return variants
}

func (o Output) variant() string { return o.Name[len(emit.Family(o.Name)):] }

func (f Format) writeManifest(scenes []Scene, variant string) (file atlas.File, err error) {
	listed := make([]emit.Scene, len(scenes))
	for i, scene := range scenes {
		listed[i].Name = scene.Name
		for _, e := range scene.Atlases {
			if !f.manifest.EachScale || e.variant() == variant {
				listed[i].Sources = append(listed[i].Sources, f.sources(e)...)
			}
		}
	}
	file.Name = f.manifest.Name + variant + ".json"
	if file.Data, err = f.manifest.Write(listed); err != nil {
		return file, fmt.Errorf("format %s: %w", f.Name, err)
	}
	return file, nil
}

// sources returns the main file of an atlas in each texture that f uses.
func (f Format) sources(e Exported) (sources []emit.Source) {
	used, _ := f.uses(e.Atlas.StoredTextures()) // Export has checked them
	stem := emit.Output(e.Output).Stem()
	for _, t := range used {
		suffix := f.Suffix
		if len(used) > 1 {
			suffix = t.tag() + suffix
		}
		sources = append(sources, emit.Source{
			Atlas: emit.Family(e.Name), Stem: stem, File: stem + suffix, Scale: e.Atlas.Scale, Texture: t.Texture, Tag: t.tag()[1:],
			Premultiplied: e.Atlas.Premultiplied,
		})
	}
	return sources
}
