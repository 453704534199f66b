package tps_test

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/internal/tps"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// xml spells "key=text" as a key and its value. Text that starts with < is an element already.
func xml(pairs ...string) string {
	var out strings.Builder
	for _, pair := range pairs {
		keys, text, _ := strings.Cut(pair, "=")
		for key := range strings.SplitSeq(keys, "|") {
			fmt.Fprintf(&out, "<key>%s</key>\r\n", key)
		}
		if !strings.HasPrefix(text, "<") {
			text = "<string>" + text + "</string>"
		}
		out.WriteString(text)
	}
	return "<struct>" + out.String() + "</struct>"
}

func list(items ...string) string { return "<array>" + strings.Join(items, "") + "</array>" }

func project(pairs ...string) string {
	return "\ufeff<?xml version='1.0' encoding='UTF-8'?><data>" + xml(append(pairs,
		"fileLists="+xml("default="+xml("files="+list("<filename>../art/hero</filename>", `<filename>..\art\ui</filename>`))))...) + "</data>"
}

// convertAndBuild returns the files that the new project writes, and the keys that were lost.
func convertAndBuild(t *testing.T, content string, moreArt ...string) (files, lost string) {
	t.Chdir(t.TempDir())
	for i, name := range append([]string{"hero/walk_01", "hero/walk_02", "hero/icon", "ui/icon", "ui/old/x"}, moreArt...) {
		var file bytes.Buffer
		must(t, png.Encode(&file, testart.Solid(20, 12, color.NRGBA{R: uint8(i), A: 255})))
		must(t, os.MkdirAll("art/"+path.Dir(name), 0o777))
		must(t, os.WriteFile("art/"+name+".png", file.Bytes(), 0o666))
	}
	must(t, os.Mkdir("tools", 0o777))
	must(t, os.WriteFile("tools/game.tps", []byte(content), 0o666))
	conversion, err := build.ConvertProject("tools/game.tps", "project")
	must(t, err)
	job, err := build.LoadProject("project")
	must(t, err)
	job.NoCache = new(true)
	result, err := build.Run(t.Context(), job)
	must(t, err)
	for _, note := range conversion.Lost {
		lost += note.Key + " "
	}
	return filepath.ToSlash(strings.Join(slices.Sorted(slices.Values(result.Written)), " ")), lost
}

func dataFile(name string) string { return "dataFileNames=" + xml("data="+xml("name="+name)) }

