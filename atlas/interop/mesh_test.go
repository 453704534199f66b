package interop

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
	"github.com/atlaspack/atlaspack/atlas/internal/testart/figures"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// inParts stores the gem as a mirrored 2×3 part and, beside it, a stretched 3×1 one.
func inParts(a *atlas.Atlas) {
	s := &a.Sprites[0]
	a.Mesh, s.Rect = true, image.Rectangle{}
	s.Parts = []atlas.Part{
		{Area: image.Rect(2, 1, 4, 4), Rect: image.Rect(12, 2, 14, 5), Orientation: atlas.FlipX},
		{Area: image.Rect(4, 1, 7, 2), Rect: image.Rect(20, 8, 21, 9)},
	}
}

func TestMeshesAreWrittenAsTheirEnginesReadThem(t *testing.T) {
	template := must(Template("mesh.txt", []byte(`{{range .Sprites}}{{range .Vertices}}{{.X}}:{{.U}} {{end}}{{len .Triangles}}{{end}}`)))
	for want, list := range map[string][]Format{
		`"vertices":[[2,1],[4,1],[4,2],[4,4],[2,4],[4,1],[7,1],[7,2],[4,2]],` +
			`"verticesUV":[[14,2],[12,2],[12,3],[12,5],[14,5],[20.5,8],[20.5,8],[20.5,9],[20.5,9]],` +
			`"triangles":[[0,1,4],[1,2,4],[2,3,4],[5,6,8],[6,7,8]]`: formats("json-array"),
		`<key>verticesUV</key><string>14 2 12 2 12 3 12 5 14 5 20 8 20 8 20 9 20 9</string>`: formats("cocos"),
		// 2 and 1 as floats
		"\"vertex_count\": 9,\n\"vertex_data\": PackedByteArray(0, 0, 0, 64, 0, 0, 128, 63,": formats("godot"),
		"2:14 4:12 4:12 4:12 2:14 4:20.5 7:20.5 7:20.5 4:20.5 5":                             {template},
	} {
		if got := string(must(Export(list, gem(inParts), "game", nil))[0].Data); !strings.Contains(got, want) {
			t.Errorf("%s wrote %s, without %s", list[0].Name, got, want)
		}
	}
}

func TestFormatsThatWouldDrawGarbageRefuseMeshes(t *testing.T) {
	for _, f := range append(formats("pixi,phaser,libgdx,spine,starling,unity,css"), must(Template("plain.txt", []byte("{{.Name}}")))) {
		_, err := Plan([]Format{f}, Request{Mesh: true})
		wantError(t, err, f.Name, "one rectangle", "--mesh", "json-hash")
		_, err = Export([]Format{f}, gem(inParts), "game", nil)
		wantError(t, err, f.Name, "one rectangle")
	}
	across := gem(inParts, lastOnSecondPage)
	_, err := Export(formats("json-hash"), across, "game", nil)
	wantError(t, err, `"gem"`, "across pages", "native")
	must(Export(formats("native,go"), across, "game", nil))
}

func meshed(o *pack.Options) { o.Mesh = true }

// meshScene adds figures that are cut into parts, of which two are animated.
func meshScene() scene {
	s := newScene()
	for i, m := range figures.Random(rand.New(rand.NewPCG(1, 2)), 14, 48) {
		s.images = append(s.images, pack.Image{Name: fmt.Sprint("figure", i), Image: m, Pivot: &atlas.Pivot{X: 1, Y: 1}})
	}
	s.animations = []atlas.Animation{{Name: "pose", Frames: []atlas.Frame{{Sprite: "figure3", Duration: 80 * ms}, {Sprite: "gem", Duration: 80 * ms}}}}
	return s
}

func TestMeshesAreReadBackPartForPart(t *testing.T) {
	s := meshScene()
	for _, name := range []string{"json-hash", "json-array", "cocos"} {
		a, folder := s.buildAs(t, Output{Name: "game"}, name, meshed)
		file, _ := formats(name)[0].Main("game")
		loaded, report := must(Load(folder, file)), must(Inspect(folder, file))
		if len(must(a.Sprite("figure3")).Parts) < 2 || len(report.Overlaps)+len(report.Outside) > 0 {
			t.Errorf("%s: figure3 is not cut, or inspection found %+v", name, report)
		}
		for _, m := range s.images {
			got, want := must(loaded.Sprite(m.Name)), must(a.Sprite(m.Name))
			if err := testart.SameVisible(must(loaded.Extract(got)), m.Image.(*image.NRGBA)); err != nil || len(got.Quads()) != len(want.Quads()) {
				t.Errorf("%s: %s has %d parts, want %d: %v", name, m.Name, len(got.Quads()), len(want.Quads()), err)
			}
		}
		// So keep-layout needs no native sidecar.
		_, again := s.buildAs(t, Output{Name: "game"}, name, func(o *pack.Options) { o.Mesh, o.KeepLayout = true, loaded })
		wantEqual(t, again, folder)
	}
}

