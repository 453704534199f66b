package cocos

import (
	"fmt"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// mostVertices is half of what the engine's renderer holds, as its loader
// counts each vertex twice.
const mostVertices = 1<<15 - 1

// writePolygon writes the keys of a polygon frame. The engine reads whole
// numbers, which is enough: the gutter of a stretched line has its colours.
func writePolygon(j *emit.Job, s *atlas.Sprite) error {
	m := s.Mesh(0)
	if len(m.Vertices) > mostVertices {
		return fmt.Errorf("sprite %q has %d vertices, and the engine draws at most %d; split it, or give it trim = false",
			s.Name, len(m.Vertices), mostVertices)
	}
	j.Print("<key>triangles</key><string>")
	for i, t := range m.Triangles {
		j.Separate(i, " ")
		j.Printf("%d %d %d", t[0], t[1], t[2])
	}
	j.Print("</string><key>vertices</key><string>")
	for i, v := range m.Vertices {
		j.Separate(i, " ")
		j.Printf("%d %d", int(v.X), int(v.Y))
	}
	j.Print("</string><key>verticesUV</key><string>")
	for i, v := range m.Vertices {
		j.Separate(i, " ")
		j.Printf("%d %d", int(v.U), int(v.V))
	}
	j.Print("</string>")
	return nil
}
