package target

import (
	"fmt"
	"path"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/filename"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// engineManifests returns the files from which an engine loads each scene with
// all that it depends on. The graph is that of any one scale.
func (p *Plan) engineManifests(graph *manifest.Manifest) (files []artifact.Artifact, err error) {
	var scenes []interop.Scene
	for _, b := range graph.Bundles {
		if b.Shared {
			continue
		}
		scene := interop.Scene{Name: b.Name}
		for _, needed := range graph.Needs(b) {
			for _, r := range p.releases {
				if t := r.targets[needed.Name]; t != nil {
					scene.Atlases = append(scene.Atlases, interop.Exported{Output: t.exported, Atlas: t.Layout.Atlas})
				}
			}
		}
		scenes = append(scenes, scene)
	}
	manifests, err := interop.Manifests(p.recipe.Formats, scenes)
	for _, file := range manifests {
		files = append(files, artifact.Text(file.Name, artifact.Manifest, file.Data))
	}
	return files, err
}

// checkNames refuses bundles whose files would have one name on any system, as
// those of "level-1" and the second page of "level" would.
func (p *Plan) checkNames(manifests []artifact.Artifact) error {
	owners := map[string]string{}
	for _, file := range manifests {
		owners[filename.Fold(file.Name)] = "the list of scenes"
	}
	for _, t := range p.Targets {
		if t.listed == nil {
			continue
		}
		owner := fmt.Sprintf("bundle %q", t.listed.Name)
		var names []string
		if t.naming.Hashed { // its files may differ, but a game knows an atlas by this
			names = append(names, t.exported.Name)
		}
		for _, file := range t.Files {
			if !manifest.IsFileName(path.Base(file.Name)) { // equal content may share one of those
				names = append(names, file.Name)
			}
		}
		for _, name := range names {
			if other := owners[filename.Fold(name)]; other != "" && other != owner {
				return fmt.Errorf("%s and %s would both write %s; rename the bundle", other, owner, name)
			}
			owners[filename.Fold(name)] = owner
		}
	}
	return nil
}
