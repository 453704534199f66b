package parse

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/union"
)

// A Polygon is a sprite's mesh as a file has it: lists of numbers, with or
// without brackets. Vertices are pixels of the canvas, and Texels of the page.
type Polygon struct{ Vertices, Texels, Triangles string }

// Set reads one of the lists if key is TexturePacker's name for it.
func (p *Polygon) Set(key string, read func() string) {
	switch key {
	case "vertices":
		p.Vertices = read()
	case "verticesUV":
		p.Texels = read()
	case "triangles":
		p.Triangles = read()
	}
}

// AddPolygon is [Reader.AddSprite] for a sprite that may have a mesh. A mesh that
// only outlines the sprite's own rectangle waits for [Reader.CutOutlines].
func (r *Reader) AddPolygon(s atlas.Sprite, p Polygon, flaw error) (index int, ok bool) {
	if p.Triangles == "" || flaw != nil {
		return r.AddSprite(s, flaw)
	}
	islands := r.islands(s.Name, p)
	r.Mesh = r.Mesh || len(islands) > 0
	var parts []atlas.Part
	for i := 0; i < len(islands) && r.Err == nil; i++ {
		parts = append(parts, r.partsOf(&s, islands[i])...)
	}
	r.parts += len(parts)
	plain := s.Quads()[0]
	elsewhere := func(p atlas.Part) bool { return !p.Area.In(plain.Area) || p != cropped(plain, p.Area) }
	switch {
	case r.parts > limit.Parts:
		r.Failf("its polygons come to over %d rectangles; split the atlas", limit.Parts)
	case slices.ContainsFunc(parts, elsewhere):
		setParts(&s, parts)
	}
	index, ok = r.AddSprite(s, nil)
	if ok && s.Parts == nil && len(parts) > 0 && parts[0].Area != plain.Area {
		for i := range parts { // the canvas may have grown
			parts[i].Area = parts[i].Area.Add(r.Sprites[index].Offset.Sub(s.Offset))
		}
		r.outlines = append(r.outlines, outline{index, parts})
	}
	return index, ok
}

// An outline is the parts of a sprite's rectangle that its mesh covers.
type outline struct {
	sprite int
	parts  []atlas.Part
}

// HasOutlines reports whether [Reader.CutOutlines] would change anything.
func (r *Reader) HasOutlines() bool { return len(r.outlines) > 0 }

// CutOutlines cuts each sprite down to its outline, as is needed when the
// rectangles hold scraps of each other.
func (r *Reader) CutOutlines() {
	for _, o := range r.outlines {
		setParts(&r.Sprites[o.sprite], o.parts)
	}
}

func setParts(s *atlas.Sprite, parts []atlas.Part) {
	s.Parts, s.Rect, s.Rotation = parts, image.Rectangle{}, atlas.Upright
	s.Offset = s.Kept().Min
}

// cropped returns some of the area of a part that is not stretched.
func cropped(p atlas.Part, area image.Rectangle) atlas.Part {
	return atlas.Part{Area: area, Page: p.Page, Orientation: p.Orientation, Rect: pixel.Turn(p.Orientation).Within(area, p.Area).Add(p.Rect.Min)}
}

// An island is triangles that shared vertices join.
type island [][3]atlas.Vertex

func (r *Reader) islands(name string, p Polygon) (islands []island) {
	places, texels, corners := r.list(name, p.Vertices), r.list(name, p.Texels), r.list(name, p.Triangles)
	count := len(places) / 2
	strays := slices.ContainsFunc(corners, func(i float64) bool { return i < 0 || i >= float64(count) })
	if len(corners) > 0 && (len(texels) != len(places) || len(corners)%3 != 0 || strays) {
		r.Failf("sprite %s has triangles that do not fit its vertices and verticesUV; export the atlas again", Excerpt(name))
	}
	if !r.spend(len(places) + len(texels) + len(corners)) {
		return nil
	}
	groups := union.New(count)
	for i, corner := range corners {
		groups.Join(int(corner), int(corners[i-i%3]))
	}
	numbers := map[int]int{}
	for triangle := range slices.Chunk(corners, 3) {
		var vertices [3]atlas.Vertex
		for n, corner := range triangle {
			i := 2 * int(corner)
			vertices[n] = atlas.Vertex{X: places[i], Y: places[i+1], U: texels[i], V: texels[i+1]}
		}
		root := groups.Find(int(triangle[0]))
		if _, known := numbers[root]; !known {
			numbers[root], islands = len(islands), append(islands, nil)
		}
		islands[numbers[root]] = append(islands[numbers[root]], vertices)
	}
	return islands
}

func (r *Reader) list(name, text string) (numbers []float64) {
	for field := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c == '[' || c == ']' || c <= ' ' }) {
		n, err := strconv.ParseFloat(field, 64)
		if err != nil || !(math.Abs(n) <= limit.Parts) || len(numbers) == limit.Parts {
			r.Failf("sprite %s has %s in its polygon, which takes up to %d numbers of pixels; export the atlas again",
				Excerpt(name), Excerpt(field), limit.Parts)
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}
