package output

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// This file tells the files of the output folder that are ours from the user's.

const (
	sidecarExt    = ".atlas.json"
	singleFileExt = ".atlas.png"
	// Unity and Godot put such a file beside every image.
	unityMetaExt, godotImportExt = ".meta", ".import"
)

var variantPattern = regexp.MustCompile(`^@[0-9.]+x`)

func isPNG(name string) bool { return strings.HasSuffix(name, ".png") }

func (b *Folder) stampOf(name string) (stamp.Stamp, bool) {
	if !isPNG(name) {
		return stamp.Stamp{}, false
	}
	return stamp.InPNG(disk.Head(b.Path(name)))
}

// sidecarPages returns the files that the atlas's existing sidecar names. They
// are ours even if an optimiser has removed their stamps.
func (b *Folder) sidecarPages() []string {
	earlier, err := atlas.LoadMetadata(os.DirFS(b.Dir), b.Name+sidecarExt)
	if err != nil {
		return nil
	}
	var names []string
	for _, picture := range earlier.Pictures() {
		names = append(names, picture.File)
	}
	return names
}

// isOutput reports whether a file in the output folder is a page of some atlas.
func (b *Folder) isOutput(name string) bool {
	_, stamped := b.stampOf(name)
	return stamped || strings.HasPrefix(name, b.Name) && slices.Contains(b.earlierPages(), name)
}

// leftovers returns the files of this atlas's earlier builds that are no longer
// part of it. A single file and a set of pages do not displace each other.
func (b *Folder) leftovers(embed bool) []string {
	current := map[string]bool{}
	for _, f := range b.request.Files {
		current[f.Name] = true
	}
	var stale []string
	gone := map[string][]string{}
	entries, _ := os.ReadDir(b.Dir)
	for _, entry := range entries {
		name := entry.Name()
		suffix, ok := strings.CutPrefix(name, b.Name)
		if !ok || current[name] || !isPNG(name) || strings.HasSuffix(name, singleFileExt) != embed && !strings.HasSuffix(name, ".debug.png") {
			continue
		}
		if stamp, stamped := b.stampOf(name); stamp.Suffix == suffix || !stamped && slices.Contains(b.earlierPages(), name) {
			variant := b.Name + variantPattern.FindString(suffix)
			stale, gone[variant] = append(stale, name), append(gone[variant], name)
		}
	}
	if embed {
		return stale
	}
	for _, stem := range b.stems() {
		var metadata []atlas.File
		for _, f := range b.request.Files {
			if !isPNG(f.Name) {
				metadata = append(metadata, atlas.File{Name: f.Name, Data: f.Parts[0]})
			}
		}
		stale = append(stale, interop.Leftovers(os.DirFS(b.Dir), stem, metadata, gone[stem])...)
		delete(gone, stem)
	}
	for variant, pages := range gone {
		stale = append(stale, interop.Leftovers(os.DirFS(b.Dir), variant, nil, pages)...)
		if _, err := atlas.LoadMetadata(os.DirFS(b.Dir), variant+sidecarExt); err == nil {
			stale = append(stale, variant+sidecarExt)
		}
	}
	slices.Sort(stale)
	return slices.Compact(stale)
}

// stems returns the name of each variant that was built.
func (b *Folder) stems() (stems []string) {
	for _, f := range b.request.Files {
		if f.Role == artifact.Picture && f.Page == 0 && f.Layer == 0 {
			stems = append(stems, strings.TrimSuffix(f.Name, ".png"))
		}
	}
	return stems
}

// atlasesAmong returns the [firstWord] of each file that may be an atlas's
// metadata. It spares opening every image to look for a page's stamp.
func atlasesAmong(entries []fs.DirEntry) map[string]bool {
	words := map[string]bool{}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, singleFileExt) || source.KindOf(name) == source.Other && !strings.HasSuffix(name, meta.Ext) && path.Ext(name) != godotImportExt {
			words[firstWord(name)] = true
		}
	}
	return words
}

// firstWord returns the start of a name, which all the files of an atlas share.
func firstWord(name string) string {
	if end := strings.IndexAny(name, ".-_@"); end >= 0 {
		return name[:end]
	}
	return name
}
