package preview

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// A shownBuild is the atlases that the page shows.
type shownBuild struct {
	Atlases []shownAtlas
	Scenes  []build.Scene
	// MetaFiles is nil for atlases that were already built.
	MetaFiles *build.MetaFiles
}

// A shownAtlas is one bundle, scale variant or imported atlas.
type shownAtlas struct {
	Name string
	*atlas.Atlas
	// Variant is the same for the atlases that a game loads together.
	Variant string
	// Bytes is the size of all its files.
	Bytes int64
	// Files has a file for each of [atlas.Atlas.Pictures], in the preferred
	// texture. If it is nil, the pictures' pixels are shown instead.
	Files [][]byte
	// FileSizes has the stored size of each of those pictures.
	FileSizes []int64

	// Only an atlas that was built from its sources has the rest.
	Detail *build.Detail
	Costs  []build.Texture
}

// shownResult takes its figures from the result, so that they are the build's own.
func shownResult(result *build.Result) (*shownBuild, error) {
	b := &shownBuild{Scenes: result.Scenes, MetaFiles: result.MetaFiles}
	for _, out := range result.Atlases {
		files, err := out.Detail.PictureFiles()
		if err != nil {
			return nil, err
		}
		b.Atlases = append(b.Atlases, shownAtlas{
			Name: out.Name, Atlas: out.Detail.Atlas, Variant: out.Detail.Variant, Bytes: out.Bytes,
			Files: files, FileSizes: sizesOf(files), Detail: out.Detail, Costs: out.Textures,
		})
	}
	return b, nil
}

func sizesOf(files [][]byte) (sizes []int64) {
	for _, file := range files {
		sizes = append(sizes, int64(len(file)))
	}
	return sizes
}

// A snapshot is a build made ready to serve.
type snapshot struct {
	*shownBuild
	revision string
	document []byte
	// pictures give PNG files with straight alpha. They are keyed by content, so
	// a page fetches only those that changed.
	pictures map[string]func() ([]byte, error)
}

func newSnapshot(b *shownBuild) (_ *snapshot, err error) {
	s := &snapshot{shownBuild: b, pictures: map[string]func() ([]byte, error){}}
	doc := buildDoc{Scenes: append([]build.Scene{}, b.Scenes...)}
	for i := range b.Atlases {
		a := &b.Atlases[i]
		described := describe(a, s.addPictures(a.Atlas, a.Files))
		if err := s.addTextures(a, &described); err != nil {
			return nil, err
		}
		doc.Atlases = append(doc.Atlases, described)
	}
	s.document, err = json.Marshal(doc)
	s.revision = digest(s.document)
	return s, err
}

// addPictures returns the key of each of a's pictures, which are in files if that is not nil.
func (s *snapshot) addPictures(a *atlas.Atlas, files [][]byte) (keys []string) {
	for i, p := range a.Pictures() {
		premultiplied := a.Premultiplied && p.Companion == ""
		var key string
		if files == nil {
			key = fmt.Sprint(digest(p.Image.Pix), "-", p.Image.Stride, "-", premultiplied)
			s.pictures[key] = func() ([]byte, error) { return encodePNG(p.Image, premultiplied) }
		} else {
			key = fmt.Sprint(digest(files[i]), "-", premultiplied)
			s.pictures[key] = func() ([]byte, error) { return asPNG(files[i], a.StoredTextures()[0], premultiplied) }
		}
		keys = append(keys, key)
	}
	return keys
}

// addTextures adds the pages in each texture, and as they were before they were encoded.
func (s *snapshot) addTextures(a *shownAtlas, doc *atlasDoc) error {
	if len(a.Costs) == 0 {
		return nil
	}
	perPage := 1 + len(a.Companions)
	for _, cost := range a.Costs {
		alone := build.Detail{Atlas: a.In(cost.Texture), Files: a.Detail.Files}
		files, err := alone.PictureFiles()
		if err != nil {
			return err
		}
		texture := textureDoc{Texture: cost}
		for keys := range slices.Chunk(s.addPictures(alone.Atlas, files), perPage) {
			texture.Pictures = append(texture.Pictures, keys[0])
		}
		doc.Textures = append(doc.Textures, texture)
	}
	sprites, err := json.Marshal(doc.Sprites) // with their digests, they say what each page holds
	content := digest(sprites)
	for i := range doc.Pages {
		doc.Pages[i].Exact = fmt.Sprint(doc.Pages[i].Pictures[0], "-", content)
		s.pictures[doc.Pages[i].Exact] = func() ([]byte, error) {
			pixels, err := a.Detail.Exact(i * perPage)
			if err != nil {
				return nil, err
			}
			return encodePNG(pixels, a.Premultiplied)
		}
	}
	return err
}

func asPNG(file []byte, texture atlas.Texture, premultiplied bool) ([]byte, error) {
	if !premultiplied && texture.Ext() == atlas.PNG.Ext() {
		return file, nil
	}
	pixels, saidByFile, err := interop.DecodePage(file)
	if err != nil {
		return nil, err
	}
	return encodePNG(pixels, premultiplied || saidByFile)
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
