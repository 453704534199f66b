package interop

import (
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/atlaspack/atlaspack/atlas"
)

type unityDocument struct {
	GUID            string
	TextureImporter struct {
		MaxTextureSize int `yaml:"maxTextureSize"`
		SpriteSheet    struct {
			Sprites []struct {
				Name       string
				InternalID int64 `yaml:"internalID"`
			}
			Table map[string]int64 `yaml:"nameFileIdTable"`
		} `yaml:"spriteSheet"`
	} `yaml:"TextureImporter"`
}

func parseUnity(t rapid.TB, data []byte) (doc unityDocument) {
	if err := yaml.Unmarshal(data, &doc); err != nil {
		t.Fatalf("%v in\n%s", err, data)
	}
	sheet := doc.TextureImporter.SpriteSheet
	for _, s := range sheet.Sprites {
		if sheet.Table[s.Name] != s.InternalID || s.InternalID == 0 {
			t.Fatalf("the table and the sprites disagree in\n%s", data)
		}
	}
	return doc
}

// repack exports over an earlier meta file, which may be empty.
func repack(t *testing.T, earlier string, changes ...func(*atlas.Atlas)) (text string, ids map[string]int64) {
	existing := fstest.MapFS{}
	if earlier != "" {
		existing["game.png.meta"] = &fstest.MapFile{Data: []byte(earlier)}
	}
	data := must(Export(formats("unity"), gem(changes...), "game", existing))[0].Data
	return string(data), parseUnity(t, data).TextureImporter.SpriteSheet.Table
}

func TestUnityReferencesSurviveRepacks(t *testing.T) {
	firstHasID := func(a *atlas.Atlas) { a.Sprites[0].ID = "abc" }
	plain, before := repack(t, "", named("hero", "tree"))
	again, _ := repack(t, plain, named("hero", "tree"))
	wantEqual(t, again, plain)

	_, reordered := repack(t, "", named("new", "tree", "hero"))
	wantEqual(t, reordered["hero"], before["hero"])

	withID, gained := repack(t, plain, named("hero", "tree"), firstHasID)
	wantEqual(t, gained, before)

	_, renamed := repack(t, withID, named("knight", "hero"), firstHasID)
	if renamed["knight"] != before["hero"] || renamed["hero"] == before["hero"] {
		t.Errorf("after a rename the IDs are %v, and before %v", renamed, before)
	}

	_, fresh := repack(t, "", named("hero"), firstHasID)
	_, freshRenamed := repack(t, "", named("knight"), firstHasID)
	wantEqual(t, freshRenamed["knight"], fresh["hero"])
}

const savedByUnity = `fileFormatVersion: 2
guid: 0123456789abcdef0123456789abcdef
labels:
- Hero
TextureImporter:
  internalIDToNameTable:
  - first:
      213: 21300000
    second: gem
  maxTextureSize: 1024
  textureSettings:
    filterMode: 0
  spriteMode: 1
  spritePixelsToUnits: 16
  platformSettings:
  - buildTarget: DefaultTexturePlatform
    maxTextureSize: 1024
    overridden: 0
  - buildTarget: Android
    maxTextureSize: 512
    overridden: 1
  spriteSheet:
    serializedVersion: 2
    sprites:
    - serializedVersion: 2
      name: 'it''s
        folded'
      internalID: 21300002
    - serializedVersion: 2
      name: gem
      rect:
        x: 999
      physicsShape:
      - - {x: 1, y: 2}
      spriteID: 5e97eb03825dee720800000000000000
      internalID: 21300000
    secondaryTextures: []
  userData: 
  assetBundleName: level1
`

