package interop

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// importText reads metadata beside the page p.png, and wants one note for each of the given words.
func importText(t *testing.T, text string, notes ...string) *atlas.Atlas {
	t.Helper()
	return importFile(t, withPage(text), "sheet.txt", notes...)
}

func importFile(t *testing.T, folder fstest.MapFS, name string, notes ...string) *atlas.Atlas {
	t.Helper()
	got, err := Import(folder, name)
	if err != nil {
		t.Fatal(err)
	}
	if len(got.Notes) != len(notes) {
		t.Fatalf("got the notes %q, want %q", got.Notes, notes)
	}
	for i, words := range notes {
		if !strings.Contains(got.Notes[i], words) {
			t.Errorf("got the note %q, want %q in it", got.Notes[i], words)
		}
	}
	return got.Atlas
}

// places lists each sprite's name and its corner's x on the page.
func places(a *atlas.Atlas) string {
	var list []string
	for _, s := range a.Sprites {
		list = append(list, fmt.Sprint(s.Name, "@", s.Rect.Min.X))
	}
	return strings.Join(list, " ")
}

func plays(a *atlas.Atlas) map[string]string {
	all := map[string]string{}
	for _, animation := range a.Animations {
		for _, frame := range animation.Frames {
			all[animation.Name] += frame.Sprite + ","
		}
	}
	return all
}

func sparrow(page string, sprites ...string) string {
	return `<TextureAtlas imagePath="` + page + `"><SubTexture ` + strings.Join(sprites, `/><SubTexture `) + `/></TextureAtlas>`
}

func square(name string, x int) string {
	return fmt.Sprintf(`name=%q x="%d" y="0" width="4" height="4"`, name, x)
}

func TestTheSpriteThatTheEngineDrawsKeepsARepeatedName(t *testing.T) {
	a := importText(t, "p.png\nsize:32,16\na.png\nbounds:0,0,4,4\na.png\nbounds:4,0,4,4", "more than once")
	wantEqual(t, places(a), "a.png@0 a~2.png@4")
	a = importText(t, sparrow("p.png", square("a", 0), square("a", 4), square("", 8)), "more than once", "no name")
	wantEqual(t, places(a), "a~2@0 a@4 sheet@8")
}

func TestOneOddSpriteRefusesNoSheet(t *testing.T) {
	for _, text := range []string{
		sparrow("p.png", `name="odd" x="NaN" y="0" width="4" height="4"`, square("a", 4)),
		"p.png\nsize:32,16\nodd\nbounds:0,0,4\na\nbounds:4,0,4,4",
		`{"meta":{"image":"p.png"},"frames":{"odd":{"frame":[]},"a":{"frame":{"x":4,"y":0,"w":4,"h":4}}}}`,
		`<plist><dict><key>frames</key><dict><key>odd</key><dict/><key>a</key><dict><key>frame</key><string>{{4,0},{4,4}}</string></dict></dict>
		<key>metadata</key><dict><key>textureFileName</key><string>p.png</string></dict></dict></plist>`,
	} {
		wantEqual(t, places(importText(t, text, `"odd" is left out`)), "a@4")
	}
	many := importText(t, sparrow("p.png", "", "", "", "", "", square("a", 4)), "left out", "left out", "likewise 2 more")
	wantEqual(t, places(many), "a@4")
	wantEqual(t, places(importText(t, sparrow("p.png", `name="caf`+"\xe9"+`" width="1" height="1"`), "not UTF-8")), "caf\ufffd@0")
}

func TestWhatLiesPastThePageIsClear(t *testing.T) {
	for attributes, turns := range map[string][]pixel.Turn{
		``:                            {pixel.NoTurn},
		`rotated="true"`:              {pixel.CounterClockwise},
		`flipX="true"`:                {pixel.FlipX},
		`rotated="true" flipY="true"`: {pixel.CounterClockwise, pixel.FlipY},
	} {
		a := importText(t, sparrow("p.png", `name="a" x="27" y="-1" width="6" height="8" `+attributes, square("b", 0), square("gone", 50)),
			`"a" reaches past`, `"gone" lies outside`)
		want := image.NewNRGBA(image.Rect(0, 0, 6, 8))
		pixel.Blit(want, image.Pt(-27, 1), a.Pages[0].Image, pixel.NoTurn)
		for _, turn := range turns {
			turned := image.NewNRGBA(image.Rectangle{Max: turn.Size(want.Rect.Max)})
			pixel.Blit(turned, image.Point{}, want, turn)
			want = turned
		}
		wantEqual(t, pixelsOf(a, "a"), want)
		wantEqual(t, pixelsOf(a, "gone"), image.NewNRGBA(image.Rect(0, 0, 4, 4)))
	}
}

func TestFindingThePage(t *testing.T) {
	page := withPage("")["p.png"]
	json := `{"meta":{"image":"fox.png"},"frames":{"a":{"frame":{"x":0,"y":0,"w":4,"h":4}}}}`
	for _, c := range []struct {
		text, pictures, want, note string
	}{
		{sparrow("FOX.png", square("a", 0)), "Fox.PNG", "Fox.PNG", "another letter case"},
		{sparrow("export.png", square("a", 0)), "Winter.png", "Winter.png", "is not there"},
		{sparrow("fox.pvr.ccz", square("a", 0)), "fox.png winter.png", "fox.png", "is not there"},
		{sparrow("fox.png", square("a", 0)), "fox.png winter.png", "winter.png", "as games do"},
		{json, "fox.png winter.png", "fox.png", "although winter.png"},
		{"fox.png\nsize:30,15\na\nbounds:0,0,4,4", "fox.png", "fox.png", "the metadata says 30×15"},
	} {
		folder := fstest.MapFS{"in/winter.txt": {Data: []byte(c.text)}}
		for name := range strings.FieldsSeq(c.pictures) {
			folder["in/"+name] = page
		}
		wantEqual(t, importFile(t, folder, "in/winter.txt", c.note).Pages[0].File, c.want)
	}
}

