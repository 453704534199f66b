package pack_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/internal/testart/figures"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func randomFigures(r *rand.Rand, prefix string, n int) (images []pack.Image) {
	for i, m := range figures.Random(r, n, 64) {
		if r.IntN(8) == 0 {
			m = testart.Random(r, 64)
		}
		images = append(images, pack.Image{Name: fmt.Sprintf("%s%c%d", prefix, 'a'+r.IntN(4), i), Image: m, NoTrim: r.IntN(10) == 0})
	}
	return images
}

func randomMeshOptions(r *rand.Rand) pack.Options {
	o := randomOptions(r)
	o.Mesh, o.MaxSize, o.NoDedupe = true, o.MaxSize.Add(image.Pt(16, 16).Mul(r.IntN(4))), r.IntN(8) == 0
	o.Textures = [][]atlas.Texture{nil, nil, {atlas.PNG, atlas.BC7}}[r.IntN(3)]
	if o.Validate() != nil {
		o.Textures = nil
	}
	return o
}

// filtered returns what a linear filter reads at x, y of a mip level of m, in
// premultiplied colour. Past its edges, m repeats them.
func filtered(m *image.NRGBA, level int, x, y float64) (sum [4]float64) {
	texel := 1 << level
	x, y = x/float64(texel)-0.5, y/float64(texel)-0.5
	for n := range 4 * texel * texel {
		dx, dy := n%(2*texel), n/(2*texel)
		tx, ty := math.Floor(x)+float64(dx/texel), math.Floor(y)+float64(dy/texel)
		weight := (1 - math.Abs(x-tx)) * (1 - math.Abs(y-ty)) / float64(texel*texel)
		px, py := int(math.Floor(x))*texel+dx, int(math.Floor(y))*texel+dy
		c := m.NRGBAAt(min(max(px, 0), m.Rect.Dx()-1), min(max(py, 0), m.Rect.Dy()-1))
		for i, channel := range [...]uint8{c.R, c.G, c.B, 255} {
			sum[i] += weight * float64(channel) * float64(c.A)
		}
	}
	return sum
}

// checkMeshes holds that drawing the reaches of each sprite's parts, with a linear
// filter and at each mip level, gives the picture of its source.
func checkMeshes(t *testing.T, a *atlas.Atlas, images []pack.Image, o pack.Options) {
	t.Helper()
	for _, m := range images {
		s, _ := a.Sprite(m.Name)
		source := m.Image.(*image.NRGBA)
		got, _ := a.Extract(s)
		if err := testart.SameVisible(got, source); err != nil {
			t.Fatalf("%s: %v", m.Name, err)
		}
		fitsAPage := max(s.Size.X, s.Size.Y) <= min(o.MaxSize.X, o.MaxSize.Y)/2 || !o.POT && o.Textures == nil &&
			max(s.Size.X, s.Size.Y) <= min(o.MaxSize.X, o.MaxSize.Y)&^3
		if fitsAPage && slices.ContainsFunc(s.Parts, func(p atlas.Part) bool { return p.Page != s.Page }) {
			t.Fatalf("%s lies on several pages", m.Name)
		}
		for level := range a.MipLevels + 1 {
			if len(s.Parts) > 0 {
				checkFiltered(t, a, s, source, level)
			}
		}
	}
}

// checkFiltered samples once between each four texels.
func checkFiltered(t *testing.T, a *atlas.Atlas, s *atlas.Sprite, source *image.NRGBA, level int) {
	t.Helper()
	texel := float64(int(1) << level)
	for y := texel / 4; y < float64(s.Size.Y); y += texel * 1.5 {
		for x := texel / 4; x < float64(s.Size.X); x += texel / 2 {
			var got [4]float64
			owners := 0
			for i := range s.Parts {
				p := &s.Parts[i]
				if left, top, right, bottom := p.Reach(texel / 2); x >= left && x < right && y >= top && y < bottom {
					u, v := p.OnPage(x, y)
					got, owners = filtered(a.Pages[p.Page].Image, level, u, v), owners+1
				}
			}
			want := filtered(source, level, x, y)
			if owners > 1 || !slices.EqualFunc(got[:], want[:], func(p, q float64) bool { return math.Abs(p-q) < 0.01 }) {
				t.Fatalf("%s at %v,%v of level %d: %d parts give %v, want %v", s.Name, x, y, level, owners, got, want)
			}
		}
	}
}

