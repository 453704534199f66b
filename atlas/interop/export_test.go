package interop

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

type changes = []func(*atlas.Atlas)

func scaled(a *atlas.Atlas)        { a.Scale = 2 }
func premultiplied(a *atlas.Atlas) { a.Premultiplied = true }

func padded(a *atlas.Atlas) { a.Sprites[0].ContentPadding = &atlas.Borders{Left: 5, Top: 6, Right: 7} }

func uneven(a *atlas.Atlas) { a.Animations[0].Frames[1].Duration = 250 * ms }

func normalMapped(a *atlas.Atlas) {
	a.Companions, a.Pages[0].Companions = []string{"_n"}, []atlas.Picture{{File: "game_n.png"}}
}

// The values are worked out from what each engine's loader does with them.
func TestExportWritesWhatLoadersRead(t *testing.T) {
	cw, ccw := turned(atlas.Clockwise), turned(atlas.CounterClockwise)
	twoFrames := changes{named("a", "b"), animated("run"), uneven}
	for _, c := range []struct {
		format, file string
		changes      changes
		want         string
	}{
		{"json-hash", "game.json", changes{cw, pivoted}, `"gem":{"frame":{"x":12,"y":2,"w":5,"h":3},"rotated":true,"trimmed":true,` +
			`"spriteSourceSize":{"x":2,"y":1,"w":5,"h":3},"sourceSize":{"w":12,"h":10},"anchor":{"x":0.25,"y":1},"pivot":{"x":0.25,"y":1}}`},
		{"json-array", "game.json", nil, `"frames":[` + "\n" + `{"filename":"gem","frame":{"x":12,`},
		{"pixi", "game.json", changes{sliced, scaled},
			`"borders":{"left":0.5,"top":1,"right":1.5,"bottom":2},"scale9Borders":{"x":1,"y":2,"w":8,"h":4}`},
		{"pixi", "game.json", changes{named("a", "b"), lastOnSecondPage}, `"related_multi_packs":["game-1.json"]`},
		{"pixi", "game-1.json", changes{named("a", "b"), lastOnSecondPage}, `"scale":"1","app":"atlaspack, in texturepacker's layout","page":1}`},
		{"phaser", "game.json", changes{normalMapped}, `"normalMap":"game_n.png"`},
		{"libgdx", "game.atlas", changes{ccw, premultiplied},
			"game.png\nsize:32,16\nfilter:Linear,Linear\npma:true\ngem\nbounds:12,2,5,3\noffsets:2,6,12,10\nrotate:90\n"},
		{"libgdx", "game.atlas", changes{sliced}, "bounds:12,2,12,10\nsplit:1,3,2,4\n"},
		{"libgdx", "game.atlas", changes{sliced, named("run_1", "run_10"), animated("run")},
			"\nrun\nbounds:12,2,12,10\nsplit:1,3,2,4\nindex:10\nduration:100\n"},
		{"libgdx", "game.atlas", twoFrames, "\nrun\nbounds:12,2,5,3\noffsets:2,6,12,10\nindex:1\nduration:250\nalias:1\n"},
		{"libgdx", "game.atlas", changes{sliced, padded}, "split:1,3,2,4\npad:5,7,6,0\n"},
		{"godot", "game.styles/gem.tres", changes{sliced, padded},
			"content_margin_left = 5.0\ncontent_margin_top = 6.0\ncontent_margin_right = 7.0\ncontent_margin_bottom = 0.0\n"},
		{"playcanvas", "game.json", changes{sliced, scaled}, `"borders":{"left":1,"top":2,"right":3,"bottom":4}`},
		{"spine", "game.atlas", changes{named("run_1", "run_2"), animated("run"), lastOnSecondPage},
			"offsets:2,6,12,10\n\ngame-1.png\nsize:32,16\nfilter:Linear,Linear\nrun_2\n"},
		{"starling", "game.xml", changes{cw, pivoted}, `<SubTexture name="gem" x="12" y="2" width="3" height="5" rotated="true" ` +
			`frameX="-2" frameY="-1" frameWidth="12" frameHeight="10" pivotX="3" pivotY="10"/>`},
		{"starling", "game.xml", changes{named("run1", "runner"), pivoted}, `frameHeight="10" pivotX="0.000001" pivotY="0"/>`},
		{"cocos", "game.plist", changes{cw, pivoted}, "<key>gem</key><dict><key>aliases</key><array/>" +
			"<key>anchor</key><string>{0.25,0}</string><key>spriteOffset</key><string>{-1.5,2.5}</string>" +
			"<key>spriteSize</key><string>{5,3}</string><key>spriteSourceSize</key><string>{12,10}</string>" +
			"<key>textureRect</key><string>{{12,2},{5,3}}</string><key>textureRotated</key><true/></dict>"},
		{"cocos", "game.plist", nil, "<key>format</key><integer>3</integer>"},
		{"godot", "game.sprites/ui/gem.tres", changes{pivoted, named("ui/gem")}, `[ext_resource type="Texture2D" path="../../game.png" id="1"]` +
			"\n\n[resource]\natlas = ExtResource(\"1\")\nregion = Rect2(12, 2, 5, 3)\nmargin = Rect2(2, 1, 7, 7)\nmetadata/pivot = Vector2(3, 10)\n"},
		{"godot", "game.styles/gem.tres", changes{sliced}, "region_rect = Rect2(12, 2, 12, 10)\ntexture_margin_left = 1.0\n" +
			"texture_margin_top = 2.0\ntexture_margin_right = 3.0\ntexture_margin_bottom = 4.0\n"},
		{"godot", "game.tres", twoFrames, "\"loop\": true,\n\"name\": &\"run\",\n\"speed\": 10.000000,\n\"frames\": " +
			`[{"duration": 1.000000, "texture": SubResource("1")}, {"duration": 2.500000, "texture": SubResource("2")}]`},
		{"godot", "game.tres", nil, `[gd_resource type="SpriteFrames" load_steps=2 format=3]`},
		{"unity", "game.png.meta", nil, "x: 12\n        y: 11\n        width: 5\n        height: 3\n      alignment: 9\n      pivot: {x: 0.8, y: -0.333333}\n"},
		{"unity", "game.png.meta", changes{sliced}, "border: {x: 1, y: 4, z: 3, w: 2}"},
		{"unity", "game.png.meta", changes{scaled}, "spritePixelsToUnits: 200\n"},
		{"css", "game.css", nil, `width: 12px; height: 10px; padding: 1px 5px 6px 2px; background: url("game.png") -12px -2px / 32px 16px no-repeat content-box;`},
		{"css", "game.css", changes{func(a *atlas.Atlas) { a.Pages[0].File = `a:"#b\.png` }}, `url("./a:%22%23b%5C.png")`},
		{"go", "game_atlas.go", changes{named("hero/idle")}, `const GameSpriteHeroIdle GameSprite = "hero/idle"`},
		{"native", "game.atlas.json", nil, `"rect":[12,2,5,3]`},
	} {
		file := export(t, c.format, gem(c.changes...))[c.file]
		if file == nil {
			t.Errorf("%s wrote no %s", c.format, c.file)
		} else if !strings.Contains(string(file.Data), c.want) {
			t.Errorf("%s: want\n%s\nin\n%s", c.format, c.want, file.Data)
		}
	}
}

