package preview

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// A Build is everything that the page shows.
type Build struct {
	Title    string
	Atlases  []Atlas
	Warnings []build.Diagnostic
}

// An Atlas is one bundle, scale variant or imported atlas of a [Build].
type Atlas struct {
	Name string
	*atlas.Atlas
	// Needs names the atlases that this one depends on.
	Needs []string
	// Sources holds each sprite's source file by its name. Only sprites that
	// have one can be edited.
	Sources map[string]string
	// Files has a file for each of [atlas.Atlas.Pictures], in the preferred
	// texture. If it is nil, the pictures' pixels are shown instead.
	Files [][]byte
	// FileSizes has the stored size of each of those pictures.
	FileSizes []int64
}

// A snapshot is a build made ready to serve.
type snapshot struct {
	*Build
	revision string
	document []byte
	// pictures are keyed by content, so a page fetches only those that changed.
	pictures map[string]func() ([]byte, error)
}

func newSnapshot(b *Build) (*snapshot, error) {
	s := &snapshot{Build: b, pictures: map[string]func() ([]byte, error){}}
	doc := buildDoc{Title: b.Title}
	for i := range b.Atlases {
		a := &b.Atlases[i]
		var keys []string
		for j, picture := range a.Pictures() {
			key, encode := a.picture(j, picture)
			s.pictures[key] = sync.OnceValues(encode)
			keys = append(keys, key)
		}
		doc.Atlases = append(doc.Atlases, describe(a, keys))
	}
	var err error
	s.document, err = json.Marshal(doc)
	s.revision = digest(s.document)
	return s, err
}

// picture returns a name for the content of a's ith picture, and a function
// that gives it as a PNG file with straight alpha.
func (a *Atlas) picture(i int, p atlas.PagePicture) (key string, encode func() ([]byte, error)) {
	premultiplied := a.Premultiplied && p.Companion == ""
	if a.Files == nil {
		key = fmt.Sprint(digest(p.Image.Pix), "-", p.Image.Stride, "-", premultiplied)
		return key, func() ([]byte, error) { return encodePNG(p.Image, premultiplied) }
	}
	file := a.Files[i]
	return fmt.Sprint(digest(file), "-", premultiplied), func() ([]byte, error) {
		if !premultiplied && a.StoredTextures()[0].Ext() == atlas.PNG.Ext() {
			return file, nil
		}
		pixels, saidByFile, err := interop.DecodePage(file)
		if err != nil {
			return nil, err
		}
		return encodePNG(pixels, premultiplied || saidByFile)
	}
}

func encodePNG(pixels image.Image, premultiplied bool) ([]byte, error) {
	if held, ok := pixels.(*image.NRGBA); ok && premultiplied {
		pixels = (*image.RGBA)(held) // the encoder divides by alpha
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.NoCompression} // it only crosses loopback
	err := encoder.Encode(&out, pixels)
	return out.Bytes(), err
}

func digest(data []byte) string { return fmt.Sprintf("%x", xxh3.Hash128(data).Bytes()) }
