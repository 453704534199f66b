package texture_test

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	_ "github.com/atlaspack/atlaspack/atlas/texture/astc"
	_ "github.com/atlaspack/atlaspack/atlas/texture/bc7"
	_ "github.com/atlaspack/atlaspack/atlas/texture/webp"
)

// frozen returns files of format version 2, which must never be written again.
// Each atlas has one mip level, and the sprite "ramp" with a flat, clear map.
func frozen(t testing.TB) fstest.MapFS {
	t.Helper()
	dir, files := os.DirFS("../testdata/v2/textures"), fstest.MapFS{}
	names, _ := fs.Glob(dir, "*")
	for _, name := range names {
		data, err := fs.ReadFile(dir, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

var frozenAtlases = map[atlas.Texture]string{
	atlas.BC7: "blocks", atlas.ASTC: "blocks", atlas.ASTC6x6: "blocks", atlas.WebP: "lossy", atlas.WebPLossless: "exact",
}

func load(files fs.FS, t atlas.Texture, ext string) (*atlas.Atlas, error) {
	return atlas.Loader{GPU: []atlas.Texture{t}}.Load(files, frozenAtlases[t]+ext)
}

func near(got []byte, want ...int) bool {
	for i, w := range want {
		if max(int(got[i])-w, w-int(got[i])) > 8 {
			return false
		}
	}
	return true
}

func TestVersion2TexturesOpenWhole(t *testing.T) {
	for texture := range frozenAtlases {
		for _, ext := range []string{".atlas.json", ".atlas.png"} {
			a, err := load(frozen(t), texture, ext)
			if err != nil || a.Texture() != texture {
				t.Fatalf("%s from %s: %v", texture, ext, err)
			}
			ramp, errRamp := a.Extract(&a.Sprites[0])
			normals, errNormals := a.ExtractCompanion(&a.Sprites[0], 0)
			if err := errors.Join(errRamp, errNormals); err != nil {
				t.Fatal(err)
			}
			for i := range 16 * 16 {
				if !near(ramp.Pix[4*i:], 100+i%16*4, 60+i/16*4, 20, 255) || !near(normals.Pix[4*i:], 128, 128, 255, 0) {
					t.Fatalf("%s from %s: pixel %d is %v, with the map %v", texture, ext, i, ramp.Pix[4*i:][:4], normals.Pix[4*i:][:4])
				}
			}
			if blocks := a.Pages[0].Blocks; blocks != nil {
				middle := a.Sprites[0].Rect.Min.Div(2).Add(image.Pt(4, 4))
				texel := image.NewNRGBA(image.Rectangle{middle, middle.Add(image.Pt(1, 1))})
				if err := blocks.Decode(texel, 1); err != nil || !near(texel.Pix, 134, 94, 20, 255) {
					t.Errorf("%s from %s: the middle of mip level 1 is %v: %v", texture, ext, texel.Pix, err)
				}
			}
		}
	}
}

func TestADamagedPageIsAnErrorThatNamesIt(t *testing.T) {
	for texture, name := range frozenAtlases {
		files, page := frozen(t), name+texture.Ext()
		whole := files[page].Data
		damaged := [][]byte{files[name+"_n"+texture.Ext()].Data, files[name+".atlas.png"].Data}
		for end := range whole {
			damaged = append(damaged, whole[:end])
		}
		if texture.BlockSide() > 0 {
			flipped := bytes.Clone(whole)
			flipped[len(flipped)-9] ^= 1
			other := map[bool]atlas.Texture{true: atlas.ASTC, false: atlas.BC7}[texture == atlas.BC7]
			damaged = append(damaged, flipped, files[name+other.Ext()].Data)
		}
		for _, files[page].Data = range damaged {
			if _, err := load(files, texture, ".atlas.json"); err == nil || !strings.Contains(err.Error(), page) {
				t.Fatalf("%s, of %d bytes and once %d: %v", page, len(files[page].Data), len(whole), err)
			}
		}
	}
}

func FuzzPage(f *testing.F) {
	files := frozen(f)
	for texture, name := range frozenAtlases {
		f.Add(files[name+texture.Ext()].Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for texture, name := range frozenAtlases {
			files[name+texture.Ext()].Data = data
			if a, err := load(files, texture, ".atlas.json"); err == nil {
				if err := a.Decode(); err != nil {
					t.Errorf("%s was loaded, but: %v", texture, err)
				}
			}
		}
	})
}