func TestNineSlicesAsLibGDXReadsThem(t *testing.T) {
	a := importText(t, "p.png\nsize:32,16\na\nbounds:0,0,8,8\nsplit:1,2,3,4\npad:9,0,-1,-1\nb\nbounds:8,0,4,4\nsplit:3,3,-1,0", "do not fit")
	wantEqual(t, a.Sprites[0].ContentPadding, &atlas.Borders{Left: 9, Top: 3, Bottom: 4})
	wantEqual(t, a.Sprites[1].Borders, &atlas.Borders{Left: 3, Right: 1})
}

func TestAnimateSymbolsThatEndInADigit(t *testing.T) {
	var sprites []string
	for i, name := range []string{"puff 10000", "puff 10001", "puff 20000", "idle0000", "idle20000", "idle20001", "run_00001", "run_00002"} {
		sprites = append(sprites, square(name, 4*i))
	}
	wantEqual(t, plays(importText(t, sparrow("p.png", sprites...))), map[string]string{
		"puff 1": "puff 10000,puff 10001,", "puff 2": "puff 20000,", "idle": "idle0000,", "idle2": "idle20000,idle20001,",
	})
}

func TestAsepriteTagsCountTheFramesOfTheSource(t *testing.T) {
	for _, c := range []struct {
		names, version string
		want           map[string]string
	}{
		{"m 0.ase,m 2.ase,m 3.ase,m 4.ase", "1.3", map[string]string{"a": "m 0.ase,", "b": "m 2.ase,m 3.ase,"}},
		{"m 0.ase,m 2.ase,m 3.ase,m 4.ase", "1.2.25", map[string]string{"a": "m 0.ase,m 2.ase,", "b": "m 3.ase,m 4.ase,"}},
		{"m 2.ase,m 3.ase", "1.3", map[string]string{"b": "m 2.ase,m 3.ase,"}},
		{"1,2,3,4", "1.3", map[string]string{"a": "1,2,", "b": "3,4,"}},
		{"a0,a1,b0,b1", "1.3", map[string]string{"a": "a0,a1,", "b": "b0,b1,"}},
		{"m #b 0.ase,m #b 1.ase,m #a 0.ase", "1.3", map[string]string{"a": "m #a 0.ase,", "b": "m #b 0.ase,m #b 1.ase,"}},
		{"m (x) 1.ase,m (x) 2.ase,m (y) 3.ase", "1.3", map[string]string{"x/a": "m (x) 1.ase,", "x/b": "m (x) 2.ase,", "y/b": "m (y) 3.ase,"}},
	} {
		var frames []string
		for name := range strings.SplitSeq(c.names, ",") {
			frames = append(frames, fmt.Sprintf(`%q:{"frame":{"x":0,"y":0,"w":4,"h":4},"duration":50}`, name))
		}
		text := fmt.Sprintf(`{"frames":{%s},"meta":{"image":"p.png","version":%q,"frameTags":[{"name":"a","from":0,"to":1},{"name":"b","from":2,"to":3}]}}`,
			strings.Join(frames, ","), c.version)
		wantEqual(t, plays(must(Load(withPage(text), "sheet.txt"))), c.want)
	}
}

const spritemap = `{"ATLAS":{"SPRITES":[{"SPRITE":{"name":"0000","x":1,"y":2,"w":3,"h":5,"rotated":true}}]},"meta":{"image":"p.png","resolution":"2"}}`

func TestImportAnimateSpritemap(t *testing.T) {
	a := importText(t, spritemap)
	wantEqual(t, a.Scale, 2.0)
	wantEqual(t, a.Sprites, []atlas.Sprite{{Name: "0000", Rect: image.Rect(1, 2, 4, 7), Rotation: atlas.Clockwise, Size: image.Pt(5, 3)}})
}

const egretClips = `{"file":"p.png","res":{"A":{"x":0,"y":0,"w":4,"h":8},"B":{"x":4,"y":0,"w":4,"h":4},"C":{"x":8,"y":0,"w":4,"h":4,"scale9grid":"1,1,1,2"}},
 "mc":{"hero":{"frameRate":20,"labels":[{"name":"hit","frame":3,"end":4}],"frames":[{"res":"A","x":-2,"y":-8,"duration":2},{"res":"B"},{},{"frame":2}]}}}`

func TestImportEgretClips(t *testing.T) {
	a := importText(t, egretClips)
	wantEqual(t, plays(a), map[string]string{"hero": "A,B,blank,A,", "hero/hit": "B,blank,"})
	wantEqual(t, a.Animations[0].Frames[0].Duration, 100*ms)
	wantEqual(t, a.Sprites[0].Pivot, &atlas.Pivot{X: 0.5, Y: 1})
	wantEqual(t, must(a.Sprite("C")).Borders, &atlas.Borders{Left: 1, Top: 1, Right: 2, Bottom: 1})
}
