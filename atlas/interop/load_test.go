package interop

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

var importable = []string{"native", "pixi", "phaser", "json-array", "pixi,phaser", "libgdx", "spine", "starling", "cocos"}

func mainFile(names string) string {
	file, _ := formats(names)[0].Main("game")
	return file
}

// withPage returns a folder of a metadata file and a 32×16 page.
func withPage(metadata string) fstest.MapFS {
	var page bytes.Buffer
	if err := png.Encode(&page, art(32, 16, image.Rect(0, 0, 32, 16), 1)); err != nil {
		panic(err)
	}
	return fstest.MapFS{"sheet.txt": {Data: []byte(metadata)}, "p.png": {Data: page.Bytes()}}
}

func TestRoundTrip(t *testing.T) {
	s := newScene(awkwardNames...)
	for _, names := range importable {
		t.Run(names, func(t *testing.T) {
			f := formats(names)[0]
			want, folder := s.build(t, names, func(o *pack.Options) {
				o.Scale, o.Premultiply = 2, names == "pixi" || names == "spine" || names == "cocos"
			})
			got := must(Load(folder, mainFile(names)))
			wantEqual(t, []any{len(got.Sprites), len(got.Pages), got.Scale, got.Premultiplied}, []any{len(want.Sprites), len(want.Pages), 2.0, want.Premultiplied})
			for _, sprite := range want.Sprites {
				back := must(got.Sprite(sprite.Name))
				wantEqual(t, must(got.Extract(back)), must(want.Extract(&sprite)))
				if !f.Pivots {
					sprite.Pivot = nil
				}
				if !f.NineSlices {
					sprite.Borders = nil
				}
				if f.Name != "native" {
					sprite.Unscaled = image.Point{}
				}
				wantEqual(t, *back, sprite)
			}
			for _, animation := range want.Animations {
				if !f.Animations || f.Name == "libgdx" && animation.Repeat > 0 {
					continue
				}
				back := must(got.Animation(animation.Name))
				for at := 10 * ms; at < 900*ms; at += 20 * ms {
					i, _ := back.FrameAt(at)
					k, _ := animation.FrameAt(at)
					wantEqual(t, back.Frames[i], animation.Frames[k])
				}
			}
		})
	}
}

func TestFilesAsEditorsSaveThemReadTheSame(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for _, names := range importable {
		_, folder := newScene("é").build(t, names, nil)
		want := must(LoadMetadata(folder, mainFile(names)))
		clean := string(folder[mainFile(names)].Data)
		for _, text := range []string{
			"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", " \n"),
			strings.ReplaceAll(clean, "\n", "\r"), "\n\n" + clean + "\n\n",
			strings.TrimSpace(clean), must(utf16.NewEncoder().String(clean)),
		} {
			folder["any.name"] = &fstest.MapFile{Data: []byte(text)}
			wantEqual(t, must(LoadMetadata(folder, "any.name")), want, cmpopts.IgnoreUnexported(atlas.Atlas{}))
		}
	}
}

