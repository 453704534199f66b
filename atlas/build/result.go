package build

import (
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/output"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/target"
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
	// Notes are things that the user should know.
	Notes []Diagnostic `json:"diagnostics"`

	// A job with bundles has the path of a manifest for each scale, its scenes,
	// and the names of the images that no bundle lists.
	Manifests []string `json:"manifests,omitempty"`
	Scenes    []Scene  `json:"scenes,omitempty"`
	Unbundled []string `json:"unbundled,omitempty"`
	// JoinedAnimations are loaded whole by a bundle that lists only some of
	// their frames. CutAnimations are left out, as no bundle lists all of theirs.
	JoinedAnimations []string `json:"joined_animations,omitempty"`
	CutAnimations    []string `json:"cut_animations,omitempty"`

	// MetaFiles is there only if [Job.Detail] is set.
	MetaFiles *MetaFiles `json:"-"`
}

// A Diagnostic is a fault or a note: its File, Line and Key as far as they are
// known, and its Text. Its String method gives them all on one line.
type Diagnostic = diag.Diagnostic

// Diagnostics returns each fault in an error of this package.
func Diagnostics(err error) []Diagnostic { return diag.List(err) }

// A Scene is what loading one of the job's bundles takes, at one scale.
type Scene = target.Scene

// A Texture is what one of an atlas's textures costs, saves and loses.
type Texture = target.Texture

// A SpriteLoss is how far one sprite is from its art, in a [Texture].
type SpriteLoss = target.SpriteLoss

// A File is an output in memory. Its Name starts at the output folder, and its
// Bytes method gives its content.
type File = artifact.Artifact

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
	// Textures is empty if the pages are plain PNG.
	Textures []Texture `json:"textures,omitempty"`

	// Detail may be nil unless [Job.Detail] is set.
	Detail *Detail `json:"-"`
}

// newResult describes what was made, as if the output already held it. Its
// lists are [] in JSON, where nil would be null.
func newResult(out *output.Folder, r *settings.Recipe, found scan.Result, plan *target.Plan, manifests []File, scenes []Scene) *Result {
	result := &Result{
		Atlases: []Output{}, Written: []string{}, Removed: []string{},
		Unreadable: append([]string{}, found.Unreadable...),
		Notes:      append([]Diagnostic{}, slices.Concat(r.Notes, found.Notes, plan.Notes)...),
		Scenes:     scenes, Unbundled: plan.Unbundled, JoinedAnimations: plan.JoinedAnimations, CutAnimations: plan.CutAnimations,
	}
	for _, t := range plan.Targets {
		result.Atlases, result.Notes = append(result.Atlases, describe(t, out)), append(result.Notes, t.Notes...)
	}
	for _, file := range manifests {
		result.Manifests = append(result.Manifests, out.Path(file.Name))
	}
	return result
}

func describe(t *target.Target, out *output.Folder) Output {
	a := t.Layout.Atlas
	usage, _ := a.Usage()
	described := Output{
		Name: t.Name, Scale: a.Scale, Sprites: len(a.Sprites), Duplicates: usage.Duplicates, Animations: len(a.Animations),
		Used: usage.Share(), VideoMemory: usage.VideoMemory, Textures: t.Textures, Detail: &Detail{Atlas: a, Files: t.Files, Sources: t.Sources},
	}
	for _, page := range a.Pages {
		described.Pages = append(described.Pages, [2]int{page.Size.X, page.Size.Y})
	}
	for _, file := range t.Files {
		described.Files = append(described.Files, out.Path(file.Name))
		if file.Role != artifact.DebugImage {
			described.Bytes += file.Size()
		}
	}
	return described
}

func (r *Result) add(changes output.Changes) {
	r.Written, r.Removed = append(r.Written, changes.Written...), append(r.Removed, changes.Removed...)
	r.Notes = append(r.Notes, changes.Notes...)
}
