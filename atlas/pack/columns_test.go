package pack_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// tiles returns an equal, trimmable tile of 8×8 for each name. "s*5/2" stands for
// a sheet of five in two columns.
func tiles(names string) (images []pack.Image) {
	for name := range strings.FieldsSeq(names) {
		sheet, shape, isSheet := strings.Cut(name, "*")
		if !isSheet {
			images = append(images, pack.Image{Name: name, Image: testart.Block(1, 1)})
			continue
		}
		for i := range int(shape[0] - '0') {
			cell := pack.SheetCell{Index: i, Columns: int(shape[2] - '0')}
			images = append(images, pack.Image{Name: fmt.Sprint(sheet, "/", i), Image: testart.Block(i%6, 1), SheetCell: cell})
		}
	}
	return images
}

// cellsOf lists what lies in each cell, with | after a row and || after a page.
func cellsOf(a *atlas.Atlas) string {
	var pages []string
	for i, page := range a.Pages {
		var rows []string
		for row := 0; a.Grid.Corner(0, row).Y < page.Size.Y; row++ {
			var cells []string
			for column := 0; a.Grid.Corner(column, 0).X < page.Size.X; column++ {
				cells = append(cells, ".")
				for _, s := range a.Sprites {
					if s.Page == i && s.Rect == (image.Rectangle{Max: s.Size}).Add(a.Grid.Corner(column, row)) {
						cells[column] = s.Name
					}
				}
			}
			rows = append(rows, strings.Join(cells, " "))
		}
		pages = append(pages, strings.Join(rows, "|"))
	}
	return strings.Join(pages, "||")
}

func TestColumns(t *testing.T) {
	for _, c := range []struct {
		columns             int
		before, names, want string
	}{
		{3, "", "t10 t2 t1 t3", "t1 t2 t3|t10 . ."},
		{1, "", "a b c d e", "a|b|c|d||e"},
		{3, "", "a s*3/2 z", "a . .|s/0 s/1 .|s/2 . .|z . ."},
		{2, "", "s*4/3", "s/0 s/1 s/2|s/3 . ."},
		{pack.SheetColumns, "", "r*2/2 s*3/3", "r/0 r/1 .|s/0 s/1 s/2"},
		// With keep-layout, what is new follows what was there, and holes stay.
		{3, "b c d", "a b d", "b . d|a . ."},
		{2, "s*1/2 z", "s*2/2 z", "s/0 s/1|z ."},
		{2, "s*2/2 z", "s*3/2 z", ". .|z .|s/0 s/1|s/2 ."},
	} {
		o := maxSize(40, 40)
		o.Columns, o.Rotate = c.columns, atlas.Clockwise
		if c.before != "" {
			o.KeepLayout = mustPack(t, tiles(c.before), o)
		}
		a := reload(t, mustPack(t, tiles(c.names), o), false)
		checkAtlas(t, a, tiles(c.names), o)
		if got := cellsOf(a); got != c.want || *a.Grid != (atlas.Grid{Cell: image.Pt(8, 8), Margin: 1, Spacing: image.Pt(2, 2)}) {
			t.Errorf("%s: got %s in %v, want %s", c.names, got, a.Grid, c.want)
		}
	}
}

func TestCellsAreAsLargeAsTheLargestSprite(t *testing.T) {
	images := lettered(testart.Solid(5, 9, red), testart.Solid(7, 3, green), testart.Block(0, 0))
	o := with(func(o *pack.Options) { o.Columns, o.MipLevels = 2, 1 })
	a := mustPack(t, images, o)
	checkAtlas(t, a, images, o)
	if got := cellsOf(a); got != "a b|c ." || a.Grid.Cell != image.Pt(8, 9) {
		t.Errorf("got %s in %v", got, a.Grid)
	}
}

func TestColumnsThatCannotBeAreExplained(t *testing.T) {
	for want, change := range map[string]func(*pack.Options){
		"needs 50×10":  func(o *pack.Options) { o.Columns, o.MaxSize.X = 5, 49 },
		"set columns":  func(o *pack.Options) { o.Columns = pack.SheetColumns },
		"one of them":  func(o *pack.Options) { o.Columns, o.Mesh = 2, true },
		"columns is -": func(o *pack.Options) { o.Columns = -2 },
	} {
		if _, err := pack.Pack(t.Context(), tiles("a"), nil, with(change)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v lacks %q", err, want)
		}
	}
}