// foreign spells gem, turned where the format can, as other tools do.
var foreign = []struct {
	text string
	turn atlas.Rotation
}{
	{`{"frames":[{"filename":"gem","frame":{"x":12.0,"y":2,"w":5,"h":3},"rotated":true,"spriteSourceSize":{"x":2,"y":1},"sourceSize":{"w":12,"h":10}}],
	  "animations":[{"name":"theirs"}],"meta":{"image":"C:\\art\\p.png","scale":1,"size":{"w":1,"h":1}}}`, atlas.Clockwise},
	{`{"textures":[{"image":"/assets/p.png","frames":[{"filename":"gem","trimmed":true,"frame":{"x":12,"y":2,"w":5,"h":3},
	  "spriteSourceSize":{"x":2,"y":1},"sourceSize":{"w":12,"h":10}}]}],"anims":[{"key":"x","frames":[{"frame":"elsewhere"}]}]}`, atlas.Upright},
	{"\np.png\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\ngem\n  rotate: true\n  xy: 12, 2\n  size: 5, 3\n  orig: 12, 10\n  offset: 2, 6\n  index: -1\n",
		atlas.CounterClockwise},
	{"note: header\np.png\n\tsize: 32, 16\ngem\n\trotate: 270\n\toffsets: 2, 6, 12, 10\n\torigin: 1, 2\n\tbounds: 12, 2, 5, 3\n", atlas.Clockwise},
	{`<!-- <b> --><TextureAtlas imagePath='p.png'><SubTexture name="g&#101;m" x="12" y="2" width="3" height="5" rotated="true"
	  frameX="-2" frameY="-1" frameWidth="12" frameHeight="10"></SubTexture></TextureAtlas>`, atlas.Clockwise},
	{`<plist><dict><key>metadata</key><dict><key>textureFileName</key><string>p.png</string></dict><key>frames</key><dict><key><![CDATA[gem]]></key>
	  <dict><key>frame</key><string>{{12, 2}, {5, 3}}</string><key>offset</key><string>{-1.5,2.5}</string><key>rotated</key><true/>
	  <key>sourceSize</key><string>{12,10}</string></dict></dict></dict></plist>`, atlas.Clockwise},
	{`<plist><dict><key>frames</key><dict><key>gem</key><dict><key>textureRect</key><string>{{12, 2}, {3, 5}}</string>
	  <key>spriteSize</key><string>{5, 3}</string><key>spriteOffset</key><string>{-1.5,2.5}</string><key>textureRotated</key><true/>
	  <key>spriteSourceSize</key><string>{12,10}</string></dict></dict><key>metadata</key><dict><key>target</key><dict>
	  <key>textureFileName</key><string>p</string><key>textureFileExtension</key><string>png</string></dict></dict></dict></plist>`, atlas.Clockwise},
	{`<plist><dict><key>frames</key><dict><key>gem</key><dict><key>x</key><integer>12</integer><key>y</key><integer>2</integer>
	  <key>width</key><real>5</real><key>height</key><real>3</real><key>offsetX</key><real>-1.5</real><key>offsetY</key><real>2.5</real>
	  <key>originalWidth</key><integer>-12</integer><key>originalHeight</key><integer>10</integer></dict></dict>
	  <key>metadata</key><dict><key>textureFileName</key><string>p.png</string></dict></dict></plist>`, atlas.Upright},
	{`<TextureAtlas imagePath="p.png"><SubTexture name="gem" x="12" y="2" w="5" h="3" frameX="-2" frameY="-1" frameWidth="12" frameHeight="10"/></TextureAtlas>`,
		atlas.Upright},
	{`<TextureAtlas imagePath="p.png?v=2"><sprite n="gem" x="12" y="2" w="3" h="5" oX="2" oY="1" oW="12" oH="10" r="y"/></TextureAtlas>`, atlas.Clockwise},
	{`{"imagePath":"p.png","name":"x","SubTexture":[{"name":"gem","x":"12","y":2,"width":3,"height":5,"rotated":"true",
	  "frameX":-2,"frameY":-1,"frameWidth":12,"frameHeight":10}]}`, atlas.Clockwise},
	{`{"file":"p.png","frames":{"gem":{"x":12,"y":2,"w":5,"h":3,"offX":2,"offY":1,"sourceW":12,"sourceH":10}}}`, atlas.Upright},
}

func TestImportOtherToolsSpellings(t *testing.T) {
	for _, c := range foreign {
		want := gem()
		if c.turn != atlas.Upright {
			want = gem(turned(c.turn))
		}
		got, err := Load(withPage(c.text), "sheet.txt")
		if err != nil {
			t.Fatalf("%v in %s", err, c.text)
		}
		wantEqual(t, []any{got.Sprites, got.Pages[0].Size, got.Animations}, []any{want.Sprites, want.Pages[0].Size, want.Animations})
	}
}

const asepriteJSON = `{"frames":{
 "z":{"frame":{"x":0,"y":0,"w":8,"h":8},"duration":50},
 "a":{"frame":{"x":8,"y":0,"w":8,"h":8},"duration":70}},
 "meta":{"image":"p.png",
  "frameTags":[{"name":"t","from":0,"to":1,"direction":"pingpong_reverse","repeat":"3"},{"name":"t","from":1,"to":1,"direction":"forward"}],
  "slices":[{"name":"hit","keys":[{"frame":0,"bounds":{"x":1,"y":2,"w":6,"h":6},"center":{"x":1,"y":1,"w":2,"h":2},"pivot":{"x":1,"y":2}},
   {"frame":1,"bounds":{"x":0,"y":0,"w":0,"h":0}}]}]}}`

