package batch_test

import (
	"errors"
	"image"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"
	"weak"

	"golang.org/x/image/font/basicfont"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/dynamic"
	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

// inRow draws sprites where wantRow looks.
func inRow(b *batch.Batch, sprites ...*batch.Sprite) func() {
	return func() {
		for i, sprite := range sprites {
			b.Draw(sprite, batch.At(float32(4*i), 0))
		}
	}
}

func animated(a *atlas.Atlas, repeat int, sprites ...string) *atlas.Atlas {
	animation := atlas.Animation{Name: "blink", Repeat: repeat}
	for _, name := range sprites {
		animation.Frames = append(animation.Frames, atlas.Frame{Sprite: name, Duration: time.Second})
	}
	a.Animations = append(a.Animations, animation)
	return a
}

func TestAnimationsPlayAsTheAtlasSays(t *testing.T) {
	b, r := newBatch(t, nil), rand.New(rand.NewPCG(1, 8))
	for range 200 {
		names := []string{"a", "b", "c", "d"}[:1+r.IntN(4)]
		a := animated(swatches("a", red, "b", red, "c", red, "d", red), r.IntN(4), names...)
		source, spread := &a.Animations[0], 1+r.Int64N(3)
		source.Direction = atlas.Direction(r.IntN(4))
		for i := range source.Frames {
			source.Frames[i].Duration = time.Duration(2 + r.Int64N(spread))
		}
		sheet := must(b.Upload(a))
		animation := must(sheet.Animation("blink"))
		if r.IntN(3) == 0 {
			animation, source.Repeat = animation.Once(), 1
		}
		for at := time.Duration(-3); at < 60; at++ {
			frame, ended := source.FrameAt(at)
			if got := animation.At(at).Name(); got != names[frame] || animation.Frame(at) != frame || animation.Ended(at) != ended {
				t.Fatalf("%+v at %d shows %q and ended is %v; want %q and %v", source, at, got, animation.Ended(at), names[frame], ended)
			}
			if length := animation.Length(); source.Repeat > 0 && ended != (at >= length) || source.Repeat == 0 && at >= 0 && animation.Frame(at+length) != frame {
				t.Fatalf("%+v has a length of %d", source, length)
			}
		}
		sheet.Release()
	}
}

func TestStagingUploadsInSmallStepsAndLetsThePixelsGo(t *testing.T) {
	b := newBatch(t, nil)
	a := swatches("big", red, "small", green)
	a.MipLevels, a.Pages[0].Size, a.Pages[0].Image = 2, image.Pt(1023, 1023), solid(1023, 1023, red)
	a.Sprites[0].Rect = a.Sprites[0].Rect.Add(image.Pt(1019, 1019))
	pixels := weak.Make(&a.Pages[0].Image.Pix[0])
	sheet := must(b.Stage("level", a))
	for progress := 0.0; progress < 1; {
		_, err := sheet.Sprite("big")
		wantError(t, err, `"level" is still uploading`)
		before := progress
		render(t, b, func() { progress = must(sheet.Step()) })
		if progress < before || b.Stats().BytesUploaded > 400<<10 {
			t.Fatalf("from %v to %v in %d bytes", before, progress, b.Stats().BytesUploaded)
		}
	}
	if runtime.GC(); pixels.Value() != nil {
		t.Error("the sheet holds the page's pixels")
	}
	wantRow(t, render(t, b, inRow(b, must(sheet.Sprite("big")), must(sheet.Sprite("small")))), red, green)
}

func TestAReleasedSpriteIsAnErrorNotAnotherPicture(t *testing.T) {
	b := newBatch(t, nil)
	old := must(b.Upload(animated(swatches("hero", red), 0, "hero")))
	hero, blink := must(old.Sprite("hero")), must(old.Animation("blink"))
	var heir *batch.Sprite
	wantRow(t, render(t, b, func() {
		b.Draw(hero, batch.At(0, 0))
		old.Release()
		heir = must(must(b.Upload(swatches("heir", green))).Sprite("heir"))
		b.Draw(heir, batch.At(4, 0))
	}), red, green)
	old.Release()

	err := tryFrame(b, inRow(b, swatch(b, "reuses the slot", blue), hero, blink.At(0), heir))
	if wantError(t, err, `sprite "hero"`); !errors.Is(err, batch.ErrReleased) {
		t.Errorf("got %v", err)
	}
	wantRow(t, gltest.Pixels(), blue, blank, blank, green)
	if _, err := old.Sprite("hero"); !errors.Is(err, batch.ErrReleased) {
		t.Errorf("got %v", err)
	}
}

func TestHandlesFollowAReload(t *testing.T) {
	b := newBatch(t, nil)
	first := animated(swatches("a", red, "b", red, "old", red), 0, "a")
	first.Sprites[2].ID = "id"
	sheet := must(b.Upload(first))
	a, gone, byName, byID := must(sheet.Sprite("a")), must(sheet.Sprite("b")), must(sheet.Sprite("old")), must(sheet.SpriteByID("id"))
	blink, layer := must(sheet.Animation("blink")), must(b.Retain("layer", inRow(b, a)))

	second := animated(swatches("c", white, "new", blue, "a", green), 1, "a", "c")
	second.Sprites[1].ID = "id"
	wantRow(t, render(t, b, func() {
		inRow(b, a, gone)()
		check(sheet.Replace(must(b.Upload(second))))
	}), green, blank)
	wantRow(t, render(t, b, inRow(b, a, byName, byID, blink.At(time.Hour))), green, blue, blue, white)
	wantRow(t, render(t, b, func() { b.DrawRetained(layer) }), green)
	wantError(t, tryFrame(b, inRow(b, gone)), `sprite "b"`, "replaced")
	if _, err := sheet.Sprite("old"); !errors.Is(err, atlas.ErrNotFound) || !blink.Ended(2*time.Second) || b.Live().Textures != 1 {
		t.Errorf("got %v, %+v", err, b.Live())
	}

	check(sheet.Replace(must(b.Upload(swatches("b", blue)))))
	wantRow(t, render(t, b, inRow(b, gone)), blue)
	wantError(t, tryFrame(b, inRow(b, blink.At(0))), `"blink"`)
	wantError(t, tryFrame(b, func() { b.DrawRetained(layer) }), `retained layer "layer": sprite "a"`)
	wantError(t, sheet.Replace(sheet), "another sheet")
}

func TestHandlesFollowArtToAnotherSheet(t *testing.T) {
	b := newBatch(t, nil)
	from := must(b.Upload(animated(swatches("moves", red, "stays", red), 0, "moves")))
	to := must(b.Upload(animated(swatches("moves", green), 0, "moves")))
	moves, stays, blink := must(from.Sprite("moves")), must(from.Sprite("stays")), must(from.Animation("blink"))
	twin, layer := must(to.Sprite("moves")), must(b.Retain("layer", func() { b.Draw(moves, batch.At(8, 0)) }))
	wantRow(t, render(t, b, func() {
		b.DrawRetained(layer)
		inRow(b, blink.At(0), stays)()
		to.Adopt(from)
	}), green, red, green)
	from.Release()
	wantRow(t, render(t, b, inRow(b, moves, twin, blink.At(0))), green, green, green)
	wantRow(t, render(t, b, func() { b.DrawRetained(layer) }), blank, blank, green)
	wantError(t, tryFrame(b, inRow(b, stays)), "released")
	to.Release()
	wantError(t, tryFrame(b, inRow(b, moves)), "released")
}

func TestDynamicShowsEachImageUntilItIsRemoved(t *testing.T) {
	b := newBatch(t, nil)
	d, r := must(b.NewDynamic("avatars", &dynamic.Options{Size: 16})), rand.New(rand.NewPCG(1, 6))
	var sprites [16]*batch.Sprite
	var images [16]*image.NRGBA
	renew := func(i int) {
		images[i] = noise(r, 16)
		sprites[i] = must(d.Add("avatar", images[i]))
	}
	for range 40 {
		want := newReference(batch.Nearest)
		got := render(t, b, func() {
			for i := range sprites {
				if sprites[i] == nil {
					renew(i)
				}
				p := poseAt(float32(i%4*16), float32(i/4*16))
				b.Draw(sprites[i], p.op())
				if want.draw(images[i], p, screen); r.IntN(3) == 0 {
					check(d.Remove(sprites[i]))
					renew(i)
				}
			}
		})
		wantImage(t, got, want.image(), 0, nil)
	}
	stale := sprites[0]
	check(d.Remove(stale))
	render(t, b, inRow(b, must(d.Add("dot", solid(2, 2, red)))))
	if sent := b.Stats().BytesUploaded; sent > 256 {
		t.Errorf("adding 2×2 pixels sent %d bytes", sent)
	}
	wantError(t, tryFrame(b, inRow(b, stale)), `"avatar"`, "removed")
	wantError(t, d.Remove(stale), "not in it")
}

func TestManyHandlesGrowTheTable(t *testing.T) {
	b := newBatch(t, nil)
	d, early := must(b.NewDynamic("dots", nil)), swatch(b, "early", green)
	render(t, b, inRow(b, early))
	var last *batch.Sprite
	for range 70_000 {
		last = must(d.Add("dot", solid(1, 1, red)))
	}
	wantRow(t, render(t, b, inRow(b, early, last)), green, red)
}

func TestGrowingTheTableForTextKeepsEverySprite(t *testing.T) {
	b := newBatch(t, nil)
	d, splash := must(b.NewDynamic("dots", nil)), must(b.NewTexture("splash", solid(1, 1, blue)))
	var last *batch.Sprite
	for range 300 {
		last = must(d.Add("dot", solid(1, 1, red)))
	}
	render(t, b, inRow(b, last))
	splash.Release() // so that the glyph takes an early row
	font := b.NewFont(basicfont.Face7x13)
	wantRow(t, render(t, b, func() {
		b.DrawText(font, "a", batch.At(20, 20))
		b.Draw(last, batch.At(0, 0))
	}), red)
}
