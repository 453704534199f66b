package atlas_test

import (
	"bytes"
	"image"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
)

// frozenParts holds an atlas of format version 2. The red of each texel is a
// letter: "abc" over "def" on the first page, and capitals on the second.
var frozenParts = os.DirFS("testdata/v2/parts")

func letters(m *image.NRGBA) string {
	var text []byte
	for i := 0; i < len(m.Pix); i += 4 {
		if i > 0 && i%m.Stride == 0 {
			text = append(text, ' ')
		}
		text = append(text, max(m.Pix[i], '.'))
	}
	return string(text)
}

func TestVersion2PartsOpenWhole(t *testing.T) {
	a, err := atlas.Load(frozenParts, sidecar)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"flipped":    "abccba deffed defFED abcCBA",
		"transposed": "addacffc beebbeeb cffcadda",
		"stretched":  ".bbbb.. .eeee.. .FC.... .FC.fff .FC.fff",
		"plain":      ".CF .BE .AD",
	} {
		s, _ := a.Sprite(name)
		picture, err := a.Extract(s)
		if err != nil || letters(picture) != want {
			t.Fatalf("%s: got %q, %v; want %q", name, letters(picture), err, want)
		}
		for _, part := range s.Quads() {
			for i := range part.Area.Dx() * part.Area.Dy() {
				x, y := part.Area.Min.X+i%part.Area.Dx(), part.Area.Min.Y+i/part.Area.Dx()
				u, v := part.OnPage(float64(x)+0.5, float64(y)+0.5)
				if a.Pages[part.Page].Image.NRGBAAt(int(u), int(v)) != picture.NRGBAAt(x, y) {
					t.Errorf("%s: pixel %d,%d is not at %v,%v", name, x, y, u, v)
				}
			}
		}
	}
	s, _ := a.Sprite("stretched")
	if left, top, right, bottom := s.Parts[1].Reach(0.5); [4]float64{left, top, right, bottom} != [4]float64{0.5, 2, 3, 5.5} {
		t.Errorf("the reach is %v %v %v %v", left, top, right, bottom)
	}
	if s.Kept() != image.Rect(1, 0, 7, 5) || !a.Mesh {
		t.Errorf("kept is %v, and mesh is %v", s.Kept(), a.Mesh)
	}
}

func TestOnlyPartsRaiseTheVersion(t *testing.T) {
	a, _ := atlas.LoadMetadata(frozenParts, sidecar)
	want, _ := fs.ReadFile(frozenParts, sidecar)
	if got, err := a.Sidecar(); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %s, %v", got, err)
	}
	a.Sprites = a.Sprites[3:]
	if got, _ := a.Sidecar(); !bytes.Contains(got, []byte(`"version":1,`)) {
		t.Errorf("got %s", got)
	}
}

func TestBadPartsAreExplained(t *testing.T) {
	const good = "[4,3,3,2,0,2,1,0,3,15]"
	whole, _ := fs.ReadFile(frozenParts, sidecar)
	for bad, want := range map[string]string{
		"[4,3,3,2,2,2,1,0,3,15]":                "part 2: there is no page 2",
		"[4,3,3,2,0,2,1,256,3,15]":              "unknown",
		"[4,3,3,2,0,2,1,0,3,-1]":                "unknown",
		"[4,3,4,2,0,2,1,0,3,15]":                "outside its 7×5 canvas",
		"[4,3,0,2,0,2,1,0,3,15]":                "empty",
		"[4,3,3,2,0,2,1,0,0,15]":                "outside its page",
		"[1,0,6,5,0,2,1,0,3,15]":                "overlap",
		"[4,3,3,2]":                             "must be 10 whole numbers",
		good + strings.Repeat(",[]", 4_000_000): "limit of 4000000 parts",
	} {
		_, err := atlas.LoadMetadata(fstest.MapFS{sidecar: {Data: replacing(good, bad)(whole)}}, sidecar)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: %v lacks %q", bad, err, want)
		}
	}
}

func TestMeshesCoverThePartsWithoutCracks(t *testing.T) {
	a, _ := atlas.LoadMetadata(frozenParts, sidecar)
	s, _ := a.Sprite("stretched")
	for margin, want := range map[float64]float64{0: 8 + 6 + 6, 0.5: 5*2 + 2.5*3 + 3.5*2.5} {
		m, covered := s.Mesh(margin), 0.0
		for _, corners := range m.Triangles {
			p, q, r := m.Vertices[corners[0]], m.Vertices[corners[1]], m.Vertices[corners[2]]
			area := ((q.X-p.X)*(r.Y-p.Y) - (q.Y-p.Y)*(r.X-p.X)) / 2
			if area <= 0 {
				t.Errorf("triangle %v is flat or runs backwards", corners)
			}
			covered += area
			for _, edge := range [][2]atlas.Vertex{{p, q}, {q, r}, {r, p}} {
				for _, v := range m.Vertices {
					ax, ay, bx, by := edge[0].X-v.X, edge[0].Y-v.Y, edge[1].X-v.X, edge[1].Y-v.Y
					if ax*by == ay*bx && ax*bx+ay*by < 0 {
						t.Errorf("%v lies inside the edge %v", v, edge)
					}
				}
			}
		}
		if covered != want {
			t.Errorf("with a margin of %v the triangles cover %v, want %v", margin, covered, want)
		}
	}
}

func TestSharedTexelsAreCountedOnce(t *testing.T) {
	a, _ := atlas.LoadMetadata(frozenParts, sidecar)
	a.Sprites = append(a.Sprites[2:3], a.Sprites[2])
	if total, pages := a.Usage(); total.Duplicates != 1 || pages[0].Covered != 3 || pages[1].Covered != 2 {
		t.Errorf("got %+v", pages)
	}
}
