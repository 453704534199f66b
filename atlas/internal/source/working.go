package source

import (
	"github.com/atlaspack/atlaspack/atlas/internal/source/aseprite"
)

// IsWorkingFile reports whether a name is that of an editor's own file, which an export may lie beside.
func IsWorkingFile(fileName string) bool {
	return findFormat(named(fileName), workingFormats) != nil
}

// A Candidate is one of two files whose names differ only in their extensions.
type Candidate struct {
	Name string
	// Head reads the file's first 32 bytes.
	Head    func() []byte
	Split   Split
	HasGrid bool
}

// IsExport reports whether one file stands for a working file, which is then not packed.
func IsExport(export, working Candidate) bool {
	switch own := formatNamed(working.Name); {
	case own.name != asepriteName:
		// An Aseprite file wins too, since it holds more than a picture.
		isImage := !IsWorkingFile(export.Name) || formatNamed(export.Name).name == asepriteName
		return isImage && (own.name != photoshopName || !working.Split.Layers)
	case IsWorkingFile(export.Name), working.Split != Split{}:
		return false
	}
	// Frames are numbered, so a still beside them is another sprite, such as a whole sheet.
	_, frames := aseprite.Canvas(working.Head())
	return export.HasGrid || export.isAnimation() || frames == 1 && !working.HasGrid
}

// isAnimation takes every GIF for one, as its first bytes do not tell.
func (c Candidate) isAnimation() bool {
	const webpFlagsAt, animated = 20, 2
	switch extension(c.Name) {
	case ".gif", ".apng":
		return true
	case ".webp":
		head := c.Head()
		return hasAt(head, 12, "VP8X") && len(head) > webpFlagsAt && head[webpFlagsAt]&animated != 0
	}
	return false
}
