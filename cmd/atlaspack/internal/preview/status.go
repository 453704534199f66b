package preview

import "github.com/atlaspack/atlaspack/atlas/build"

// mostListed is how many files or faults a status names.
const mostListed = 200

// status is what an open page is told, at once and on every change.
type status struct {
	// Opened counts what has been opened. It is 0 until something is.
	Opened   int    `json:"opened"`
	Title    string `json:"title"`
	ReadOnly bool   `json:"readOnly"`
	// Near has the folder that is open and its parent, each with a final separator, or fewer.
	Near       []string  `json:"near"`
	Importable []tpsFile `json:"importable"`
	// Revision changes with the content of /build.json, and Builds counts every
	// build that has ended, well or not.
	Revision string `json:"revision"`
	Builds   int    `json:"builds"`
	Building bool   `json:"building"`
	// Progress is such as "Reading 40%".
	Progress string             `json:"progress"`
	Errors   []build.Diagnostic `json:"errors"`
	Warnings []build.Diagnostic `json:"warnings"`

	// Pending is what publishing would do. It is nil if that is not known.
	Pending *fileList `json:"pending"`
	// Obstacles are why the output cannot be written.
	Obstacles []build.Diagnostic `json:"obstacles"`
	// Published is what was last published, and Publications counts each time.
	Published    *fileList `json:"published"`
	Publications int       `json:"publications"`
	OnEachSave   bool      `json:"onEachSave"`
}

// A fileList is changes to the output.
type fileList struct {
	// Written and Removed are cut short; Count is of them all.
	Written []string `json:"written"`
	Removed []string `json:"removed"`
	Count   int      `json:"count"`
}

func newFileList(written, removed []string) *fileList {
	return &fileList{firstFew(written), firstFew(removed), len(written) + len(removed)}
}

// firstFew is [] in JSON, where nil would be null.
func firstFew[T any](items []T) []T { return append([]T{}, items[:min(len(items), mostListed)]...) }
