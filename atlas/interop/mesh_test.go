package interop

import (
	"image"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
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
