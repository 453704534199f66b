package batch

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/batch/internal/gpu"
)

// A Blend is how a material's colour meets what is behind it.
type Blend uint8

// The blend modes.
const (
	BlendNormal Blend = iota
	BlendAdd          // [Color.Additive] does the same with no material
	BlendMultiply
	BlendScreen
)

// glBlends are the modes as GL is set for them. To add light is to blend
// normally with no alpha, which lets plain sprites share the draw call.
var glBlends = [...]uint32{
	BlendNormal: gpu.BlendNormal, BlendAdd: gpu.BlendNormal, BlendMultiply: gpu.BlendMultiply, BlendScreen: gpu.BlendScreen,
}

// MaterialOptions describe a [Material].
type MaterialOptions struct {
	// Fragment is GLSL 3.30 (GLSL ES 3.00 on ES and WebGL), without a #version
	// line, that defines
	//
	//	vec4 shade(vec2 uv, vec4 tint)
	//
	// and its own uniforms. Colours are premultiplied, and uv runs from 0 to 1
	// over the untrimmed sprite. Empty means sprite(uv) * tint.
	// docs/drawing.md lists the functions that it can call.
	Fragment string
	Blend    Blend
	// Companions are up to four suffixes, such as "_n", of the atlas's
	// companion maps. The shader reads the first with companion(0, uv).
	Companions []string
}

// A Material is a fragment shader, its uniforms and textures, and a blend
// mode. All that is drawn with one material can share a draw call, and so can
// plain sprites among it, unless it multiplies or screens.
type Material struct {
	batch      *Batch
	name       string
	shader     *sharedShader // nil once released
	blend      Blend
	companions []string
	values     []float32
	textures   []*Texture

	// look is the material's present state in the queue, if lookRound is current.
	look      int32
	lookRound uint64
}

// A sharedShader serves a material and its clones.
type sharedShader struct {
	*gpu.Shader
	users    int
	declared map[string]bool // the words of its uniform and struct declarations
}

var (
	identifier  = regexp.MustCompile(`[A-Za-z_]\w*`)
	declaration = regexp.MustCompile(`\buniform\b[^;]*;|\bstruct\b[^}]*}`)
	versionLine = regexp.MustCompile(`(?m)^\s*#\s*version\b`)
)

// NewMaterial compiles a material. A shader's error counts and quotes the
// lines of options.Fragment. The name is for errors and reports.
func (b *Batch) NewMaterial(name string, options MaterialOptions) (*Material, error) {
	defer b.sample("batch.NewMaterial").end()
	shader, err := b.compile(&options)
	if err != nil {
		return nil, fmt.Errorf("material %q: %w", name, err)
	}
	template := Material{
		batch: b, shader: shader, blend: options.Blend, companions: slices.Clone(options.Companions),
		values: shader.Defaults, textures: make([]*Texture, len(shader.Textures)),
	}
	return template.Clone(name), nil
}

func (b *Batch) compile(options *MaterialOptions) (shader *sharedShader, err error) {
	source := strings.TrimSpace(options.Fragment)
	shader = &sharedShader{Shader: b.plain, declared: map[string]bool{}}
	for _, word := range identifier.FindAllString(strings.Join(declaration.FindAllString(source, -1), " "), -1) {
		shader.declared[word] = true
	}
	switch most := len(gpu.Slot{}.Companions); {
	case b.device == nil:
		return nil, errClosed
	case int(options.Blend) >= len(glBlends):
		return nil, fmt.Errorf("unknown blend mode %d", options.Blend)
	case len(options.Companions) > most:
		return nil, fmt.Errorf("%d companions are over the limit of %d", len(options.Companions), most)
	case source == "":
		return shader, nil
	case !strings.Contains(source, "shade") || versionLine.MatchString(source):
		return nil, errors.New("its Fragment must define vec4 shade(vec2 uv, vec4 tint), with no main and no #version line")
	}
	shader.Shader, err = b.device.NewShader(strings.TrimPrefix(options.Fragment, "\ufeff"))
	return shader, err
}

// Clone returns a private copy, with the same shader and values of its own.
// Sprites drawn with different materials never share a draw call.
func (m *Material) Clone(name string) *Material {
	clone := *m
	clone.name, clone.lookRound = name, 0
	clone.values, clone.textures = slices.Clone(m.values), slices.Clone(m.textures)
	if m.shader != nil {
		m.shader.users++
		m.batch.resources.add(&clone, "material", name)
	}
	return &clone
}

// Set gives a uniform its numbers: one for a float, int or bool, four for a
// vec4, a matrix by columns, an array by elements. Sprites already submitted
// keep the old value, so a change in mid-frame starts a new draw call.
func (m *Material) Set(uniform string, values ...float32) error {
	if m.shader == nil {
		return m.errReleased()
	}
	for i := range m.shader.Uniforms {
		u := &m.shader.Uniforms[i]
		if u.Name != uniform {
			continue
		}
		if !u.Accepts(len(values)) {
			return fmt.Errorf("material %q: uniform %q takes %d numbers, not %d", m.name, uniform, u.Length, len(values))
		}
		n := min(u.Length, len(values))
		if present := m.values[u.Offset:][:n]; !slices.Equal(present, values[:n]) {
			copy(present, values)
			m.changed()
		}
		return nil
	}
	if slices.Contains(m.shader.Textures, uniform) {
		return fmt.Errorf("material %q: uniform %q is a Texture; use SetTexture", m.name, uniform)
	}
	return m.checkUnused(uniform)
}

// SetTexture gives a texture to a uniform of type Texture, as [Material.Set]
// gives numbers.
func (m *Material) SetTexture(uniform string, texture *Texture) error {
	if m.shader == nil {
		return m.errReleased()
	}
	if err := texture.check(m.batch); err != nil {
		return fmt.Errorf("material %q: %w", m.name, err)
	}
	i := slices.Index(m.shader.Textures, uniform)
	switch {
	case i < 0 && slices.ContainsFunc(m.shader.Uniforms, func(u gpu.Uniform) bool { return u.Name == uniform }):
		return fmt.Errorf("material %q: uniform %q is not a Texture; use Set", m.name, uniform)
	case i < 0:
		return m.checkUnused(uniform)
	case m.textures[i] != texture:
		m.textures[i] = texture
		m.changed()
	}
	return nil
}

// checkUnused passes a name that the source declares: drivers differ in which
// unused uniforms they drop.
func (m *Material) checkUnused(uniform string) error {
	if member := uniform[strings.LastIndexByte(uniform, '.')+1:]; m.shader.declared[member] {
		return nil
	}
	names := slices.Clone(m.shader.Textures)
	for _, u := range m.shader.Uniforms {
		names = append(names, u.Name)
	}
	slices.Sort(names)
	return fmt.Errorf("material %q has no uniform %q; it has %q", m.name, uniform, names)
}

func (m *Material) changed() {
	m.lookRound = 0
	if m.batch.material == m {
		m.batch.queueMaterial()
	}
}

// Release frees the material; what is already submitted is still drawn.
// Releasing it again does nothing.
func (m *Material) Release() {
	b, shader := m.batch, m.shader
	if !b.resources.remove(m) {
		return
	}
	m.shader = nil
	m.changed()
	shader.users--
	if shader.users == 0 && shader.Shader != b.plain {
		b.afterFlush(func() { b.device.DeleteShader(shader.Shader) })
	}
}

func (m *Material) errReleased() error {
	return fmt.Errorf("material %q has been %w", m.name, ErrReleased)
}
