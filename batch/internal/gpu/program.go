package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// Texture units: the slots, then the two tables, then a material's own.
const (
	maxSlots  = queue.MaxArrays
	rowsUnit  = maxSlots
	cellsUnit = rowsUnit + 1
	extraUnit = cellsUnit + 1
	units     = extraUnit + MaxExtras

	// MaxExtras is how many textures of its own a shader may have.
	MaxExtras = 4
)

const (
	rich     = queue.Fade | queue.Nearest | queue.Effects
	forParts = queue.Parts | queue.Lookup
)

// The sets of features that shaders are linked with, each for all of
// slotCounts. Of those that can draw a call, the first is the cheapest.
var (
	slotCounts = [...]int{1, 2, 4, maxSlots}
	plainTiers = []queue.Features{
		0, queue.Fade, queue.Fade | queue.Nearest, rich,
		queue.Parts, queue.Parts | rich, queue.Lookup, queue.Lookup | rich,
	}
	materialTiers = []queue.Features{queue.Fade | queue.Nearest, rich, queue.Lookup | queue.Fade | queue.Nearest, queue.Lookup | rich}
)

// A Shader is the sprite shader with a material's shade function, if any. All
// its variants are linked ahead, since linking one takes longer than a frame.
// But a browser translates each to another language first, and would keep the
// page waiting for seconds, so there each is linked when it is first needed.
type Shader struct {
	// Uniforms are the material's own, and Defaults their first values.
	Uniforms []Uniform
	Defaults []float32
	// Textures names the material's own samplers.
	Textures []string

	source       string
	initialisers map[string][]float32 // that were cut from source
	programs     []*program
}

type program struct {
	variant
	name                                   uint32 // 0 until it is linked
	call, cameras, ids, images, companions int32
	locations                              []int32 // of Shader.Uniforms

	// What the program was last given, to save sending it again.
	lastCall    callValues
	lastCameras []queue.Camera
	lastSlots   [maxSlots]slotValues
}

// NewShader compiles a shade function; "" gives the plain shader.
func (d *Device) NewShader(source string) (s *Shader, err error) {
	defer d.Guard().End()
	s = &Shader{source: source}
	if gl.Built != gl.Desktop {
		if s.source, s.initialisers, err = cutInitialisers(source); err != nil {
			return nil, err
		}
	}
	d.shaders = append(d.shaders, s)
	if err := d.addVariants(s); err != nil {
		d.DeleteShader(s)
		return nil, err
	}
	return s, nil
}

// PrepareForParts links what every shader needs to draw sprites that are stored
// in parts. Games without such sprites never pay for that.
func (d *Device) PrepareForParts() error {
	if d.drawsParts {
		return nil
	}
	defer d.Guard().End()
	d.drawsParts = true
	for _, s := range d.shaders {
		if err := d.addVariants(s); err != nil {
			d.drawsParts = false
			return err
		}
	}
	return nil
}

// DeleteShader frees s.
func (d *Device) DeleteShader(s *Shader) {
	for _, p := range s.programs {
		gl.DeleteProgram(p.name)
	}
	d.shaders = slices.DeleteFunc(d.shaders, func(other *Shader) bool { return other == s })
}

// Custom reports whether s has a material's shade function.
func (s *Shader) Custom() bool { return s.source != "" }

// program returns the cheapest variant for a call.
func (d *Device) program(s *Shader, features queue.Features, slots int) (*program, error) {
	for _, p := range s.programs {
		if p.features&features != features || p.slots < slots {
			continue
		}
		if p.name == 0 {
			return p, d.link(s, p)
		}
		return p, nil
	}
	return nil, errors.New("the shaders for sprites in parts were not linked")
}

func (d *Device) addVariants(s *Shader) error {
	defer gl.UseProgram(0)
	tiers := plainTiers
	if s.Custom() {
		tiers = materialTiers
	}
	var wanted []variant
	for _, features := range tiers {
		if features&forParts != 0 && !d.drawsParts {
			break
		}
		for _, slots := range slotCounts {
			wanted = append(wanted, variant{features, slots})
		}
	}
	for _, v := range wanted[min(len(s.programs), len(wanted)):] {
		p := &program{variant: v}
		if len(s.programs) == 0 || gl.Built != gl.WebGL {
			if err := d.link(s, p); err != nil {
				return err
			}
		}
		s.programs = append(s.programs, p)
	}
	return nil
}

// link leaves p in use. The first program of a shader also tells its uniforms.
func (d *Device) link(s *Shader, p *program) error {
	name, err := d.compile(s.source, p.variant)
	if err == nil && len(s.programs) == 0 {
		err = s.findUniforms(name)
	}
	if err != nil {
		gl.DeleteProgram(name)
		return cmp.Or(d.Err(), err)
	}
	s.prepare(p, name)
	return nil
}

// compile returns a program to delete even if it fails.
func (d *Device) compile(shade string, v variant) (uint32, error) {
	name := gl.CreateProgram()
	if name == 0 || d.Err() != nil {
		return name, gl.ErrNoContext
	}
	vertex, fragment := d.dialect.sources(shade, v)
	log := attach(name, gl.VERTEX_SHADER, vertex)
	for _, source := range fragment {
		log = cmp.Or(log, pointAtSource(attach(name, gl.FRAGMENT_SHADER, source), source, shade))
	}
	if log != "" {
		return name, errors.New("the shader does not compile:\n" + log)
	}
	gl.LinkProgram(name)
	if log := failure(name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); log != "" {
		return name, errors.New("the shader does not link; a material must define exactly vec4 shade(vec2 uv, vec4 tint):\n" + log)
	}
	return name, nil
}

// attach compiles a stage and returns the log of its failure, or "".
func attach(program, stage uint32, source string) string {
	shader := gl.CreateShader(stage)
	if shader == 0 {
		return "the driver would not make a shader"
	}
	defer gl.DeleteShader(shader) // it lasts as long as the program
	gl.ShaderSource(shader, source+"\n")
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func failure(name, status uint32, get func(uint32, uint32, *int32), getLog func(uint32) string) string {
	var ok int32
	if get(name, status, &ok); ok != 0 {
		return ""
	}
	return cmp.Or(strings.Trim(getLog(name), " \t\r\n\x00"), "the driver gives no reason")
}

func (s *Shader) prepare(p *program, name uint32) {
	locate := func(uniform string) int32 { return gl.GetUniformLocation(name, uniform) }
	p.name, p.call, p.cameras = name, locate("ap_call"), locate("ap_cameras")
	p.ids, p.images, p.companions = locate("ap_ids"), locate("ap_slots"), locate("ap_companions")
	p.lastCameras = make([]queue.Camera, 0, queue.Cameras)
	gl.UseProgram(name)
	gl.Uniform1i(locate("ap_table"), rowsUnit)
	gl.Uniform1i(locate("ap_cells"), cellsUnit)
	for slot := range p.slots {
		gl.Uniform1i(locate(fmt.Sprintf("ap_textures[%d]", slot)), int32(slot))
	}
	for i, texture := range s.Textures {
		gl.Uniform1i(locate(texture), int32(extraUnit+i))
	}
	for _, uniform := range s.Uniforms {
		p.locations = append(p.locations, locate(uniform.Name))
	}
}
