// Package artifact describes the files that a build makes. Each says what it
// is, so that no later stage has to tell by its name or its place in a list.
package artifact

import (
	"bytes"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
)

// An Artifact is one output file, in memory.
type Artifact struct {
	// Name is a slash-separated path from the output folder.
	Name string
	Role Role
	// Page and Layer say which picture a [Picture] or [DebugImage] shows. Layer
	// 0 is the page's own picture, and layer n is its nth companion map.
	Page, Layer int
	// Texture is that of a [Picture], and Container holds it if it is in blocks.
	Texture   atlas.Texture
	Container atlas.Container
	// Parts, joined, are the content. Keeping them apart spares copying a page.
	Parts [][]byte
}

// Role is what a file is for. The roles are in the order in which files are
// put in place, so that none names a file that is not there yet.
type Role int

// The roles.
const (
	// Picture is a page, or one of its companion maps.
	Picture Role = iota
	// DebugImage is a page with its sprites outlined, for people to look at.
	DebugImage
	// SingleFile is a whole atlas in one file.
	SingleFile
	// Metadata is text that describes an atlas's sprites.
	Metadata
	// Manifest is text that lists several atlases.
	Manifest
)

// Text returns an artifact whose content is in one part.
func Text(name string, role Role, content []byte) Artifact {
	return Artifact{Name: name, Role: role, Parts: [][]byte{content}}
}

// Bytes returns a copy of the content.
func (a Artifact) Bytes() []byte { return bytes.Join(a.Parts, nil) }

// Size returns the length of the content.
func (a Artifact) Size() (size int64) {
	for _, part := range a.Parts {
		size += int64(len(part))
	}
	return size
}

// Sum returns a hash of the content.
func (a Artifact) Sum() [16]byte {
	var hash xxh3.Hasher
	for _, part := range a.Parts {
		_, _ = hash.Write(part)
	}
	return hash.Sum128().Bytes()
}

// Head returns up to the first n bytes of the content.
func (a Artifact) Head(n int) (head []byte) {
	for _, part := range a.Parts {
		head = append(head, part[:min(len(part), n-len(head))]...)
	}
	return head
}
