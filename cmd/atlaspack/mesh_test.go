package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

func loadAtlas(t *testing.T, file string) *atlas.Atlas {
	t.Helper()
	a, err := atlas.Load(os.DirFS(filepath.Dir(file)), filepath.Base(file))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestMeshesAreSmallerAndUnpackToTheSameArt(t *testing.T) {
	inSampleFolder(t)
	expect(t, 0, "art -o plain/game")
	expect(t, 0, "art -o mesh/game --mesh --format native,json-hash --debug-image")
	plain, _ := loadAtlas(t, "plain/game.atlas.json").Usage()
	if mesh, _ := loadAtlas(t, "mesh/game.atlas.json").Usage(); mesh.Area > plain.Area*3/4 || mesh.Share() > 1 {
		t.Errorf("meshes take %+v, and rectangles %+v", mesh, plain)
	}
	want, _ := os.ReadFile("plain/game.png")
	for _, file := range []string{"game.atlas.json", "game.json"} {
		if listing, _ := expect(t, 0, "inspect mesh/"+file); !strings.Contains(listing, " parts ") {
			t.Errorf("inspect lists %s", listing)
		}
		expect(t, 0, "unpack mesh/"+file+" -o unpacked --force")
		expect(t, 0, "unpacked -o again/game")
		if got, _ := os.ReadFile("again/game.png"); !bytes.Equal(got, want) {
			t.Errorf("%s unpacks to other art", file)
		}
	}
	if _, message := expect(t, 2, "art -o pixi/game --mesh --format pixi"); !strings.Contains(message, "one rectangle") {
		t.Errorf("pixi said %q", message)
	}
}

func TestASheetKeepsItsColumnsInATileset(t *testing.T) {
	inSampleFolder(t)
	sheet := image.NewGray(image.Rect(0, 0, 3*16, 2*16))
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, sheet), os.WriteFile("ground.png", file.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	for flags, columns := range map[string]string{"": `columns="3"`, "--columns 5": `columns="5"`} {
		expect(t, 0, "ground.png -o out/tiles --grid 16x16 --format tiled,native "+flags)
		tile, _ := loadAtlas(t, "out/tiles.atlas.json").Sprite("ground/4")
		if tileset, _ := os.ReadFile("out/tiles.tsx"); tile.Rect != image.Rect(19, 19, 35, 35) || !bytes.Contains(tileset, []byte(columns)) {
			t.Errorf("with %q the fifth tile is at %v in %s", flags, tile.Rect, tileset)
		}
	}
	if _, message := expect(t, 1, "art -o out/loose --format tiled"); !strings.Contains(message, "set columns") {
		t.Errorf("without a sheet it said %q", message)
	}
}
