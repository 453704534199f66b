package tpjson

import (
	"strconv"

	"github.com/atlaspack/atlaspack/atlas"
)

// writeMesh writes the keys of TexturePacker's polygon frames.
func (j writer) writeMesh(s *atlas.Sprite) {
	m := s.Mesh(0)
	text := make([]byte, 0, 32*len(m.Vertices)+64)
	list := func(key string, n int, entry func(i int)) {
		text = append(append(append(text, `,"`...), key...), `":[`...)
		for i := range n {
			text = append(text, '[')
			entry(i)
			text = append(text, "],"...)
		}
		text[len(text)-1] = ']'
	}
	pair := func(x, y float64) { text = appendHalves(append(appendHalves(text, x), ','), y) }
	list("vertices", len(m.Vertices), func(i int) { pair(m.Vertices[i].X, m.Vertices[i].Y) })
	list("verticesUV", len(m.Vertices), func(i int) { pair(m.Vertices[i].U, m.Vertices[i].V) })
	list("triangles", len(m.Triangles), func(i int) {
		for _, corner := range m.Triangles[i] {
			text = append(strconv.AppendInt(text, int64(corner), 10), ',')
		}
		text = text[:len(text)-1]
	})
	j.Print(string(text))
}

// appendHalves appends a multiple of a half that is not negative.
func appendHalves(text []byte, n float64) []byte {
	text = strconv.AppendInt(text, int64(n), 10)
	if n > float64(int64(n)) {
		text = append(text, ".5"...)
	}
	return text
}