func TestUnityKeepsWhatTheUserSet(t *testing.T) {
	large := func(a *atlas.Atlas) { a.Pages[0].Size = image.Pt(3000, 16) }
	text, ids := repack(t, savedByUnity, named("gem", "it's folded"), large)
	wantEqual(t, ids, map[string]int64{"gem": 21300000, "it's folded": 21300002})
	for _, want := range []string{
		"guid: 0123456789abcdef0123456789abcdef\nlabels:\n- Hero\n", "filterMode: 0", "spritePixelsToUnits: 16", "spriteMode: 2",
		"\n  maxTextureSize: 4096", "DefaultTexturePlatform\n    maxTextureSize: 4096", "Android\n    maxTextureSize: 512",
		"internalID: 21300000\n      physicsShape:\n      - - {x: 1, y: 2}\n", "secondaryTextures: []", "assetBundleName: level1",
	} {
		if !strings.Contains(text, want) || strings.Contains(text, "999\n      physicsShape") {
			t.Fatalf("want %q in\n%s", want, text)
		}
	}
	windows, _ := repack(t, "\uFEFF"+strings.ReplaceAll(savedByUnity, "\n", "\r\n"), named("gem", "it's folded"), large)
	wantEqual(t, windows, text)

	minimal, _ := repack(t, "fileFormatVersion: 2\nguid: 0123456789abcdef0123456789abcdef")
	doc := parseUnity(t, []byte(minimal))
	wantEqual(t, []any{doc.GUID, doc.TextureImporter.MaxTextureSize}, []any{"0123456789abcdef0123456789abcdef", 2048})
}

func TestUnityNeverReplacesAGUIDItCannotRead(t *testing.T) {
	for text, want := range map[string]string{"guid: 12": "no guid", "guid: 1\n<<<<<<< HEAD\n": "merge conflict"} {
		_, err := Export(formats("unity"), gem(), "game", fstest.MapFS{"game.png.meta": {Data: []byte(text)}})
		wantError(t, err, "game.png.meta", want)
	}
}

func FuzzUnityMeta(f *testing.F) {
	f.Add([]byte(savedByUnity))
	f.Fuzz(func(t *testing.T, data []byte) {
		files, err := Export(formats("unity"), gem(), "game", fstest.MapFS{"game.png.meta": {Data: data}})
		if err == nil && !strings.Contains(string(files[0].Data), `name: "gem"`) {
			t.Errorf("the sprite is missing from\n%s", files[0].Data)
		}
	})
}

func TestUnityGUIDsDifferBetweenFolders(t *testing.T) {
	guid := func(folder string) string {
		return parseUnity(t, must(Output{Name: "game", Folder: folder}.Export(formats("unity"), gem()))[0].Data).GUID
	}
	wantEqual(t, guid("Assets/UI"), "1b63481f99716357d116e2094c695f34")
	if guid("Assets/UI") == guid("Assets/World") {
		t.Error("two folders get one GUID")
	}
}

func TestUnityShapesFollowASpriteToAnotherPage(t *testing.T) {
	const shape = "physicsShape:\n      - - {x: 1, y: 2}\n"
	before := fstest.MapFS{"game.png.meta": {Data: []byte(savedByUnity)}}
	moved := folderOf(must(Export(formats("unity"), gem(named("boss", "gem"), lastOnSecondPage), "game", before)))
	back := folderOf(must(Export(formats("unity"), gem(), "game", moved)))
	has := func(file *fstest.MapFile) bool { return strings.Contains(string(file.Data), shape) }
	wantEqual(t, []bool{has(moved["game.png.meta"]), has(moved["game-1.png.meta"]), has(back["game.png.meta"])}, []bool{false, true, true})
}

func TestUnitySaysWhichPagesToKeep(t *testing.T) {
	a, folder := newScene().build(t, "unity", nil)
	var sprites []*atlas.Sprite
	var want []atlas.Sprite
	for i, s := range a.Sprites {
		sprites, want = append(sprites, &a.Sprites[i]), append(want, atlas.Sprite{Name: s.Name, Page: s.Page, Rect: s.Rect})
	}
	output := Output{Name: "game", Existing: folder}
	wantEqual(t, output.PagesToKeep(formats("pixi,unity"), append(sprites, &atlas.Sprite{Name: "new"})).Sprites, want)
	if output.PagesToKeep(formats("pixi"), sprites) != nil {
		t.Error("pages are kept for an engine that has no need of it")
	}
}