func TestImportAseprite(t *testing.T) {
	a := must(Load(withPage(asepriteJSON), "sheet.txt"))
	frames := []atlas.Frame{{Sprite: "z", Duration: 50 * ms}, {Sprite: "a", Duration: 70 * ms}}
	wantEqual(t, a.Animations, []atlas.Animation{{Name: "t", Frames: frames, Direction: atlas.PingPongReverse, Repeat: 3}, {Name: "t-2", Frames: frames[1:]}})
	wantEqual(t, a.Sprites, []atlas.Sprite{
		{
			Name: "z", Rect: image.Rect(0, 0, 8, 8), Size: image.Pt(8, 8), Pivot: &atlas.Pivot{X: 0.25, Y: 0.5},
			Borders: &atlas.Borders{Left: 2, Top: 3, Right: 4, Bottom: 3}, Boxes: []atlas.Box{{Name: "hit", Rect: image.Rect(1, 2, 7, 8)}},
		},
		{Name: "a", Rect: image.Rect(8, 0, 16, 8), Size: image.Pt(8, 8)},
	})
}

func TestImportWhatEnginesTolerate(t *testing.T) {
	a := must(Load(withPage(`<TextureAtlas imagePath="p.png">
		<SubTexture name="run0" x="0" y="0" width="4" height="4" pivotX="2" pivotY="4"/>
		<SubTexture name="run1" x="0" y="0" width="8" height="8"/>
		<SubTexture name="empty" x="0" y="0" width="0" height="0" frameWidth="3" frameHeight="2"/>
		<SubTexture name="over" x="0" y="0" width="4" height="4" frameX="1" frameY="-1" frameWidth="4" frameHeight="4"/>
	</TextureAtlas>`), "sheet.txt"))
	wantEqual(t, a.Sprites[1].Pivot, &atlas.Pivot{X: 0.25, Y: 0.5})
	wantEqual(t, must(a.Extract(&a.Sprites[2])), image.NewNRGBA(image.Rect(0, 0, 3, 2)))
	wantEqual(t, []image.Point{a.Sprites[3].Offset, a.Sprites[3].Size}, []image.Point{{0, 1}, {5, 5}})

	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 9, 7)), nil); err != nil {
		t.Fatal(err)
	}
	folder := fstest.MapFS{"in/a.atlas": {Data: []byte("img/p.jpg\nsize:0,0\na\nbounds:0,0,9,7")}, "in/img/p.jpg": {Data: photo.Bytes()}}
	wantEqual(t, must(Load(folder, "in/a.atlas")).Pages[0].Size, image.Pt(9, 7))
}

func TestBadFilesGetErrors(t *testing.T) {
	const frame = `"frame":{"x":0,"y":0,"w":4,"h":4}`
	sheet := func(frames string) string { return `{"meta":{"image":"p.png"},"frames":{` + frames + `}}` }
	for text, want := range map[string]string{
		"":                                  "empty",
		"\uFEFF \n":                         "empty",
		"version https://git-lfs..":         "Git LFS",
		"hello\nworld":                      "not an atlas",
		`{"name":"x"}`:                      `neither "frames" nor "textures"`,
		"<html></html>":                     "not an atlas",
		"bplist00":                          "plutil",
		"{\n\n,}":                           "line 3: it is not valid JSON",
		sheet(`"a":{"frame":{"x":"left"}}`): `"left" stands where a number should`,
		sheet(`"a":{"frame":{"x":null,"y":0,"w":1,"h":1}}`):        `of "a", it does not say where it lies`,
		sheet(`"a":{"frame":{"x":9,"y":9,"w":-4,"h":-4}}`):         "negative",
		sheet(`"a":{` + frame + `,"sourceSize":{"w":1e99,"h":4}}`): "over the limit",
		`{"frames":{}}`:                                                "holds no sprites",
		"<TextureAtlas><other/></TextureAtlas>":                        "holds no sprites",
		sheet(`"a":{"frame":{"x":40,"y":0,"w":4,"h":4}}`):              "lie outside p.png",
		`{"frames":{"a":{` + frame + `}},"meta":{"image":"gone.png"}}`: "gone.png",
		`{"frames":{},"meta":{"related_multi_packs":["x"]}}`:           "links to",
		`{"version":99,"format":"atlaspack","frames":1}`:               "upgrade atlaspack",
		"p.png\nsize:32,16\na\nbounds:1,2,3":                           "line 4: bounds is \"1,2,3\", and must be four numbers",
		"p.png\nsize:32,16\na\nbounds:0,0,1,1\nrotate:45":              "quarter turns",
		"p.png\nsize:32,16\n\na\nbounds:0,0,1,1":                       "remove the blank line",
		"p.png\nsize:32,16\na\nindex:1":                                "does not say where it lies",
		"p.png\nsize:64,32\na\nbounds:0,0,1,1":                         "is 32×16, and sheet.txt says 64×32",
		"<TextureAtlas>\n<SubTexture></TextureAtlas>":                  "line 2",
		"<plist><dict><key>a</key><true/></dict></plist>":              `no "frames"`,
	} {
		_, err := Load(withPage(text), "sheet.txt")
		wantError(t, err, "sheet.txt", want)
	}
}

