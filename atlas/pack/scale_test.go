package pack_test

import (
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func TestContentPaddingScalesAndMayExceedTheCanvas(t *testing.T) {
	m := pack.Image{Name: "panel", Image: testart.Block(1, 1), ContentPadding: &atlas.Borders{Left: 20, Top: 2, Right: 4, Bottom: 6}}
	s := mustPack(t, []pack.Image{m}, with(func(o *pack.Options) { o.Scale = 0.5 })).Sprites[0]
	if s.Trimmed() || *s.Borders != (atlas.Borders{}) || *s.ContentPadding != (atlas.Borders{Left: 10, Top: 1, Right: 2, Bottom: 3}) {
		t.Errorf("got %+v with borders %+v and padding %+v", s, *s.Borders, *s.ContentPadding)
	}
}
