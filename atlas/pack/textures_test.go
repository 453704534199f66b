package pack_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/codec"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func textured(textures ...atlas.Texture) pack.Options {
	return with(func(o *pack.Options) { o.Textures, o.Effort = textures, pack.Fast })
}

func cutAll(t *testing.T, images []pack.Image, o pack.Options) (pieces []pack.Piece) {
	t.Helper()
	for _, m := range images {
		piece, err := new(pack.Cutter).Cut(m, o)
		if err != nil {
			t.Fatal(err)
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

func encodePieces(t *testing.T, pieces []pack.Piece, o pack.Options, naming pack.Naming, cache pack.Cache) (*pack.Layout, []artifact.Artifact) {
	t.Helper()
	l, err := pack.Arrange(t.Context(), pieces, nil, o, cache)
	if err != nil {
		t.Fatal(err)
	}
	files, err := l.Encode(t.Context(), naming, nil)
	if err != nil {
		t.Fatal(err)
	}
	return l, files
}

func loadFiles(t *testing.T, images []pack.Image, o pack.Options, embed bool, loader atlas.Loader) *atlas.Atlas {
	t.Helper()
	files, err := pack.Files(t.Context(), images, nil, o, pack.Naming{Name: "game", Embed: embed})
	if err != nil {
		t.Fatal(err)
	}
	fsys := fstest.MapFS{}
	for _, f := range files {
		fsys[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	a, err := loader.Load(fsys, files[len(files)-1].Name)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// Whatever a texture loses, it says so: its figures are those of the loaded sprites.
func TestEachSpriteLosesJustWhatIsReported(t *testing.T) {
	for _, texture := range atlas.Textures() {
		for seed := range uint64(6) {
			r := rand.New(rand.NewPCG(seed, 14))
			images, o := randomImages(r, "", 12), textured(texture)
			o.MaxSize, o.Rotate, o.MipLevels, o.Dither = image.Pt(72, 96), atlas.Rotation(seed%3), int(seed%2), seed == 2
			images[0].KeepColor, images[0].Image = true, testart.Random(r, largestSide)
			l, _ := encodePieces(t, cutAll(t, images, o), o, pack.Naming{Name: "game"}, nil)
			a := loadFiles(t, images, o, seed > 3, atlas.Loader{})
			for i := range a.Sprites {
				m := images[slices.IndexFunc(images, func(m pack.Image) bool { return m.Name == a.Sprites[i].Name })]
				got, err := a.Extract(&a.Sprites[i])
				if err != nil {
					t.Fatal(err)
				}
				art, reported := m.Image.(*image.NRGBA), math.Inf(1)
				page := codec.PageOf(art)
				page.Cells[0].Data = m.KeepColor
				if len(l.Losses) > 0 {
					reported = l.Losses[0].Sprites[i]
				}
				if measured := page.Measure(0, art, got).Decibels(); math.Abs(measured-reported) > 0.01 {
					t.Errorf("%s, seed %d: %s is at %.2f dB, and %.2f is reported", texture, seed, m.Name, measured, reported)
				}
			}
		}
	}
}

func TestTexturesAreTheSameWarmOrColdAndOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, texture := range atlas.Textures() {
		r := rand.New(rand.NewPCG(1, 15))
		images, o, cache := randomImages(r, "", 30), textured(texture), new(memoryCache)
		o.Dither, o.MipLevels = true, 1
		build := func(pieces []pack.Piece, cache pack.Cache) string {
			l, files := encodePieces(t, pieces, o, pack.Naming{Name: "game"}, cache)
			return fmt.Sprint(files[0].Sum(), l.Losses)
		}
		runtime.GOMAXPROCS(1)
		pieces := cutAll(t, images, o)
		cold := build(pieces, cache)
		runtime.GOMAXPROCS(7)
		for i, p := range pieces {
			pieces[i] = pack.Piece{Sprite: p.Sprite, Digest: p.Digest, Solid: p.Solid} // it has no pixels to give
		}
		if build(pieces, cache) != cold {
			t.Errorf("%s differs when warm", texture)
		}
		images[3].KeepColor, images[4].Image = true, testart.Block(1, 1)
		if pieces = cutAll(t, images, o); build(pieces, cache) != build(pieces, nil) {
			t.Errorf("%s differs after an edit", texture)
		}
	}
}

func TestNoBlockHoldsTwoSpritesAtAnyMipLevel(t *testing.T) {
	for _, textures := range [][]atlas.Texture{{atlas.BC7}, {atlas.ASTC6x6}, {atlas.ASTC, atlas.ASTC6x6}} {
		for seed := range uint64(8) {
			r := rand.New(rand.NewPCG(seed, 16))
			o := textured(textures...)
			o.MipLevels, o.Padding, o.Align, o.Rotate, o.NoDedupe = int(seed%3), r.IntN(5), 1+r.IntN(3), atlas.Rotation(r.IntN(3)), true
			a := mustPack(t, randomImages(r, "", 15), o)
			for _, texture := range textures {
				side, owners := texture.BlockSide()<<o.MipLevels, map[[3]int]string{}
				for _, s := range a.Sprites {
					if size := a.Pages[s.Page].Size; size.X%side != 0 || size.Y%side != 0 {
						t.Fatalf("%s, seed %d: a page of %v is not whole blocks of %d", texture, seed, size, side)
					}
					read := s.Rect.Inset(-a.Gutter)
					for y := read.Min.Y / side; y*side < read.Max.Y; y++ {
						for x := read.Min.X / side; x*side < read.Max.X; x++ {
							if other := owners[[3]int{s.Page, x, y}]; other != "" {
								t.Fatalf("%s, seed %d: %s and %s share a block", texture, seed, other, s.Name)
							}
							owners[[3]int{s.Page, x, y}] = s.Name
						}
					}
				}
			}
		}
	}
}

func TestALoaderChoosesAmongTextures(t *testing.T) {
	images := []pack.Image{{Name: "a", Image: testart.Solid(9, 9, green), Companions: []image.Image{testart.Solid(9, 9, green)}}}
	list := []atlas.Texture{atlas.ASTC, atlas.BC7, atlas.PNG8}
	for _, c := range []struct {
		stored, gpu, prefer []atlas.Texture
		want                atlas.Texture
	}{
		{list, nil, nil, atlas.PNG8},
		{list, nil, []atlas.Texture{atlas.PNG, atlas.BC7}, atlas.BC7},
		{list, []atlas.Texture{atlas.BC7}, nil, atlas.BC7},
		{list, []atlas.Texture{atlas.BC7, atlas.ASTC}, nil, atlas.ASTC},
		{list[:2], nil, nil, atlas.ASTC},
	} {
		for _, embed := range []bool{false, true} {
			o := textured(c.stored...)
			o.Companions = []string{"_n"}
			a := loadFiles(t, images, o, embed, atlas.Loader{GPU: c.gpu, Prefer: c.prefer})
			companion := a.Pages[0].Companions[0]
			if !slices.Equal(a.Textures, []atlas.Texture{c.want}) || (companion.Blocks != nil) != (c.want.BlockSide() > 0) ||
				!embed && companion.File != "game_n"+c.want.Ext() {
				t.Errorf("%v on a GPU with %v: got %v and %+v", c.stored, c.gpu, a.Textures, companion)
			}
		}
	}
}

func TestEveryContainerAndStyleHoldsThePageAndItsStamp(t *testing.T) {
	images := lettered(testart.Solid(5, 9, color.NRGBA{200, 100, 50, 128}), testart.Solid(7, 3, color.NRGBA{2, 4, 250, 254}))
	naming := pack.Naming{Name: "game", Variant: "@2x", Containers: map[atlas.Texture][]atlas.Container{atlas.BC7: {atlas.KTX2, atlas.KTX}}}
	for _, style := range []pack.BlockStyle{{}, {BottomUp: true}, {Premultiplied: true, BottomUp: true}} {
		o := textured(atlas.BC7, atlas.PNG)
		o.Blocks = style
		l, files := encodePieces(t, cutAll(t, images, o), o, naming, nil)
		var names []string
		for _, f := range files {
			names = append(names, f.Name)
			mark, _ := pagefile.FindStamp(f.Bytes())
			if mark.Sum != l.Atlas.In(f.Texture).Pages[0].Stamp || "game"+mark.Suffix != f.Name {
				t.Errorf("%s has the stamp %q", f.Name, mark)
			}
			got, err := pagefile.Decode(f.Bytes())
			if err != nil {
				t.Fatal(err)
			}
			for i, s := range l.Atlas.Sprites {
				want := images[i].Image.(*image.NRGBA)
				if style.Premultiplied && f.Texture == atlas.BC7 {
					want = &image.NRGBA{Pix: bytes.Clone(want.Pix), Stride: want.Stride, Rect: want.Rect}
					pixel.Premultiply(want)
				}
				if !slices.EqualFunc(pixel.Sub(got, s.Rect).Pix[:4], want.Pix[:4], func(a, b byte) bool { return max(a, b)-min(a, b) <= 2 }) {
					t.Errorf("%s in the style %+v: %s is %v", f.Name, style, s.Name, got.At(s.Rect.Min.X, s.Rect.Min.Y))
				}
			}
		}
		if want := []string{"game@2x.bc7.ktx2", "game@2x.bc7.ktx", "game@2x.png"}; !reflect.DeepEqual(names, want) {
			t.Errorf("the files are %q", names)
		}
	}
}

func TestBlocksOf6x6GoOnPagesOfPowersOfTwo(t *testing.T) {
	for seed := range uint64(24) {
		r := rand.New(rand.NewPCG(seed, 18))
		images, o := randomImages(r, "", 1+r.IntN(30)), textured(atlas.ASTC6x6, atlas.PNG)
		o.POT, o.Square, o.MipLevels, o.Mesh = true, seed%3 == 0, int(seed%2), seed%5 == 0
		o.MaxSize = image.Pt(128+r.IntN(128), 64+r.IntN(200))
		a := loadFiles(t, images, o, false, atlas.Loader{Prefer: []atlas.Texture{atlas.PNG}})
		for _, page := range a.Pages {
			if w, h := page.Size.X, page.Size.Y; w&(w-1)|h&(h-1) != 0 || w > o.MaxSize.X || h > o.MaxSize.Y {
				t.Fatalf("seed %d: a page is %v", seed, page.Size)
			}
		}
		o.KeepLayout = a
		kept := loadFiles(t, images, o, false, atlas.Loader{GPU: o.Textures})
		if kept.Pages[0].Blocks == nil || !reflect.DeepEqual(kept.Sprites, a.Sprites) || kept.Pages[0].Size != a.Pages[0].Size {
			t.Errorf("seed %d: the layout was not kept", seed)
		}
	}
}

func TestBadTextureOptionsAreExplained(t *testing.T) {
	pot := textured(atlas.ASTC6x6)
	pot.POT, pot.Blocks.BottomUp = true, true
	for want, o := range map[string]pack.Options{
		`unknown texture "dxt5": use one of png, png8`: textured("dxt5"),
		"bc7 is listed twice":                          textured(atlas.BC7, atlas.BC7),
		"png and png8 would both be .png":              textured(atlas.PNG, atlas.PNG8),
		"drop pot":                                     pot,
		"quality is 101":                               with(func(o *pack.Options) { o.Quality = 101 }),
	} {
		if err := o.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestThePNGEstimateIsClose(t *testing.T) {
	for _, n := range []int{20, 1500} {
		r, o := rand.New(rand.NewPCG(1, 17)), pack.DefaultOptions()
		o.Padding = 20
		l, files := encodePieces(t, cutAll(t, randomImages(r, "", n), o), o, pack.Naming{Name: "game"}, nil)
		if got, err := l.PNGBytes(t.Context()); err != nil || got < files[0].Size()*8/10 || got > files[0].Size()*12/10 {
			t.Errorf("%d sprites: estimated %d bytes of %d: %v", n, got, files[0].Size(), err)
		}
	}
}