func TestExportRefusesWhatAFormatCannotHold(t *testing.T) {
	trimmedSlice := func(a *atlas.Atlas) { a.Sprites[0].Borders = &atlas.Borders{} }
	page := func(file string) func(*atlas.Atlas) { return func(a *atlas.Atlas) { a.Pages[0].File = file } }
	endless := func(a *atlas.Atlas) { a.Animations[0].Repeat = 65535 }
	slow := func(a *atlas.Atlas) { a.Animations[0].Frames[0].Duration = time.Hour - ms }
	for _, c := range []struct {
		format  string
		changes changes
		want    string
	}{
		{"phaser", changes{turned(atlas.Clockwise)}, "rotated cw"},
		{"pixi", changes{turned(atlas.CounterClockwise)}, "rotated ccw"},
		{"libgdx", changes{turned(atlas.Clockwise)}, "rotated cw"},
		{"unity", changes{trimmedSlice}, "nine-slice"},
		{"css", changes{premultiplied}, "straight alpha"},
		{"spine", changes{page("")}, "--embed"},
		{"pixi", changes{page("50%.png")}, "URL"},
		{"phaser", changes{named("hasOwnProperty")}, "uses that name"},
		{"pixi", changes{animated("__proto__")}, `animation "__proto__"`},
		{"libgdx", changes{named("a:b")}, "colon"},
		{"spine", changes{named(" a")}, "spaces"},
		{"starling", changes{named("a\x01")}, "control"},
		{"cocos", changes{named("a.9.png")}, "guide"},
		{"godot", changes{named("../a")}, `".."`},
		{"godot", changes{named("/a")}, "absolute"},
		{"godot3", changes{named("ui/Nul.x")}, "device"},
		{"godot", changes{named("Hero", "hero")}, "one file on Windows"},
		{"godot", changes{named("a", "b"), animated("run"), endless}, "spell out"},
		{"godot3", changes{named("a", "b"), animated("run"), slow}, "spell out"},
		{"css", changes{named("a b", "a_b")}, `the class "game-a_b"`},
		{"json-hash", changes{named("a", "a")}, "two sprites"},
	} {
		_, err := Export(formats(c.format), gem(c.changes...), "game", nil)
		wantError(t, err, c.want)
	}
	_, err := Export(formats("go"), gem(), "game", fstest.MapFS{"game_atlas.go": {Data: []byte("package mine")}})
	wantError(t, err, "is not generated")
}

