package output

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// publishBundles makes the output folder hold the bundles that were built. No
// file that a manifest lists ever changes, and the manifests are renamed last.
func (b *Folder) publishBundles(ctx context.Context) error {
	unlock, err := b.lockOutput(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	files := b.request.Files
	releases := map[string]*manifest.Manifest{}
	for _, f := range files {
		if f.Role != artifact.Manifest {
			continue
		}
		folder := strings.TrimPrefix(path.Dir(f.Name), ".")
		if folder != "" && !b.request.DryRun {
			defer safefile.Lock(ctx, b.Path(folder))()
		}
		if _, err := manifest.Installed(b.Path(folder)); err != nil {
			return err
		}
		if releases[folder], err = manifest.Parse(f.Name, f.Bytes()); err != nil {
			return err
		}
	}
	changed, err := b.changedFiles(ctx, files)
	if err != nil {
		return err
	}
	debugImages := slices.DeleteFunc(slices.Clone(changed), func(f artifact.Artifact) bool { return !strings.HasSuffix(f.Name, ".debug.png") })
	if err := b.checkOverwrites(debugImages); err != nil {
		return err
	}
	return b.commit(ctx, changed, append(b.unneededFiles(releases), b.staleDebugImages(files)...))
}

// releaseFolders returns the folders in the output that may hold a manifest.
func (b *Folder) releaseFolders() []string {
	folders := []string{""}
	entries, _ := os.ReadDir(b.Dir)
	for _, entry := range entries {
		if entry.IsDir() && variantPattern.FindString(entry.Name()) == entry.Name() {
			folders = append(folders, entry.Name())
		}
	}
	return folders
}

// unneededFiles returns what earlier builds left. A scale that has gone loses
// its manifest before its files.
func (b *Folder) unneededFiles(releases map[string]*manifest.Manifest) (names []string) {
	for _, folder := range b.releaseFolders() {
		m := new(manifest.Manifest)
		if releases[folder] != nil {
			m = releases[folder]
		} else if gone, err := manifest.Installed(b.Path(folder)); err != nil {
			continue
		} else if gone != nil {
			names = append(names, path.Join(folder, manifest.Name))
		}
		for _, name := range m.Unneeded(b.Path(folder)) {
			names = append(names, path.Join(folder, name))
		}
	}
	return names
}

func (b *Folder) staleDebugImages(current []artifact.Artifact) (names []string) {
	kept := map[string]bool{}
	for _, f := range current {
		kept[f.Name] = true
	}
	entries, _ := os.ReadDir(b.Dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".debug.png") && !kept[name] {
			if stamp, _ := b.stampOf(name); name == b.Name+stamp.Suffix {
				names = append(names, name)
			}
		}
	}
	return names
}

// listing covers the names in a folder of bundles, so that the build after a
// killed one, or after a manifest's copy has gone, clears up.
func (b *Folder) listing() [16]byte {
	if b.Kind != Bundles {
		return [16]byte{}
	}
	var key []byte
	for _, folder := range b.releaseFolders() {
		entries, _ := os.ReadDir(b.Path(folder))
		for _, entry := range entries {
			key = append(append(key, 0), entry.Name()...)
		}
	}
	return cache.Hash(key)
}
