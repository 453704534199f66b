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
	var places, texels []float32
	for _, v := range m.Vertices {
		places = append(places, float32(v.X), float32(v.Y))
		texels = append(texels, float32(v.U/float64(page.X)), float32(v.V/float64(page.Y)))
	}
	var indices []int
	for _, t := range m.Triangles {
		indices = append(indices, t[:]...)
	}
	j.Printf("\n[sub_resource type=\"ArrayMesh\" id="+g.id+"]\n", id)
	g.surface(j, s.Size, places, texels, indices)
}

// godot3Surface gives triangles (primitive 4) as the arrays of
// ArrayMesh.add_surface_from_arrays.
func godot3Surface(j *emit.Job, _ image.Point, places, texels []float32, indices []int) {
	float := func(text []byte, n float32) []byte { return strconv.AppendFloat(text, float64(n), 'f', -1, 32) }
	j.Printf("surfaces/0 = {\n\"primitive\": 4,\n\"morph_arrays\": [],\n"+
		"\"arrays\": [PoolVector2Array(%s), null, null, null, PoolVector2Array(%s), null, null, null, PoolIntArray(%s)]\n}\n",
		joined(places, float), joined(texels, float), joined(indices, appendInt))
}

// godot4Surface gives triangles (primitive 3) as the renderer's own buffers.
func godot4Surface(j *emit.Job, canvas image.Point, places, texels []float32, indices []int) {
	// Places, texels, indices, two dimensions, and the layout of Godot 4.2 and
	// later, which is the same as before for these.
	const format int64 = 1<<0 | 1<<4 | 1<<12 | 1<<25 | 1<<35
	le, vertices := binary.LittleEndian, len(places)/2
	floats := func(list []float32) (data []byte) {
		for _, n := range list {
			data = le.AppendUint32(data, math.Float32bits(n))
		}
		return joined(data, appendInt)
	}
	var indexData []byte
	for _, i := range indices {
		if vertices <= 1<<16 {
			indexData = le.AppendUint16(indexData, uint16(i))
		} else {
			indexData = le.AppendUint32(indexData, uint32(i))
		}
	}
	j.Printf("_surfaces = [{\n\"2d\": true,\n\"aabb\": AABB(0, 0, 0, %d, %d, 0),\n\"format\": %d,\n\"primitive\": 3,\n"+
		"\"vertex_count\": %d,\n\"vertex_data\": PackedByteArray(%s),\n\"attribute_data\": PackedByteArray(%s),\n"+
		"\"index_count\": %d,\n\"index_data\": PackedByteArray(%s)\n}]\n",
		canvas.X, canvas.Y, format, vertices, floats(places), floats(texels), len(indices), joined(indexData, appendInt))
}

func appendInt[T int | byte](text []byte, n T) []byte { return strconv.AppendInt(text, int64(n), 10) }

func joined[T any](list []T, appendItem func([]byte, T) []byte) (text []byte) {
	for i, item := range list {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = appendItem(text, item)
	}
	return text
}
