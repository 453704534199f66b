package interop

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
)

func spriteNames(a *atlas.Atlas) (names []string) {
	for _, s := range a.Sprites {
		names = append(names, s.Name)
	}
	return names
}

func TestLibGDXIndexesAsItsOwnPackerDoes(t *testing.T) {
	region := regexp.MustCompile(`(?m)^([^:\n]+)\nbounds:.*\noffsets:.*\n(?:index:(\d+))?`)
	played := func(direction atlas.Direction) func(*atlas.Atlas) {
		return func(a *atlas.Atlas) { a.Animations[0].Direction = direction }
	}
	still := func(a *atlas.Atlas) {
		a.Sprites = append(a.Sprites, a.Sprites[0])
		a.Sprites[len(a.Sprites)-1].Name = "run"
	}
	for want, changes := range map[string]changes{
		"level:1 a_b:0 _1: 7: x_+1: y_1a:":            {named("level_1", "a_b_000", "_1", "7", "x_+1", "y_1a")},
		"walk:1 walk:2":                               {named("walk_01", "walk_02"), animated("walk")},
		"run:1 run:2 run:":                            {named("run_1", "run_2"), animated("run"), still},
		"a: b: run: run:0 run:1":                      {named("a", "b"), animated("run"), still},
		"run:1 run:2 run:5 run:6":                     {named("run_1", "run_2", "run_5"), animated("run"), played(atlas.PingPong)},
		"run:1 run:2 run-animation:0 run-animation:1": {named("run_1", "run_2"), animated("run"), played(atlas.Reverse)},
	} {
		a := gem(changes...)
		folder := export(t, "libgdx", a)
		var got []string
		for _, match := range region.FindAllStringSubmatch(string(folder["game.atlas"].Data), -1) {
			got = append(got, match[1]+":"+match[2])
		}
		wantEqual(t, strings.Join(got, " "), want)
		wantEqual(t, spriteNames(must(LoadMetadata(folder, "game.atlas"))), spriteNames(a))
	}
}

func TestStarlingPlaysFramesInOrder(t *testing.T) {
	a := gem(named("run_2", "run_10", "run_100"), animated("run"))
	folder := export(t, "starling", a)
	names := regexp.MustCompile(` name="[^"]*"`).FindAllString(string(folder["game.xml"].Data), -1)
	if len(names) != 3 || !slices.IsSorted(names) {
		t.Errorf("getTextures would reorder %q", names)
	}
	wantEqual(t, spriteNames(must(LoadMetadata(folder, "game.xml"))), spriteNames(a))
}

func TestPixelArtGetsTheNearestFilter(t *testing.T) {
	for format, want := range map[string]string{
		"libgdx": "filter:Nearest,Nearest\n", "spine": "filter:Nearest,Nearest\n", "unity": "filterMode: 0\n", "css": "image-rendering: pixelated;",
	} {
		for _, pixelArt := range []bool{true, false} {
			file := must(Output{Name: "game", PixelArt: pixelArt}.Export(formats(format), gem()))[0]
			if strings.Contains(string(file.Data), want) != pixelArt {
				t.Errorf("with PixelArt %t, %s writes\n%s", pixelArt, format, file.Data)
			}
		}
	}
}

func TestGodotImportSettingsKeepTheEditorsOwn(t *testing.T) {
	settings := func(existing string) string {
		folder := fstest.MapFS{"game.png.import": {Data: []byte(existing)}}
		return string(folderOf(must(Export(formats("godot"), gem(premultiplied), "game", folder)))["game.png.import"].Data)
	}
	const saved = "[remap]\r\nuid=\"uid://b\"\r\n[params]\r\nprocess/fix_alpha_border=true\r\nmipmaps/generate=true\r\n"
	wantEqual(t, settings(saved), strings.Replace(saved, "border=true", "border=false", 1))
	for _, existing := range []string{"", "[remap]\n", "[params]\nx=1\n"} {
		got := settings(existing)
		if wantEqual(t, settings(got), got); !regexp.MustCompile(`\[params\]\s+process/fix_alpha_border=false\n`).MatchString(got) {
			t.Errorf("%q becomes %q", existing, got)
		}
	}
	_, marked := Marked("game.png.import", []byte(settings("")))
	wantEqual(t, []bool{marked, Merges("game.png.import"), Merges("game.png.meta"), Merges("game.tres")}, []bool{true, true, true, false})
	if export(t, "godot", gem())["game.png.import"] != nil {
		t.Error("straight pages get import settings")
	}
}
