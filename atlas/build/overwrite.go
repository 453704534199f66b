package build

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// checkOverwrites refuses to replace a source, or any other file of the user's.
func (b *builder) checkOverwrites(changed []File, assets []*asset, r *recipe) error {
	sources := map[fileState][]string{}
	for _, a := range assets {
		for _, f := range a.files() {
			if f != nil {
				sources[f.state] = append(sources[f.state], f.path)
			}
		}
	}
	var problems []error
	for _, f := range changed {
		path := b.outputPath(f.Name)
		info, err := os.Stat(path)
		if err != nil || info.IsDir() {
			continue
		}
		isSource := slices.ContainsFunc(sources[stateOf(info)], func(source string) bool {
			other, err := os.Stat(source)
			return err == nil && os.SameFile(info, other)
		})
		if isSource {
			problems = append(problems, fmt.Errorf("%s is one of the sources, and would be overwritten; choose another output with -o", path))
		} else if isPNG(f.Name) && !b.mayReplacePage(f.Name) || !isPNG(f.Name) && info.Size() > 0 && !b.mayReplaceMetadata(f.Name, r) {
			problems = append(problems, fmt.Errorf("%s is not part of this atlas, and would be overwritten; move it, or choose another output with -o", path))
		}
	}
	return errors.Join(problems...)
}

// mayReplacePage reports whether an existing PNG is this atlas's: by its stamp,
// because the user named it, or because the atlas's existing metadata does.
func (b *builder) mayReplacePage(name string) bool {
	if stamp, stamped := b.stampOf(name); stamped && strings.HasSuffix(name, stamp.Suffix) {
		return name == b.name+stamp.Suffix
	}
	if named := strings.HasPrefix(filepath.Base(b.job.Output), b.name) && !strings.HasSuffix(filepath.ToSlash(b.job.Output), "/"); named {
		if rest := variantPattern.ReplaceAllString(strings.TrimPrefix(name, b.name), ""); rest == ".png" || rest == singleFileExt {
			return true
		}
	}
	return slices.ContainsFunc(b.files(), func(f File) bool {
		if isPNG(f.Name) {
			return false
		}
		return (f.Name == name+unityMetaExt || b.mentions(f.Name, name)) && interop.IsMetadata(os.DirFS(b.dir), f.Name)
	})
}

// mayReplaceMetadata reports whether an existing file that is no PNG describes an atlas.
func (b *builder) mayReplaceMetadata(name string, r *recipe) bool {
	// What a template writes has no mark, so go by the page that it was written with.
	for _, suffix := range r.templateSuffixes {
		if stem, ok := strings.CutSuffix(name, suffix); ok {
			_, stamped := b.stampOf(stem + ".png")
			if stamped || b.mentions(name, stem+".png") {
				return true
			}
		}
	}
	// Exporting has kept what Unity's file holds.
	return strings.HasSuffix(name, unityMetaExt) || interop.IsMetadata(os.DirFS(b.dir), name)
}

// mentions reports whether an existing output file holds a page's name.
func (b *builder) mentions(name, page string) bool {
	data, _ := readFile(b.outputPath(name), limit.MetadataBytes)
	return bytes.Contains(data, []byte(page))
}

// staleFormats returns a note for the metadata in other formats that this
// build's pages have made wrong.
func (b *builder) staleFormats(changed []File) (notes []string) {
	seen := map[string]bool{}
	for _, f := range b.files() {
		seen[f.Name] = true
	}
	for _, out := range b.result.Atlases {
		if !slices.ContainsFunc(changed, func(f File) bool { return f.Name == out.Name+".png" }) {
			continue
		}
		for _, format := range interop.Formats() {
			name, _ := format.Main(out.Name)
			if _, err := os.Stat(b.outputPath(name)); err == nil && !seen[name] && interop.IsMetadata(os.DirFS(b.dir), name) {
				notes = append(notes, fmt.Sprintf("%s describes the pages as they were; name its format too, or remove it", b.outputPath(name)))
			}
			seen[name] = true
		}
	}
	return notes
}