// Two triangles share a square of 8×8 on the page. The second is turned, and trimmed.
const (
	nestedJSON = `{"frames":{
"a":{"frame":{"x":2,"y":2,"w":8,"h":8},"vertices":[[0,0],[8,0],[0,8]],"verticesUV":[[2,2],[10,2],[2,10]],"triangles":[[0,1,2]]},
"b":{"frame":{"x":3,"y":2,"w":8,"h":8},"rotated":true,"spriteSourceSize":{"x":1,"y":0,"w":8,"h":8},"sourceSize":{"w":9,"h":8},
"vertices":[[1,0],[9,0],[9,8]],"verticesUV":[[11,2],[11,10],[3,10]],"triangles":[[0,1,2]]}},"meta":{"image":"p.png"}}`
	nestedPlist = `<plist><dict><key>frames</key><dict>
<key>a</key><dict><key>textureRect</key><string>{{2,2},{8,8}}</string><key>triangles</key><string>0 1 2</string>
<key>vertices</key><string>0 0 8 0 0 8</string><key>verticesUV</key><string>2 2 10 2 2 10</string></dict>
<key>b</key><dict><key>textureRect</key><string>{{3,2},{8,8}}</string><key>textureRotated</key><true/>
<key>spriteSourceSize</key><string>{9,8}</string><key>spriteOffset</key><string>{0.5,0}</string><key>triangles</key><string>0 1 2</string>
<key>vertices</key><string>1 0 9 0 9 8</string><key>verticesUV</key><string>11 2 11 10 3 10</string></dict>
</dict><key>metadata</key><dict><key>textureFileName</key><string>p.png</string></dict></dict></plist>`
	nestedXML = `<TextureAtlas imagePath="p.png">
<sprite n="a" x="2" y="2" w="8" h="8"><vertices>0 0 8 0 0 8</vertices><verticesUV>2 2 10 2 2 10</verticesUV><triangles>0 1 2</triangles></sprite>
<sprite n="b" x="3" y="2" w="8" h="8" oX="1" oY="0" oW="9" oH="8" r="y">
<vertices>1 0 9 0 9 8</vertices><verticesUV>11 2 11 10 3 10</verticesUV><triangles>0 1 2</triangles></sprite></TextureAtlas>`
)

func TestNestedPolygonsLoseTheirNeighboursScraps(t *testing.T) {
	for _, text := range []string{nestedJSON, nestedPlist, nestedXML} {
		loaded := must(Load(withPage(text), "sheet.txt"))
		page, a, b := loaded.Pages[0].Image, image.NewNRGBA(image.Rect(0, 0, 8, 8)), image.NewNRGBA(image.Rect(0, 0, 9, 8))
		for i := range 64 {
			x, y := i%8, i/8
			if x+y < 7 {
				a.SetNRGBA(x, y, page.NRGBAAt(2+x, 2+y))
			}
			if x >= y {
				b.SetNRGBA(1+x, y, page.NRGBAAt(10-y, 2+x))
			}
		}
		for name, want := range map[string]*image.NRGBA{"a": a, "b": b} {
			if err := testart.SameVisible(must(loaded.Extract(must(loaded.Sprite(name)))), want); err != nil {
				t.Errorf("%.8s: %s: %v", text, name, err)
			}
		}
	}
	apart := strings.NewReplacer(`"x":3`, `"x":13`, "[[11,2],[11,10],[3,10]]", "[[21,2],[21,10],[13,10]]").Replace(nestedJSON)
	if must(Load(withPage(apart), "sheet.txt")).HasParts() {
		t.Error("polygons whose rectangles lie apart were cut")
	}
}

func TestBadPolygonsAreExplained(t *testing.T) {
	for want, change := range map[string][2]string{
		"do not fit":       {"[[0,1,2]]", "[[0,1,3]]"},
		"scales or shears": {"[10,2]", "[6,2]"},
		`"1e99"`:           {"[10,2]", "[1e99,2]"},
		"outside its page": {"[[2,2],[10,2],[2,10]]", "[[2,12],[10,12],[2,20]]"},
	} {
		_, err := Load(withPage(strings.Replace(nestedJSON, change[0], change[1], 1)), "sheet.txt")
		wantError(t, err, "sheet.txt", `sprite "a"`, want)
	}
}
