package build

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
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

func (b *builder) stampOf(name string) (stamp.Stamp, bool) {
	if !isPNG(name) {
		return stamp.Stamp{}, false
	}
	return stamp.InPNG(readHead(b.outputPath(name)))
}

// sidecarPages returns the files that the atlas's existing sidecar names. They
// are ours even if an optimiser has removed their stamps.
func (b *builder) sidecarPages() []string {
	earlier, err := atlas.LoadMetadata(os.DirFS(b.dir), b.name+sidecarExt)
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
func (b *builder) isOutput(name string) bool {
	_, stamped := b.stampOf(name)
	return stamped || strings.HasPrefix(name, b.name) && slices.Contains(b.earlierPages(), name)
}

// leftovers returns the files of this atlas's earlier builds that are no longer
// part of it. A single file and a set of pages do not displace each other.
func (b *builder) leftovers(embed bool) []string {
	current := map[string]bool{}
	for _, f := range b.files() {
		current[f.Name] = true
	}
	var stale []string
	gone := map[string][]string{}
	entries, _ := os.ReadDir(b.dir)
	for _, entry := range entries {
		name := entry.Name()
		suffix, ok := strings.CutPrefix(name, b.name)
		if !ok || current[name] || !isPNG(name) || strings.HasSuffix(name, singleFileExt) != embed && !strings.HasSuffix(name, debugExt) {
			continue
		}
		if stamp, stamped := b.stampOf(name); stamp.Suffix == suffix || !stamped && slices.Contains(b.earlierPages(), name) {
			variant := b.name + variantPattern.FindString(suffix)
			stale, gone[variant] = append(stale, name), append(gone[variant], name)
		}
	}
	if embed {
		return stale
	}
	for _, out := range b.result.Atlases {
		var metadata []atlas.File
		for _, f := range out.Detail.Files {
			if !isPNG(f.Name) {
				metadata = append(metadata, atlas.File{Name: f.Name, Data: f.parts[0]})
			}
		}
		stale = append(stale, interop.Leftovers(os.DirFS(b.dir), out.Name, metadata, gone[out.Name])...)
		delete(gone, out.Name)
	}
	for variant, pages := range gone {
		stale = append(stale, interop.Leftovers(os.DirFS(b.dir), variant, nil, pages)...)
		if _, err := atlas.LoadMetadata(os.DirFS(b.dir), variant+sidecarExt); err == nil {
			stale = append(stale, variant+sidecarExt)
		}
	}
	slices.Sort(stale)
	return slices.Compact(stale)
}

// files returns the files of every atlas that was built. One that variants
// share, as they do Go constants, is there once.
func (b *builder) files() (files []File) {
	seen := map[string]bool{}
	for _, out := range b.result.Atlases {
		for _, f := range out.Detail.Files {
			if !seen[f.Name] {
				files, seen[f.Name] = append(files, f), true
			}
		}
	}
	return files
}

// atlasesAmong returns the [firstWord] of each file that may be an atlas's
// metadata. It spares opening every image to look for a page's stamp.
func atlasesAmong(entries []fs.DirEntry) map[string]bool {
	words := map[string]bool{}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, singleFileExt) || source.KindOf(name) == source.Other && !isMetaFile(name) && path.Ext(name) != godotImportExt {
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