func TestPlan(t *testing.T) {
	for _, c := range []struct {
		formats string
		request Request
		want    Needs
		refusal string
	}{
		{formats: "pixi"},
		{formats: "native,go", request: Request{Rotate: true, Embed: true}, want: Needs{Rotation: atlas.Clockwise}},
		{formats: "native,LibGDX,libgdx", request: Request{Rotate: true}, want: Needs{Rotation: atlas.CounterClockwise}},
		{formats: "pixi,phaser", request: Request{Rotate: true}, want: Needs{Note: "sprites stay upright, because phaser cannot draw rotated ones"}},
		{formats: "cocos,spine", request: Request{Rotate: true}, want: Needs{Note: "sprites stay upright, because cocos and spine rotate in opposite directions"}},
		{formats: "phaser", request: Request{Companions: []string{"_n", "_e"}}, want: Needs{Note: "phaser does not link the _e pages, so the game must load them"}},
		{formats: "phaser,pixi,json-array", refusal: "pixi and json-array both write NAME.json"},
		{formats: "libgdx,spine", refusal: "both write NAME.atlas"},
		{formats: "godot,godot3", refusal: "both write NAME.tres"},
		{formats: "phaser", request: Request{Premultiply: true}, refusal: "--premultiply"},
		{formats: "native,css", request: Request{Embed: true}, refusal: "--embed"},
	} {
		got, err := Plan(formats(c.formats), c.request)
		if wantEqual(t, got, c.want); c.refusal != "" {
			wantError(t, err, c.refusal)
		} else if err != nil {
			t.Errorf("%s: %v", c.formats, err)
		}
	}
	_, err := Lookup("phasor")
	wantError(t, err, `did you mean "phaser"?`)
	_, err = Plan([]Format{{Name: "pixi"}}, Request{})
	wantError(t, err, "Lookup")
}

func TestWarnings(t *testing.T) {
	allOnSecondPage := func(a *atlas.Atlas) { a.Sprites[0].Page = 1 }
	for _, c := range []struct {
		format  string
		changes changes
		want    string
	}{
		{"pixi", changes{named("a", "b"), animated("run"), lastOnSecondPage}, "several pages"},
		{"pixi", changes{named("a", "b"), animated("run"), lastOnSecondPage, allOnSecondPage}, "sheet.linkedSheets"},
		{"libgdx", changes{named("run", "b"), animated("run")}, "same name"},
		{"libgdx", changes{named("run_2", "run_1"), animated("run")}, "NAME-animation"},
		{"starling", changes{named("b", "a"), animated("run")}, "another order"},
	} {
		if got := Warnings(formats(c.format), gem(c.changes...)); len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%s warns %q, want %q", c.format, got, c.want)
		}
		wantEqual(t, Warnings(formats(c.format), gem(named("run_2", "run_10"), animated("run"))), []string{})
	}
}

func TestMainNamesAnExportedFile(t *testing.T) {
	for _, f := range Formats() {
		folder := export(t, f.Name, gem(inCells))
		file, importable := f.Main("game")
		if _, err := LoadMetadata(folder, file); folder[file] == nil || importable != (err == nil) {
			t.Errorf("%s: %s is importable: %t, but loading it gives %v", f.Name, file, importable, err)
		}
	}
}

func TestTemplate(t *testing.T) {
	source := "\uFEFF{{range .Sprites}}{{.Identifier}} {{lua .Name}} {{c .Name}} {{json .Name}} {{xml .Name}} {{csv .Name}} {{css .Name}}\r\n" +
		"{{.X}} {{.Width}} {{.Rotated}} {{div (add .X .Height) (index $.Pages .Page).Width}} {{with .Pivot}}{{mul .X 8e6}}{{end}}{{end}}" +
		"{{range .Animations}} {{.Direction}}{{range .Frames}} {{.Milliseconds}}{{end}}{{end}}"
	f := must(Template(`tools\sprites.Lua.TMPL`, []byte(source)))
	files := must(Export([]Format{f}, gem(turned(atlas.Clockwise), pivoted, named("a\"<\n1"), animated("run")), "game", nil))
	wantEqual(t, files[0].Name, "game.Lua")
	wantEqual(t, string(files[0].Data), `A1 "a\034<\0101" "a\042<\0121" "a\"\u003c\n1" a&quot;&lt;&#10;1 "a""<`+"\n"+`1" a\22 \3c \a 1`+
		"\n12 5 true 0.46875 2000000 forward 100")

	_, err := Template("bad.tmpl", []byte("\n{{nope}}"))
	wantError(t, err, "bad.tmpl:2")
	_, err = Export([]Format{must(Template("typo.tmpl", []byte("{{.Sprits}}")))}, gem(), "game", nil)
	wantError(t, err, "typo.tmpl:1", "Sprits")
	_, err = Export([]Format{must(Template("page.png.tmpl", []byte("x")))}, gem(), "game", nil)
	wantError(t, err, "game.png")
}
