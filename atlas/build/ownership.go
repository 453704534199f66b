package build

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// This file tells the files of the output folder that are ours from the user's.

const (
	sidecarExt    = ".atlas.json"
	singleFileExt = ".atlas.png"
)

var variantPattern = regexp.MustCompile(`^@[0-9.]+x`)

// target returns the output folder and the atlas's name.
func (j *Job) target() (dir, name string) {
	if len(j.Bundles) > 0 {
		return filepath.Clean(j.Output), "bundle"
	}
	dir, name = filepath.Split(j.Output)
	if name == "." || name == ".." {
		dir, name = j.Output, ""
	}
	for _, ext := range []string{singleFileExt, sidecarExt, ".png", ".json", ".atlas"} {
		if cut := len(name) - len(ext); cut > 0 && strings.EqualFold(name[cut:], ext) {
			name = name[:cut]
			break
		}
	}
	if name == "" {
		name = "atlas"
		if info, err := os.Stat(j.Inputs[0]); len(j.Inputs) == 1 && err == nil && info.IsDir() {
			abs, _ := filepath.Abs(j.Inputs[0])
			if base := filepath.Base(abs); base != string(filepath.Separator) {
				name = base
			}
		}
	}
	return filepath.Clean(dir), name
}

func isPNG(name string) bool { return strings.HasSuffix(name, ".png") }

func (b *builder) stampOf(name string) (pngchunk.Stamp, bool) {
	if !isPNG(name) {
		return pngchunk.Stamp{}, false
	}
	return pngchunk.FindStamp(readHead(b.outputPath(name)))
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

// checkOverwrites refuses to replace a source, or a picture that is not ours.
func (b *builder) checkOverwrites(changed []File, assets []*asset) error {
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
		} else if isPNG(f.Name) && !b.mayReplace(f.Name) {
			problems = append(problems, fmt.Errorf("%s is not part of this atlas, and would be overwritten; move it, or choose another output with -o", path))
		}
	}
	return errors.Join(problems...)
}

// mayReplace reports whether an existing PNG is this atlas's: by its stamp,
// because the user named it, or because the atlas's existing metadata does.
func (b *builder) mayReplace(name string) bool {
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
		metadata, err := readFile(b.outputPath(f.Name), limit.MetadataBytes)
		return err == nil && (bytes.Contains(metadata, []byte(name)) || strings.HasPrefix(f.Name, name))
	})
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
