package batch_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
	_ "github.com/atlaspack/atlaspack/atlas/texture/astc"
	_ "github.com/atlaspack/atlaspack/atlas/texture/bc7"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// wholePages returns an atlas with a companion, whose sprites "0", "1" and so
// on each cover a page.
func wholePages(mipLevels int, sizes []image.Point, picture func(image.Point) atlas.Picture) *atlas.Atlas {
	a := &atlas.Atlas{Scale: 1, MipLevels: mipLevels, Companions: []string{"_n"}}
	for i, size := range sizes {
		a.Pages = append(a.Pages, atlas.Page{Size: size, Picture: picture(size), Companions: []atlas.Picture{picture(size)}})
		a.Sprites = append(a.Sprites, atlas.Sprite{Name: fmt.Sprint(i), Page: i, Rect: image.Rectangle{Max: size}, Size: size})
	}
	return a
}

func randomPixels(r *rand.Rand) func(image.Point) atlas.Picture {
	return func(size image.Point) atlas.Picture {
		m := image.NewNRGBA(image.Rectangle{Max: size})
		for i := range m.Pix {
			m.Pix[i] = uint8(r.Uint32())
		}
		return atlas.Picture{Image: m}
	}
}

// randomBlocks makes pictures whose levels have nothing to do with each other.
func randomBlocks(r *rand.Rand, texture atlas.Texture, mipLevels int) func(image.Point) atlas.Picture {
	return func(size image.Point) atlas.Picture {
		blocks := &atlas.Blocks{Texture: texture, Size: size}
		for level := range mipLevels + 1 {
			data := make([]byte, texture.Bytes(blocks.LevelSize(level)))
			for block := range slices.Chunk(data, atlas.BlockBytes) {
				for i := range block {
					block[i] = uint8(r.Uint32())
				}
				if texture == atlas.BC7 {
					block[0] |= 0x80 // any block that names a mode is valid
					continue
				}
				copy(block, "\xfc\xfd\xff\xff\xff\xff\xff\xff") // ASTC's block of one colour, in 16 bits a channel
				block[8], block[10], block[12], block[14] = block[9], block[11], block[13], block[15]
			}
			blocks.Levels = append(blocks.Levels, data)
		}
		return atlas.Picture{Blocks: blocks}
	}
}

func companionMaterial(b *batch.Batch) *batch.Material {
	const fragment = "vec4 shade(vec2 uv, vec4 tint) { return companion(0, uv); }"
	return must(b.NewMaterial("map", batch.MaterialOptions{Fragment: fragment, Companions: []string{"_n"}}))
}

var unevenPages = map[string][]image.Point{
	"stacked":      {{192, 192}, {192, 144}},
	"side by side": {{144, 192}, {192, 192}},
	"two arrays":   {{192, 192}, {96, 72}},
	"odd":          {{191, 150}, {190, 141}, {31, 29}, {5, 200}},
}

func TestUnevenPagesWasteLittleAndDrawAsIfAlone(t *testing.T) {
	b, r := newBatch(t, nil), rand.New(rand.NewPCG(1, 9))
	materials := []*batch.Material{nil, companionMaterial(b)}
	for name, sizes := range unevenPages {
		for _, mipLevels := range []int{0, 2} {
			a := wholePages(mipLevels, sizes, randomPixels(r))
			sheet := must(b.Upload(a))
			var own int64
			_, pages := a.Usage()
			for _, page := range pages {
				own += page.VideoMemory
			}
			if live := b.Live(); live.TextureBytes != a.VideoMemory() || live.TextureBytes > own*107/100 || mipLevels == 0 && live.TextureBytes > own*105/100 {
				t.Errorf("%s: pages of %d bytes take %d, and are said to take %d", name, own, live.TextureBytes, a.VideoMemory())
			}
			for i, page := range a.Pages {
				single := wholePages(mipLevels, sizes[i:i+1], randomPixels(r))
				single.Pages[0] = page
				alone := must(b.Upload(single))
				for _, op := range []batch.Op{batch.At(1.3, 1.3).Scale(0.3, 0.3), batch.At(1.3, 1.3).Scale(3, 3), batch.At(60.7, 60.7).Scale(3, 3).Origin(1, 1)} {
					for _, material := range materials {
						draw := func(s *batch.Sprite) *image.RGBA {
							return render(t, b, func() {
								b.SetMaterial(material)
								b.Draw(s, op)
							})
						}
						wantImage(t, draw(must(sheet.Sprite(fmt.Sprint(i)))), draw(must(alone.Sprite("0"))), 3, nil)
					}
				}
				alone.Release()
			}
			sheet.Release()
		}
	}
}

func TestASceneOfUnevenSheetsIsOneCall(t *testing.T) {
	b := newBatch(t, nil)
	var sprites []*batch.Sprite
	var want []color.NRGBA
	for i := range 5 {
		a := wholePages(0, []image.Point{{4, 4}, {3, 1}}, func(size image.Point) atlas.Picture {
			return atlas.Picture{Image: solid(size.X, size.Y, color.NRGBA{uint8(40 * i), uint8(40 * size.Y), 0, 255})}
		})
		sheet := must(b.Upload(a))
		for j, page := range a.Pages {
			sprites, want = append(sprites, must(sheet.Sprite(fmt.Sprint(j)))), append(want, page.Image.NRGBAAt(0, 0))
		}
	}
	wantRow(t, render(t, b, inRow(b, sprites...)), want...)
	wantCalls(t, b)
}

