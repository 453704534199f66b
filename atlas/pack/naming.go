package pack

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

const (
	sidecarExt    = ".atlas.json"
	singleFileExt = ".atlas.png"
)

// HashDigits is the length of the hash in a name; see [Naming.Hashed].
const HashDigits = 10

// Naming says what an atlas's files are called: "game.png", "game-1.png" and
// "game.atlas.json" for the name "game".
type Naming struct {
	Name string
	// Variant follows the name, as "@0.5x" does.
	Variant string
	// Page, if set, gives each page's name in place of those two, without an extension.
	Page func(page int) string
	// Embed asks for the single file "game.atlas.png" instead.
	Embed bool
	// Hashed puts a hash of each picture's content before its extension, so
	// that a web server can let it be cached for ever.
	Hashed bool
	// Containers says which files to put each texture of blocks in. A texture
	// that has none is put in KTX2, as the native formats need.
	Containers map[atlas.Texture][]atlas.Container
}

// artifacts names and stamps the pictures, and makes files of them.
func (n Naming) artifacts(ctx context.Context, a *atlas.Atlas, encoded []encodedSheet) ([]artifact.Artifact, error) {
	a.Embedded = n.Embed
	for _, picture := range a.Pictures() {
		picture.Alternates = nil
	}
	if n.Embed {
		return n.singleFile(ctx, a, encoded)
	}
	var files []artifact.Artifact
	for i := range encoded {
		e := &encoded[i]
		start, added := n.page(e.Page)
		native := stamp.Stamp{Sum: e.sum(), Suffix: added + e.Companion + e.texture.Ext()}
		if ext := e.texture.Ext(); n.Hashed {
			native.Suffix = strings.TrimSuffix(native.Suffix, ext) + "." + native.Sum[:HashDigits] + ext
		}
		a.SetFile(e.Picture, e.texture, start+native.Suffix, native.Sum)
		for _, container := range n.containers(e.texture) {
			s := native
			if container != "" {
				s.Suffix = container.File(s.Suffix)
			}
			parts, err := encoders[e.texture].file(ctx, e, container, s)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", start+s.Suffix, err)
			}
			files = append(files, artifact.Artifact{
				Name: start + s.Suffix, Role: artifact.Picture, Page: e.Page, Layer: e.Layer,
				Texture: e.texture, Container: container, Parts: parts,
			})
		}
	}
	return files, nil
}

// containers returns one empty container for a texture that needs none.
func (n Naming) containers(t atlas.Texture) []atlas.Container {
	switch {
	case t.BlockSide() == 0:
		return []atlas.Container{""}
	case len(n.Containers[t]) == 0:
		return []atlas.Container{atlas.KTX2}
	}
	return n.Containers[t]
}

func (n Naming) singleFile(ctx context.Context, a *atlas.Atlas, encoded []encodedSheet) ([]artifact.Artifact, error) {
	files, suffix := atlas.PictureFiles{}, n.Variant+singleFileExt
	for i := range encoded {
		e := &encoded[i]
		s := stamp.Stamp{Sum: e.sum(), Suffix: suffix}
		a.SetFile(e.Picture, e.texture, "", s.Sum)
		parts, err := encoders[e.texture].file(ctx, e, atlas.KTX2, s)
		if err != nil {
			return nil, err
		}
		files[e.texture] = append(files[e.texture], bytes.Join(parts, nil))
	}
	clearPixel := pngwrite.Encode(image.NewNRGBA(image.Rect(0, 0, 1, 1)), pngwrite.Fast)
	cover := stamp.Stamp{Suffix: suffix}.OnPNG([][]byte{clearPixel})
	single, err := a.SingleFile(files, bytes.Join(cover, nil))
	return []artifact.Artifact{artifact.Text(n.Name+suffix, artifact.SingleFile, single)}, err
}

// withSidecar returns the artifacts as files, and after them any sidecar that they need.
func (n Naming) withSidecar(a *atlas.Atlas, artifacts []artifact.Artifact) ([]atlas.File, error) {
	var files []atlas.File
	for _, file := range artifacts {
		files = append(files, atlas.File{Name: file.Name, Data: file.Bytes()})
	}
	if n.Embed {
		return files, nil
	}
	sidecar, err := a.Sidecar()
	return append(files, atlas.File{Name: n.Name + n.Variant + sidecarExt, Data: sidecar}), err
}

// page returns a page's name without an extension, as the atlas's name and what
// the page adds to it. A name of another form is all addition.
func (n Naming) page(page int) (start, added string) {
	switch {
	case n.Page != nil:
		added, follows := strings.CutPrefix(n.Page(page), n.Name)
		if !follows {
			return "", added
		}
		return n.Name, added
	case page > 0:
		return n.Name, fmt.Sprintf("%s-%d", n.Variant, page)
	}
	return n.Name, n.Variant
}

func (e *encodedSheet) sum() string {
	sum := e.Sum
	if sum == 0 {
		var hash xxh3.Hasher
		for _, part := range append(e.Parts[:len(e.Parts):len(e.Parts)], e.Levels...) {
			_, _ = hash.Write(part)
		}
		sum = hash.Sum64()
	}
	return fmt.Sprintf("%016x", sum)
}