func TestLoadNoticesAPageFromAnotherBuild(t *testing.T) {
	_, folder := newScene().build(t, "pixi", nil)
	_, other := newScene().build(t, "pixi", func(o *pack.Options) { o.Scale = 2 })
	folder["game.png"] = other["game.png"]
	if _, err := Load(folder, "game.json"); !errors.Is(err, atlas.ErrMismatch) {
		t.Errorf("got %v, want a mismatch", err)
	}
}

func TestEveryTruncationIsAnErrorOrAValidAtlas(t *testing.T) {
	a := gem(pivoted, named("a", "b"), animated("run"))
	for _, names := range importable {
		whole := bytes.TrimSpace(export(t, names, a)[mainFile(names)].Data)
		for n := range whole {
			got, err := LoadMetadata(fstest.MapFS{"cut": {Data: whole[:n]}}, "cut")
			// A .atlas file has no mark at its end.
			if err == nil && (mainFile(names) != "game.atlas" || got.Validate() != nil) {
				t.Errorf("%s loads from %q", names, whole[:n])
			}
		}
	}
}

func TestLimits(t *testing.T) {
	const frame = `{"frame":{"x":0,"y":0,"w":1,"h":1}}`
	for want, text := range map[string]string{
		"nest over 256":          "<plist>" + strings.Repeat("<a>", 1e6),
		"over 256 attributes":    "<TextureAtlas " + strings.Repeat(`a="" `, 1000) + "/>",
		"over 1000000 sprites":   "p.png\nsize:1,1\n" + strings.Repeat("a\n", 2*limit.Sprites),
		"split the atlas":        "<TextureAtlas>" + strings.Repeat("<SubTexture/>", limit.Sprites+1),
		"max depth":              `{"a":` + strings.Repeat("[", 1e6),
		"over 4096 pages":        strings.Repeat("p.png\nsize:1,1\n\n", limit.Pages+1),
		"over 1000000 entries":   `{"anims":[` + strings.Repeat(`{"frames":[`+strings.Repeat("{},", 999)+"{}]},", 1001) + "{}]}",
		"cover over 1000000":     `{"frames":[` + strings.Repeat(frame+",", 1000) + frame + `],"meta":{"slices":[` + strings.Repeat("{},", 1000) + "{}]}}",
		"each side must be 1 to": "p.png\nsize:99999,1\na\nbounds:0,0,1,1",
	} {
		_, err := LoadMetadata(withPage(text), "sheet.txt")
		wantError(t, err, want)
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range []string{asepriteJSON, egretClips, spritemap, nestedJSON, nestedPlist} {
		f.Add([]byte(text))
	}
	for _, c := range foreign {
		f.Add([]byte(c.text))
	}
	for _, names := range importable {
		a := gem(sliced, pivoted, named("a1", "b"), animated("run"), func(a *atlas.Atlas) { a.Pages[0].File = "p.png" })
		f.Add(export(f, names, a)[mainFile(names)].Data)
	}
	page := withPage("")
	f.Fuzz(func(t *testing.T, data []byte) {
		folder := maps.Clone(page)
		folder["sheet.txt"] = &fstest.MapFile{Data: data}
		_, inspectErr := Inspect(folder, "sheet.txt")
		a, err := Load(folder, "sheet.txt")
		if err != nil {
			return
		}
		if err := errors.Join(a.Validate(), inspectErr); err != nil {
			t.Fatalf("it loads, but is not sound: %v", err)
		}
		if slices.ContainsFunc(a.Pictures(), func(p atlas.PagePicture) bool { return p.Image == nil }) {
			t.Fatal("a page has no pixels")
		}
	})
}