func TestSpritesKeepTheirNamesAndMarks(t *testing.T) {
	files, lost := convertAndBuild(t, project("dataFormat=pixijs4", dataFile("../public/game.json"),
		"textureFormat=png8", "prependSmartFolderName=<true/>", "trimSpriteNames=<false/>", "ignoreFileList="+list("<string>*/old/*</string>"),
		"globalSpriteSettings="+xml("defaultPivotPoint=0.5,0.5", "writePivotPoints=<true/>", "heuristicMask=<true/>"),
		"contentProtection="+xml("key=secret"), "commonDivisorX=1",
		"individualSpriteSettings="+xml(
			"../art/hero/walk_01.png|../art/hero/walk_02.png|../art/hero/gone.png="+xml("pivotPoint=0.5,1", "scale9Enabled=<false/>", "scale9Borders=1,1,1,1"),
			"../art/ui/icon.png="+xml("pivotPoint=0.5,0.5", "scale9Enabled=<true/>", "scale9Borders=4,2,10,7"))))
	a, err := interop.Load(os.DirFS("public"), "game.json")
	must(t, err)
	got := fmt.Sprint(files, "; ", lost, a.Animations[0].Name, a.Animations[0].Frames[1].Sprite)
	for _, s := range a.Sprites {
		got += fmt.Sprint("; ", s.Name, *s.Pivot, s.Borders)
	}
	want := "public/game.json public/game.png; globalSpriteSettings.heuristicMask contentProtection.key hero/walkhero/walk_02.png" +
		"; hero/icon.png{0.5 0.5} <nil>; hero/walk_01.png{0.5 1} <nil>; hero/walk_02.png{0.5 1} <nil>; ui/icon.png{0.5 0.5} &{4 2 6 3}"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// macOS and Windows open a file under another spelling than its own, and TexturePacker keeps that.
func TestPathsAreFoundInAnySpelling(t *testing.T) {
	_, lost := convertAndBuild(t, project("dataFormat=json", dataFile("../s.json"), "prependSmartFolderName=<true/>",
		"globalSpriteSettings="+xml("writePivotPoints=<true/>"),
		"individualSpriteSettings="+xml("../Art/HERO/Walk_01.png|../art/hero/cafe\u0301.png="+xml("pivotPoint=0.5,1"))), "hero/caf\u00e9")
	a, err := interop.Load(os.DirFS("."), "s.json")
	must(t, err)
	var pivoted []string
	for _, s := range a.Sprites {
		if s.Pivot != nil && s.Pivot.Y == 1 {
			pivoted = append(pivoted, s.Name)
		}
	}
	if want := []string{"hero/caf\u00e9.png", "hero/walk_01.png"}; lost != "" || !slices.Equal(pivoted, want) {
		t.Errorf("got pivots on %q and lost %q, want them on %q", pivoted, lost, want)
	}
}

func TestFilesKeepTheirNames(t *testing.T) {
	variants := func(large, small string) string {
		return "autoSDSettings=" + list(xml("scale=1", "extension="+large), xml("scale=0.5", "extension="+small))
	}
	const twoPages = "maxTextureSize=44,42"
	for want, pairs := range map[string][]string{
		"out/hd.json out/hd.webp out/hd@2x.json out/hd@2x.webp":   {"dataFormat=json", dataFile("../out/hd{v}.json"), variants("@2x", ""), "textureFormat=webp"},
		"out/HD/s.plist out/HD/s.png out/SD/s.plist out/SD/s.png": {"dataFormat=cocos2d", dataFile("../out/{v}/s.plist"), variants("HD", "SD")},
		"out/s-0.json out/s-0.png out/s-1.json out/s-1.png":       {"dataFormat=pixijs4", dataFile("../out/s-{n}.json"), "maxTextureSize=44,28"},
		"out/s-0.png out/s.json":                                  {"dataFormat=phaser", dataFile("../out/s.json"), "multiPack=<true/>", twoPages},
		"out/page1.png out/s.txt":                                 {"dataFormat=libgdx", dataFile("../out/s.txt"), "textureFileName=../out/page{n1}.png"},
	} {
		if files, lost := convertAndBuild(t, project(append(pairs, "prependSmartFolderName=<true/>")...)); files != want || lost != "" {
			t.Errorf("got %s and lost %q, want %s", files, lost, want)
		}
	}
}

func TestWhatAFormatCannotTakeIsListed(t *testing.T) {
	_, lost := convertAndBuild(t, project("dataFormat=phaser", dataFile("s.json"), "prependSmartFolderName=<true/>",
		"alphaHandling=PremultiplyAlpha", "textureFormat=jpg", "globalSpriteSettings="+xml("trimMode=Polygon"), "novelty=7"))
	if want := "globalSpriteSettings.trimMode textureFormat alphaHandling novelty "; lost != want {
		t.Errorf("got %q, want %q", lost, want)
	}
	if _, err := build.ConvertProject("tools/game.tps", "project"); err == nil {
		t.Error("the project was replaced")
	}
}

func FuzzConvert(f *testing.F) {
	f.Add(project("dataFormat=json", dataFile("a{v}\"\n.json"), "autoSDSettings="+list(xml("scale=2", "extension=x/")), "maxTextureSize=9,9"))
	file := filepath.Join(f.TempDir(), "game.tps")
	f.Fuzz(func(t *testing.T, content string) {
		must(t, os.WriteFile(file, []byte(content), 0o666))
		if conversion, err := tps.Convert(file, "."); err == nil {
			must(t, meta.Unmarshal(conversion.Project, new(settings.Project)))
		}
	})
}
