package output

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/debugimage"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// planRemovals finds the files of earlier builds that are no longer part of the atlas.
func (p *plan) planRemovals() {
	wanted := map[string]bool{}
	for _, file := range p.Files {
		wanted[p.spelled.of(file.Name)] = true
	}
	var pictures, texts []string
	for _, name := range slices.Sorted(maps.Keys(p.old)) {
		switch {
		case !p.old.wrote(name), wanted[p.spelled.of(name)], manifest.IsFileName(path.Base(name)):
		case p.old.has(name, pictureEntry):
			pictures = append(pictures, name)
		default:
			texts = append(texts, name)
		}
	}
	gone := map[string]bool{}
	pagesChange := slices.ContainsFunc(p.write, func(file artifact.Artifact) bool { return file.Role == artifact.Picture })
	for _, name := range pictures {
		content, err := disk.Read(p.Path(name), limit.FileBytes)
		gone[name] = err == nil && p.old.listsProcessed(name, content)
		pagesChange = pagesChange || !strings.HasSuffix(name, debugimage.Ext)
	}
	// Metadata goes before the pages that it names.
	othersFormat, sameLayout := p.compareFormats()
	for _, name := range texts {
		content, err := disk.Read(p.Path(name), limit.MetadataBytes)
		_, marked := interop.Marked(name, content)
		switch unchanged := p.old.lists(name, content); {
		case err != nil:
		case !pagesChange && sameLayout && p.Kind != Bundles && (othersFormat || p.old.has(name, keptEntry)):
			for _, e := range p.old[name] {
				p.next.add(name, entry{kind: keptEntry, sum: e.sum})
			}
		case unchanged && (p.stored || !interop.Merges(name)), marked && gone[stemOf(name)]:
			p.remove = append(p.remove, name)
		default:
			p.noteLeft(name, "it has been changed since atlaspack wrote it")
		}
	}
	p.remove = append(p.remove, slices.DeleteFunc(pictures, func(name string) bool { return !gone[name] })...)
	if p.Kind == Bundles {
		p.planBundleRemovals(wanted)
	} else if pagesChange {
		p.noteStrays(wanted)
	}
}

// compareFormats reports whether the last build may have been another command,
// which wants a format that this one does not, and whether it put every sprite
// in the same place. A format that a project drops is wanted by nobody.
func (p *plan) compareFormats() (othersFormat, sameLayout bool) {
	if !p.stored {
		return true, !p.replaces
	}
	sameLayout = true
	for name, entries := range p.old {
		for _, e := range entries {
			if e.kind == formatEntry {
				othersFormat = othersFormat || !slices.ContainsFunc(p.Formats, func(f interop.Format) bool { return f.Name == name })
				sameLayout = sameLayout && e.sum == shortSum(p.Layout)
			}
		}
	}
	return othersFormat && !p.old.has(p.Project, projectEntry), sameLayout
}

func (p *plan) noteLeft(name, why string) {
	p.notes = append(p.notes, diag.Notef(p.Path(name), "it is out of date, but stays because %s; remove it unless you need it", why))
}

// noteStrays reports metadata that the new pages make wrong, but that is not
// known to be ours.
func (p *plan) noteStrays(wanted map[string]bool) {
	for _, name := range slices.Sorted(maps.Keys(p.takenOver)) {
		if _, isPicture := sizeOf(name, disk.Head(p.Path(name))); !isPicture && !wanted[name] && !p.old.wrote(name) && name != "." {
			p.noteLeft(name, "another tool wrote it")
		}
	}
	if p.stored {
		return
	}
	var unsure []string
	for _, folder := range foldersOf(maps.Keys(wanted))[1:] {
		entries, _ := os.ReadDir(p.Path(folder))
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			if _, marked := interop.Marked(name, disk.Head(p.Path(name))); marked && !wanted[name] && !p.old.wrote(name) {
				unsure = append(unsure, p.Path(name))
			}
		}
	}
	if len(unsure) > 0 {
		p.notes = append(p.notes, diag.Notef("", "left %s, as there was no record to tell an earlier build's file from your copy of one; "+
			"remove what you did not make", diag.FirstAndRest(unsure)))
	}
}

// planBundleRemovals finds the files named by content that no manifest lists.
// Their names prove them ours, and a copy of an old manifest keeps them.
func (p *plan) planBundleRemovals(wanted map[string]bool) {
	folders := []string{"."}
	entries, _ := os.ReadDir(p.Dir)
	for _, entry := range entries {
		if entry.IsDir() && numbering.FindStringSubmatch(entry.Name())[1] == entry.Name() {
			folders = append(folders, entry.Name())
		}
	}
	for _, folder := range folders {
		// A scale that has gone loses its manifest before its files.
		name := path.Join(folder, manifest.Name)
		if !wanted[name] && !slices.Contains(p.remove, name) {
			installed, err := p.Manifest(folder)
			if err != nil {
				continue
			}
			if installed != nil {
				p.remove = append(p.remove, name)
			}
		}
		unneeded := manifest.Unneeded(p.Path(folder),
			func(name string) bool { return wanted[path.Join(folder, name)] },
			func(name string) bool { return p.old.wrote(path.Join(folder, name)) })
		for _, name := range unneeded {
			p.remove = append(p.remove, path.Join(folder, name))
		}
	}
}
