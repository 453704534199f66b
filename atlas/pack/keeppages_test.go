package pack_test

import (
	"fmt"
	"image"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// boxes returns an opaque sprite of each size, all different.
func boxes(sizes ...image.Point) (images []pack.Image) {
	for i, size := range sizes {
		m := image.NewGray(image.Rectangle{Max: size})
		m.Pix[0] = uint8(i + 1)
		images = append(images, pack.Image{Name: fmt.Sprint("box", i, "x"), Image: m})
	}
	return images
}

func onPagesOf(t testing.TB, earlier *atlas.Atlas, sizes ...image.Point) *atlas.Atlas {
	o := maxSize(64, 64)
	o.KeepPages, o.Effort = earlier, pack.Fast
	return mustPack(t, boxes(sizes...), o)
}

func pagesOf(a *atlas.Atlas) (pages []int) {
	for _, s := range a.Sprites {
		pages = append(pages, s.Page)
	}
	return pages
}

func TestSpritesStayOnTheirPagesWhileTheyFit(t *testing.T) {
	hero, boss := image.Pt(40, 40), image.Pt(60, 60)
	if got := pagesOf(onPagesOf(t, nil, hero, boss)); got[0] != 1 {
		t.Fatalf("a fresh pack gives the pages %v, which tests nothing", got)
	}
	a := onPagesOf(t, nil, hero)
	for _, sizes := range [][]image.Point{{hero, boss}, {{44, 30}, {50, 50}}, {{44, 30}, {4, 4}, {20, 20}}} {
		a = onPagesOf(t, a, sizes...)
		if got := pagesOf(a); got[0] != 0 || got[1] != 1 {
			t.Errorf("%v lie on the pages %v", sizes, got)
		}
	}
}

func TestKeptPagesHoldAndSettleAtOnce(t *testing.T) {
	size := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(rapid.IntRange(1, 64).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height"))
	})
	rapid.Check(t, func(r *rapid.T) {
		sizes := rapid.SliceOfN(size, 1, 10).Draw(r, "sizes")
		first := onPagesOf(t, nil, sizes...)
		sizes = append(sizes, rapid.SliceOfN(size, 0, 4).Draw(r, "added")...)
		second := onPagesOf(t, first, sizes...)
		if before := pagesOf(first); !reflect.DeepEqual(pagesOf(second)[:len(before)], before) {
			r.Fatalf("adding sprites changed the pages %v to %v", before, pagesOf(second))
		}
		sizes[0] = size.Draw(r, "resized")
		third := onPagesOf(t, second, sizes...)
		if again := onPagesOf(t, third, sizes...); !reflect.DeepEqual(again.Sprites, third.Sprites) || !reflect.DeepEqual(again.Pages, third.Pages) {
			r.Fatal("a build with no change gave another layout")
		}
	})
}
