package build

import (
	"bytes"
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
)

// A Result is what a job made.
type Result struct {
	// Atlases has one for each scale, of each bundle that has sprites.
	Atlases []Output `json:"atlases"`
	// Written and Removed are the paths that changed, or would in a dry run.
	Written []string `json:"written"`
	Removed []string `json:"removed"`
	// Unreadable is art that was passed over for its format.
	Unreadable []string `json:"unreadable"`
	// Notes are things that the user should know, a sentence each.
	Notes []string `json:"notes"`

	// A job with bundles has the path of a manifest for each scale, its scenes,
	// and the names of the images that no bundle lists.
	Manifests []string `json:"manifests,omitempty"`
	Scenes    []Scene  `json:"scenes,omitempty"`
	Unbundled []string `json:"unbundled,omitempty"`
	// JoinedAnimations are loaded whole by a bundle that lists only some of
	// their frames. CutAnimations are left out, as no bundle lists all of theirs.
	JoinedAnimations []string `json:"joined_animations,omitempty"`
	CutAnimations    []string `json:"cut_animations,omitempty"`

	// otherFiles are outputs that belong to no atlas.
	otherFiles []fileSum
}

// emptyResult has lists that are [] in JSON, where nil would be null.
func emptyResult() Result {
	return Result{Atlases: []Output{}, Written: []string{}, Removed: []string{}, Unreadable: []string{}, Notes: []string{}}
}

// UpToDate reports whether the output was already right.
func (r *Result) UpToDate() bool { return len(r.Written)+len(r.Removed) == 0 }

// An Output is one atlas.
type Output struct {
	// Name is such as "game" or "game@0.5x".
	Name       string  `json:"name"`
	Scale      float64 `json:"scale"`
	Sprites    int     `json:"sprites"`
	Duplicates int     `json:"duplicates"`
	Animations int     `json:"animations"`
	// Pages has the width and height of each.
	Pages [][2]int `json:"pages"`
	// Used is the share of the pages' area under sprites, from 0 to 1.
	Used        float64 `json:"used"`
	VideoMemory int64   `json:"video_memory"`
	// Files are the paths of all its files, and Bytes their size.
	Files []string `json:"files"`
	Bytes int64    `json:"bytes"`

	// Detail may be nil unless [Job.Detail] is set.
	Detail *Detail `json:"-"`

	// stem stands in for Name in file names, since a bundle's can be any text.
	stem string
}

// Detail is the content of an atlas that was built.
type Detail struct {
	// Atlas has no decoded pages.
	Atlas *atlas.Atlas
	// Files are a PNG for each of the atlas's pictures, or its single file,
	// and then its metadata.
	Files []File
	// Sources maps each sprite's name to the path of its image.
	Sources map[string]string
}

// PNGs returns a file for each of the atlas's pictures.
func (d *Detail) PNGs() ([][]byte, error) {
	pictures := d.Atlas.Pictures()
	if d.Atlas.Embedded {
		files, err := atlas.SplitSingleFile(d.Files[0].Bytes())
		return files[atlas.PNG], err
	}
	pngs := make([][]byte, len(pictures))
	for i := range pngs {
		pngs[i] = d.Files[i].Bytes()
	}
	return pngs, nil
}

// A File is an output, named from the output folder.
type File struct {
	Name  string
	parts [][]byte
}

// Bytes returns a copy of the file's content.
func (f File) Bytes() []byte { return bytes.Join(f.parts, nil) }

// Size returns the length of the file's content.
func (f File) Size() (size int64) {
	for _, part := range f.parts {
		size += int64(len(part))
	}
	return size
}

func (b *builder) notef(format string, args ...any) {
	b.result.Notes = append(b.result.Notes, fmt.Sprintf(format, args...))
}

// firstAndRest returns "a" or "a and 2 more".
func firstAndRest(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return fmt.Sprintf("%s and %d more", items[0], len(items)-1)
}
