package gpu

import (
	"fmt"
	"strings"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// A Uniform is a material's own uniform, whose numbers are
// values[Offset:Offset+Length] among those of its shader.
type Uniform struct {
	Name           string
	Offset, Length int

	elements int32
	kind     uniformKind
}

type uniformKind struct {
	numbers  int
	floats   func(location, count int32, values *float32)
	integers func(location, count int32, values *int32)
}

func matrix(set func(int32, int32, bool, *float32)) func(int32, int32, *float32) {
	return func(location, count int32, values *float32) { set(location, count, false, values) }
}

// GL lets a bool be set from floats.
var uniformKinds = map[uint32]uniformKind{
	gl.FLOAT:      {1, gl.Uniform1fv, nil},
	gl.FLOAT_VEC2: {2, gl.Uniform2fv, nil},
	gl.FLOAT_VEC3: {3, gl.Uniform3fv, nil},
	gl.FLOAT_VEC4: {4, gl.Uniform4fv, nil},
	gl.FLOAT_MAT2: {4, matrix(gl.UniformMatrix2fv), nil},
	gl.FLOAT_MAT3: {9, matrix(gl.UniformMatrix3fv), nil},
	gl.FLOAT_MAT4: {16, matrix(gl.UniformMatrix4fv), nil},
	gl.BOOL:       {1, gl.Uniform1fv, nil},
	gl.INT:        {1, nil, gl.Uniform1iv},
	gl.INT_VEC2:   {2, nil, gl.Uniform2iv},
	gl.INT_VEC3:   {3, nil, gl.Uniform3iv},
	gl.INT_VEC4:   {4, nil, gl.Uniform4iv},
}

// Accepts reports whether n numbers can set u. An array may be given fewer
// elements than it has, or more, since a driver drops those that are never read.
func (u *Uniform) Accepts(n int) bool {
	return n == u.Length || u.elements > 0 && n > 0 && n%u.kind.numbers == 0
}

func (s *Shader) findUniforms(program uint32) error {
	var count int32
	gl.GetProgramiv(program, gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		name, elements, glType := gl.GetActiveUniform(program, i)
		name, isArray := strings.CutSuffix(name, "[0]")
		kind, known := uniformKinds[glType]
		switch {
		case strings.HasPrefix(name, "ap_") || strings.HasPrefix(name, "gl_"):
		case glType == gl.SAMPLER_2D_ARRAY && elements == 1:
			s.Textures = append(s.Textures, name)
		case !known || gl.GetUniformLocation(program, name) < 0:
			return fmt.Errorf("uniform %q cannot be set: outside any block, declare a float, int, bool, vec, ivec or mat, "+
				"or a Texture in place of a sampler2D", name)
		case isArray || elements > 1:
			s.addUniform(program, Uniform{Name: name, elements: elements, kind: kind})
		default:
			s.addUniform(program, Uniform{Name: name, kind: kind})
		}
	}
	if len(s.Textures) > MaxExtras {
		return fmt.Errorf("its %d Texture uniforms are over the limit of %d", len(s.Textures), MaxExtras)
	}
	return nil
}

// addUniform takes u's first value from its initialiser, which on desktop GL the program obeys.
func (s *Shader) addUniform(program uint32, u Uniform) {
	u.Offset = len(s.Defaults)
	value := make([]float32, u.kind.numbers)
	for element := range max(u.elements, 1) {
		name := u.Name
		if u.elements > 0 {
			name = fmt.Sprintf("%s[%d]", name, element)
		}
		if location := gl.GetUniformLocation(program, name); location >= 0 {
			gl.GetUniformfv(program, location, &value[0])
		}
		s.Defaults = append(s.Defaults, value...)
	}
	copy(s.Defaults[u.Offset:], s.initialisers[u.Name])
	u.Length = len(s.Defaults) - u.Offset
	s.Uniforms = append(s.Uniforms, u)
}

func (d *Device) setUniforms(s *Shader, p *program, values []float32) {
	for i := range s.Uniforms {
		u := &s.Uniforms[i]
		if u.kind.floats != nil {
			u.kind.floats(p.locations[i], max(u.elements, 1), &values[u.Offset])
			continue
		}
		d.pass.integers = d.pass.integers[:0]
		for _, value := range values[u.Offset:][:u.Length] {
			d.pass.integers = append(d.pass.integers, int32(value))
		}
		u.kind.integers(p.locations[i], max(u.elements, 1), &d.pass.integers[0])
	}
}
