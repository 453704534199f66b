package godot

import (
	"encoding/binary"
	"image"
	"math"
	"strconv"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// arrayMesh writes the resource that a MeshTexture draws. It reaches half a
// texel past the parts, into which a linear filter fades them out.
func (g syntax) arrayMesh(j *emit.Job, s *atlas.Sprite, id int) {
	m, page := s.Mesh(0.5), j.Pages[s.Page].Size
	j.Printf("\n[sub_resource type=\"ArrayMesh\" id="+g.id+"]\n", id)
	for i := range m.Vertices {
		m.Vertices[i].U /= float64(page.X)
		m.Vertices[i].V /= float64(page.Y)
	}
	g.surface(j, s.Size, m)
}

// godot3Surface gives triangles (primitive 4) as the renderer's own buffers.
// Given as plain arrays, they would be rounded to floats of 16 bits.
func godot3Surface(j *emit.Job, canvas image.Point, m atlas.Mesh) {
	const format = 1<<0 | 1<<4 | 1<<8 | 1<<18 // places, texels, indices, two dimensions
	var vertices []byte
	for _, v := range m.Vertices {
		vertices = appendFloats(vertices, v.X, v.Y, v.U, v.V)
	}
	j.Printf("surfaces/0 = {\n\"aabb\": AABB(0, 0, 0, %d, %d, 0),\n\"format\": %d,\n\"primitive\": 4,\n"+
		"\"vertex_count\": %d,\n\"array_data\": PoolByteArray(%s),\n\"index_count\": %d,\n\"array_index_data\": PoolByteArray(%s)\n}\n",
		canvas.X, canvas.Y, format, len(m.Vertices), listed(vertices), 3*len(m.Triangles), listed(indices(m, 1<<16-1)))
}

// godot4Surface does the same for Godot 4, where triangles are primitive 3.
func godot4Surface(j *emit.Job, canvas image.Point, m atlas.Mesh) {
	// The last bit is for the layout of Godot 4.2 and later, which is the same
	// as before for these arrays.
	const format int64 = 1<<0 | 1<<4 | 1<<12 | 1<<25 | 1<<35
	var places, texels []byte
	for _, v := range m.Vertices {
		places, texels = appendFloats(places, v.X, v.Y), appendFloats(texels, v.U, v.V)
	}
	j.Printf("_surfaces = [{\n\"2d\": true,\n\"aabb\": AABB(0, 0, 0, %d, %d, 0),\n\"format\": %d,\n\"primitive\": 3,\n"+
		"\"vertex_count\": %d,\n\"vertex_data\": PackedByteArray(%s),\n\"attribute_data\": PackedByteArray(%s),\n"+
		"\"index_count\": %d,\n\"index_data\": PackedByteArray(%s)\n}]\n",
		canvas.X, canvas.Y, format, len(m.Vertices), listed(places), listed(texels), 3*len(m.Triangles), listed(indices(m, 1<<16)))
}

func appendFloats(data []byte, numbers ...float64) []byte {
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(n)))
	}
	return data
}

// indices takes two bytes for each while the vertices are at most mostShort, and otherwise four.
func indices(m atlas.Mesh, mostShort int) (data []byte) {
	for _, triangle := range m.Triangles {
		for _, i := range triangle {
			if len(m.Vertices) <= mostShort {
				data = binary.LittleEndian.AppendUint16(data, uint16(i))
			} else {
				data = binary.LittleEndian.AppendUint32(data, uint32(i))
			}
		}
	}
	return data
}

func listed(data []byte) (text []byte) {
	for i, b := range data {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendUint(text, uint64(b), 10)
	}
	return text
}
