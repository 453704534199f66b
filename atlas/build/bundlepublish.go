package build

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/safefile"
)

// publishBundles makes the output folder hold the bundles that were built. No
// file that a manifest lists ever changes, and the manifests are renamed last.
func (b *builder) publishBundles(ctx context.Context, assets []*asset, top *recipe) error {
	unlock, err := b.lockOutput(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	files := b.files()
	for _, r := range b.releases {
		if r.folder != "" && b.job.Mode == Write {
			defer safefile.Lock(ctx, b.outputPath(r.folder))()
		}
		if _, err := manifest.Installed(b.outputPath(r.folder)); err != nil {
			return err
		}
		files = append(files, r.file)
	}
	changed, err := b.changedFiles(ctx, files)
	if err != nil {
		return err
	}
	debugImages := slices.DeleteFunc(slices.Clone(changed), func(f File) bool { return !strings.HasSuffix(f.Name, debugExt) })
	if err := b.checkOverwrites(debugImages, assets, top); err != nil {
		return err
	}
	return b.commit(ctx, changed, append(b.unneededFiles(), b.staleDebugImages(files)...))
}

// releaseFolders returns the folders in the output that may hold a manifest.
func (b *builder) releaseFolders() []string {
	folders := []string{""}
	entries, _ := os.ReadDir(b.dir)
	for _, entry := range entries {
		if entry.IsDir() && variantPattern.FindString(entry.Name()) == entry.Name() {
			folders = append(folders, entry.Name())
		}
	}
	return folders
}

// unneededFiles returns what earlier builds left. A scale that has gone loses
// its manifest before its files.
func (b *builder) unneededFiles() (names []string) {
	for _, folder := range b.releaseFolders() {
		m := new(manifest.Manifest)
		if i := slices.IndexFunc(b.releases, func(r release) bool { return r.folder == folder }); i >= 0 {
			m = b.releases[i].manifest
		} else if gone, err := manifest.Installed(b.outputPath(folder)); err != nil {
			continue
		} else if gone != nil {
			names = append(names, path.Join(folder, manifest.Name))
		}
		for _, name := range m.Unneeded(b.outputPath(folder)) {
			names = append(names, path.Join(folder, name))
		}
	}
	return names
}

func (b *builder) staleDebugImages(current []File) (names []string) {
	kept := map[string]bool{}
	for _, f := range current {
		kept[f.Name] = true
	}
	entries, _ := os.ReadDir(b.dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, debugExt) && !kept[name] {
			if stamp, _ := b.stampOf(name); name == b.name+stamp.Suffix {
				names = append(names, name)
			}
		}
	}
	return names
}

// withListing adds the names in a folder of bundles to a fingerprint, so that
// the build after a killed one, or after a manifest's copy has gone, clears up.
func (b *builder) withListing(fingerprint [16]byte) [16]byte {
	if len(b.job.Bundles) == 0 || fingerprint == [16]byte{} {
		return fingerprint
	}
	key := fingerprint[:]
	for _, folder := range b.releaseFolders() {
		entries, _ := os.ReadDir(b.outputPath(folder))
		for _, entry := range entries {
			key = append(append(key, 0), entry.Name()...)
		}
	}
	return hash(key)
}