// decodedCorner returns the bottom right of a level of blocks, as it lies on the framebuffer.
func decodedCorner(blocks *atlas.Blocks, level int, premultiply bool) *image.RGBA {
	decoded, corner := image.NewNRGBA(image.Rectangle{Max: blocks.LevelSize(level)}), image.NewRGBA(image.Rect(0, 0, side, side))
	check(blocks.Decode(decoded, level))
	for y := range side {
		for x := range side {
			c := decoded.NRGBAAt(x+decoded.Rect.Max.X-side, y+decoded.Rect.Max.Y-side)
			corner.SetRGBA(x, y, color.RGBA(c))
			if premultiply {
				corner.Set(x, y, c)
			}
		}
	}
	return corner
}

func TestBlocksDrawAsTheyDecode(t *testing.T) {
	b, r := newBatch(t, crisp), rand.New(rand.NewPCG(1, 10))
	material := companionMaterial(b)
	sizes := []image.Point{{1200, 720}, {1200, 504}, {96, 72}}
	// Each texture comes as a reload of the one before.
	sheet := must(b.Upload(wholePages(0, []image.Point{{1, 1}, {1, 1}, {1, 1}}, randomPixels(r))))
	sprites := []*batch.Sprite{must(sheet.Sprite("0")), must(sheet.Sprite("1")), must(sheet.Sprite("2"))}
	for _, texture := range []atlas.Texture{atlas.BC7, atlas.ASTC, atlas.ASTC6x6} {
		a := wholePages(1, sizes, randomBlocks(r, texture, 1))
		a.Premultiplied = texture == atlas.ASTC
		fresh := must(b.Stage("blocks", a))
		for progress := 0.0; progress < 1; {
			render(t, b, func() { progress = must(fresh.Step()) })
			if sent := b.Stats().BytesUploaded; sent > 400<<10 {
				t.Fatalf("%s: a step sent %d bytes", texture, sent)
			}
		}
		check(sheet.Replace(fresh))

		if slices.Contains(b.Textures(), texture) || texture != atlas.BC7 && gl.Has("GL_KHR_texture_compression_astc_ldr") {
			a.Textures = []atlas.Texture{texture}
		}
		if got := b.Live().TextureBytes; got != a.VideoMemory() {
			t.Errorf("%s takes %d bytes, want %d", texture, got, a.VideoMemory())
		}
		for _, picture := range a.Pictures() {
			for level, scale := range []float32{1, 0.5} {
				got := render(t, b, func() {
					if picture.Companion != "" {
						b.SetMaterial(material)
					}
					b.Draw(sprites[picture.Page], batch.At(side, side).Origin(1, 1).Scale(scale, scale))
				})
				wantImage(t, got, decodedCorner(picture.Blocks, level, picture.Companion == "" && !a.Premultiplied), 2, nil)
			}
		}
	}
}

func TestBlocksAreChosenOnlyIfTheDriverHasThem(t *testing.T) {
	b, o := newBatch(t, nil), pack.DefaultOptions()
	o.Textures, o.MaxSize, o.MipLevels = []atlas.Texture{atlas.ASTC, atlas.BC7, atlas.PNG}, image.Pt(48, 48), 1
	images := []pack.Image{{Name: "large", Image: solid(30, 30, white)}, {Name: "small", Image: solid(20, 9, white)}}
	files := fstest.MapFS{}
	for _, file := range must(pack.Files(t.Context(), images, nil, o, pack.Naming{Name: "game"})) {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	a := must(atlas.Loader{GPU: b.Textures()}.Load(files, "game.atlas.json"))
	sheet := must(b.Upload(a))
	usable := append(b.Textures(), atlas.PNG)
	want := o.Textures[slices.IndexFunc(o.Textures, func(t atlas.Texture) bool { return slices.Contains(usable, t) })]
	if a.Texture() != want || b.Live().TextureBytes != a.VideoMemory() {
		t.Errorf("loaded %s in %d bytes, want %s in %d", a.Texture(), b.Live().TextureBytes, want, a.VideoMemory())
	}
	wantRow(t, render(t, b, func() {
		b.Draw(must(sheet.Sprite("large")), batch.At(0, 0).Scale(0.1, 0.1))
		b.Draw(must(sheet.Sprite("small")), batch.At(8, 0))
	}), white, blank, white)
}

// Mesa can be told to lack formats, but only as a process starts.
func TestBlocksAreDecodedForADriverThatLacksThem(t *testing.T) {
	const override = "MESA_EXTENSION_OVERRIDE"
	b := newBatch(t, nil)
	if os.Getenv(override) != "" {
		if textures := b.Textures(); len(textures) > 0 {
			t.Errorf("the driver still takes %v", textures)
		}
		return
	}
	if !strings.Contains(gl.GetString(gl.VERSION), "Mesa") {
		t.Skip("this needs Mesa")
	}
	if got := b.Textures(); !slices.Equal(got, []atlas.Texture{atlas.BC7}) { // and not ASTC, which it expands
		t.Errorf("Mesa is said to keep %v", got)
	}
	child := exec.Command(os.Args[0], "-test.run=^TestBlocks")
	child.Env = append(os.Environ(), override+"=-GL_ARB_texture_compression_bptc -GL_EXT_texture_compression_bptc -GL_KHR_texture_compression_astc_ldr")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
