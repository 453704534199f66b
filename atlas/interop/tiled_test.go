package interop

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func TestTiledRendersAMapOfTheSourceTiles(t *testing.T) {
	rasterizer := needProgram(t, "tmxrasterizer")
	t.Setenv("QT_QPA_PLATFORM", "offscreen")
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	// A sheet of three columns and then a tile of its own, in four columns.
	var s scene
	for i := range 5 {
		tile := art(12, 10, image.Rect(i, 0, 12, 10-i), uint8(i))
		s.images = append(s.images, pack.Image{Name: fmt.Sprint("ground/", i), Image: tile, SheetCell: pack.SheetCell{Index: i, Columns: 3}})
	}
	s.images = append(s.images, pack.Image{Name: "water", Image: art(12, 10, image.Rect(0, 0, 12, 10), 9)})
	const tileMap = `<map version="1.8" orientation="orthogonal" width="6" height="1" tilewidth="12" tileheight="10">
<tileset firstgid="1" source="a &amp; é.tsx"/><layer width="6" height="1"><data encoding="csv">1,2,3,5,6,9</data></layer></map>`
	want := image.NewNRGBA(image.Rect(0, 0, 72, 10))
	for i, m := range s.images {
		draw.Draw(want, want.Rect.Add(image.Pt(12*i, 0)), m.Image, image.Point{}, draw.Src)
	}
	for _, padding := range []int{0, 2, 3} {
		_, folder := s.buildAs(t, Output{Name: "a & é"}, "tiled", func(o *pack.Options) { o.Columns, o.Padding = 4, padding })
		folder["map.tmx"] = &fstest.MapFile{Data: []byte(tileMap)}
		dir := t.TempDir()
		save(t, dir, folder)
		runProgram(t, dir, rasterizer, "--no-smoothing", "map.tmx", "map.png")
		got := must(png.Decode(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "map.png"))))))
		if fault := firstDifference(got, want, want.Rect); fault != "" || got.Bounds() != want.Rect {
			t.Errorf("with a padding of %d, the map is %v and %s", padding, got.Bounds(), fault)
		}
	}
}

func inCells(a *atlas.Atlas) {
	a.Grid = &atlas.Grid{Cell: image.Pt(12, 10), Margin: 1, Spacing: image.Pt(2, 2)}
	a.Sprites[0].Rect, a.Sprites[0].Offset = image.Rect(1, 1, 13, 11), image.Point{}
}

func TestTilesetsKeepWhatWasDoneInTiled(t *testing.T) {
	update := func(existing string) (string, error) {
		files, err := Export(formats("tiled"), gem(inCells), "game", fstest.MapFS{"game.tsx": {Data: []byte(existing)}})
		if err != nil {
			return "", err
		}
		return string(files[0].Data), nil
	}
	const saved = `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="My &amp; tiles" tilewidth="12" tileheight="10" spacing="2" margin="1" tilecount="2" columns="2" objectalignment="top">
 <tileoffset x="0" y="4"/>
 <image source="game.png" trans="ff00ff" width="32" height="16"/>
 <tile id="1"><objectgroup><object id="1" width="4" height="4"/></objectgroup></tile>
</tileset>
`
	stale := strings.NewReplacer(`tilecount="2"`, `tilecount="1"`, `width="32"`, `width="16"`, "\n", "\r\n").Replace("\ufeff" + saved)
	wantEqual(t, must(update(stale)), saved)
	fresh := must(update(""))
	wantEqual(t, must(update(fresh)), fresh)
	_, freshIsOurs := Marked("game.tsx", []byte(fresh))
	_, savedIsOurs := Marked("game.tsx", []byte(saved))
	wantEqual(t, []bool{freshIsOurs, savedIsOurs, Merges("game.tsx")}, []bool{true, false, true})
	_, err := update(strings.Replace(saved, "game.png", "../art/game.png", 1))
	wantError(t, err, "game.tsx", "another image")
	for _, other := range []string{"export const Game = () => <div/>;", "<tileset><tile><image/></tile></tileset>", saved[:200]} {
		_, err := update(other)
		wantError(t, err, "game.tsx", "restore or remove")
	}
}

func TestTiledRefusesWhatIsNoRegularGrid(t *testing.T) {
	for want, a := range map[string]*atlas.Atlas{
		"--columns":   gem(),
		"one spacing": gem(inCells, func(a *atlas.Atlas) { a.Grid.Spacing.Y++ }),
		"one size":    gem(inCells, func(a *atlas.Atlas) { a.Grid.Cell.Y++ }),
	} {
		_, err := Export(formats("tiled"), a, "game", nil)
		wantError(t, err, "tiled", want)
	}
}