func TestMeshesGiveThePictureOfTheWholeSprite(t *testing.T) {
	cut := 0
	for seed := range uint64(meshSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 5))
			images, o := randomFigures(r, "", 1+r.IntN(12)), randomMeshOptions(r)
			a := mustPack(t, images, o)
			checkMeshes(t, a, images, o)
			if a.HasParts() {
				cut++
			}
		})
	}
	if cut < meshSeeds*3/4 {
		t.Errorf("only %d atlases have parts", cut)
	}
}

const meshSeeds = 160

func TestPartsAreSharedOnlyWhereTheirCompanionsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	art := figures.Noise(r, 40, 40)
	images, o := lettered(art, art, art, testart.Solid(40, 40, red)), meshed(4096)
	o.Companions = []string{"_n"}
	edited := figures.Turned(art, 0)
	edited.SetNRGBA(35, 35, color.NRGBA{R: 1})
	for i, companion := range []*image.NRGBA{art, edited, nil, figures.Noise(r, 40, 40)} {
		if companion != nil {
			images[i].Companions = []image.Image{companion}
		}
	}
	a := mustPack(t, images, o)
	for i, m := range images {
		want := image.NewNRGBA(art.Rect)
		if m.Companions != nil {
			want = m.Companions[0].(*image.NRGBA)
		}
		if got, _ := a.ExtractCompanion(&a.Sprites[i], 0); !slices.Equal(got.Pix, want.Pix) {
			t.Errorf("%s has another's map", m.Name)
		}
	}
	if len(a.Sprites[1].Parts) == 0 {
		t.Error("the edited map shares nothing")
	}
}

type memoryCache struct{ sync.Map }

func (c *memoryCache) Put(key [16]byte, parts ...[]byte) { c.Store(key, slices.Concat(parts...)) }

func (c *memoryCache) Get(key [16]byte) []byte {
	data, _ := c.Load(key)
	stored, _ := data.([]byte)
	return stored
}

func TestMeshesAreTheSameWarmOrColdAndOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(10) {
		r := rand.New(rand.NewPCG(seed, 6))
		images, o := randomFigures(r, "", 30), randomMeshOptions(r)
		o.Textures = nil
		var recuts atomic.Int32
		var fresh, stored []pack.Piece
		for _, m := range images {
			p, _ := new(pack.Cutter).Cut(m, o)
			recut := func() (pack.Piece, error) { recuts.Add(1); return p, nil }
			fresh, stored = append(fresh, p), append(stored, pack.Piece{Sprite: p.Sprite, Digest: p.Digest, Solid: p.Solid, Recut: recut})
		}
		build := func(pieces []pack.Piece, cache pack.Cache) string {
			l, err := pack.Arrange(t.Context(), pieces, nil, o, cache)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := l.Encode(t.Context(), pack.Naming{Name: "game"}, nil); err != nil {
				t.Fatal(err)
			}
			sidecar, _ := l.Atlas.Sidecar() // it holds a sum of each page
			return string(sidecar)
		}
		runtime.GOMAXPROCS(1)
		cache := new(memoryCache)
		cold := build(fresh, cache)
		runtime.GOMAXPROCS(7)
		r.Shuffle(len(stored), reflect.Swapper(stored))
		if build(stored, cache) != cold || recuts.Load() > 0 {
			t.Errorf("seed %d differs when warm, or needed pixels %d times", seed, recuts.Load())
		}
		if build(stored, nil) != cold {
			t.Errorf("seed %d differs with stored pieces", seed)
		}
	}
}

func TestKeepLayoutLeavesPartsInPlace(t *testing.T) {
	for seed := range uint64(meshSeeds / 2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 7))
			images, o := randomFigures(r, "", 2+r.IntN(8)), randomMeshOptions(r)
			before := mustPack(t, images, o)
			o.KeepLayout = before
			images = append(images, randomFigures(r, "Added/", r.IntN(4))...)
			after := mustPack(t, images, o)
			for _, was := range before.Sprites {
				is, _ := after.Sprite(was.Name)
				if !slices.EqualFunc(is.Quads(), was.Quads(), func(p, q atlas.Part) bool { p.Open = q.Open; return p == q }) {
					t.Fatalf("%s moved from %v to %v", was.Name, was.Quads(), is.Quads())
				}
			}
			// What is repainted, what shared its pixels and what other options
			// rule out must move.
			m := figures.Turned(images[0].Image.(*image.NRGBA), 0)
			for range 8 {
				m.SetNRGBA(r.IntN(m.Rect.Dx()), r.IntN(m.Rect.Dy()), green)
			}
			images[0].Image = m
			if seed%3 == 0 {
				o = randomMeshOptions(r)
			}
			o.KeepLayout, images = after, slices.Delete(images, 1, 2)
			checkMeshes(t, mustPack(t, images, o), images, o)
		})
	}
}
