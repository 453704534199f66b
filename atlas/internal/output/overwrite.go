package output

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// checkOverwrites refuses to replace a source, or any other file of the user's.
func (b *Folder) checkOverwrites(changed []artifact.Artifact) error {
	sources := map[disk.State][]string{}
	for path, state := range b.request.Sources {
		sources[state] = append(sources[state], path)
	}
	var problems []error
	for _, f := range changed {
		path := b.Path(f.Name)
		info, err := os.Stat(path)
		if err != nil || info.IsDir() {
			continue
		}
		state, _ := disk.StateOf(path)
		isSource := slices.ContainsFunc(sources[state], func(source string) bool {
			other, err := os.Stat(source)
			return err == nil && os.SameFile(info, other)
		})
		if isSource {
			problems = append(problems, fmt.Errorf("%s is one of the sources, and would be overwritten; choose another output with -o", path))
		} else if isPNG(f.Name) && !b.mayReplacePage(f.Name) || !isPNG(f.Name) && info.Size() > 0 && !b.mayReplaceMetadata(f.Name) {
			problems = append(problems, fmt.Errorf("%s is not part of this atlas, and would be overwritten; move it, or choose another output with -o", path))
		}
	}
	return errors.Join(problems...)
}

// mayReplacePage reports whether an existing PNG is this atlas's: by its stamp,
// because the user named it, or because the atlas's existing metadata does.
func (b *Folder) mayReplacePage(name string) bool {
	if stamp, stamped := b.stampOf(name); stamped && strings.HasSuffix(name, stamp.Suffix) {
		return name == b.Name+stamp.Suffix
	}
	if b.Named {
		if rest := variantPattern.ReplaceAllString(strings.TrimPrefix(name, b.Name), ""); rest == ".png" || rest == singleFileExt {
			return true
		}
	}
	return slices.ContainsFunc(b.request.Files, func(f artifact.Artifact) bool {
		if isPNG(f.Name) {
			return false
		}
		return (f.Name == name+unityMetaExt || b.mentions(f.Name, name)) && interop.IsMetadata(os.DirFS(b.Dir), f.Name)
	})
}

// mayReplaceMetadata reports whether an existing file that is no PNG describes an atlas.
func (b *Folder) mayReplaceMetadata(name string) bool {
	// What a template writes has no mark, so go by the page that it was written with.
	for _, format := range b.request.Formats {
		if stem, ok := strings.CutSuffix(name, format.Suffix); ok && strings.Contains(format.Name, ".") {
			_, stamped := b.stampOf(stem + ".png")
			if stamped || b.mentions(name, stem+".png") {
				return true
			}
		}
	}
	// Exporting has kept what Unity's file holds.
	return strings.HasSuffix(name, unityMetaExt) || interop.IsMetadata(os.DirFS(b.Dir), name)
}

// mentions reports whether an existing output file holds a page's name.
func (b *Folder) mentions(name, page string) bool {
	data, _ := disk.Read(b.Path(name), limit.MetadataBytes)
	return bytes.Contains(data, []byte(page))
}

// staleFormats returns a note for the metadata in other formats that this
// build's pages have made wrong.
func (b *Folder) staleFormats(changed []artifact.Artifact) (notes []diag.Diagnostic) {
	seen := map[string]bool{}
	for _, f := range b.request.Files {
		seen[f.Name] = true
	}
	for _, stem := range b.stems() {
		if !slices.ContainsFunc(changed, func(f artifact.Artifact) bool { return f.Name == stem+".png" }) {
			continue
		}
		for _, format := range interop.Formats() {
			name, _ := format.Main(stem)
			if _, err := os.Stat(b.Path(name)); err == nil && !seen[name] && interop.IsMetadata(os.DirFS(b.Dir), name) {
				notes = append(notes, diag.Notef("", "%s describes the pages as they were; name its format too, or remove it", b.Path(name)))
			}
			seen[name] = true
		}
	}
	return notes
}
