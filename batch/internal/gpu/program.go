package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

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
		queue.Parts | queue.Fade, queue.Parts | rich, queue.Lookup | queue.Fade, queue.Lookup | rich,
	}
	materialTiers = []queue.Features{queue.Fade | queue.Nearest, rich, queue.Lookup | rich}
)

// A Shader is the sprite shader with a material's shade function, if any. All
// its variants are linked ahead, since linking one takes longer than a frame.
type Shader struct {
	// Uniforms are the material's own, and Defaults their first values.
	Uniforms []Uniform
	Defaults []float32
	// Textures names the material's own samplers.
	Textures []string

	source   string
	programs []*program
}

type program struct {
	variant
	name                                   uint32
	call, cameras, ids, images, companions int32
	locations                              []int32 // of Shader.Uniforms

	// What the program was last given, to save sending it again.
	lastCall    callValues
	lastCameras []queue.Camera
	lastSlots   [maxSlots]slotValues
}

// NewShader compiles a shade function; "" gives the plain shader.
func (d *Device) NewShader(source string) (*Shader, error) {
	defer d.Guard().End()
	s := &Shader{source: source}
	d.shaders = append(d.shaders, s)
	if err := d.linkMissing(s); err != nil {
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
		if err := d.linkMissing(s); err != nil {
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

// program returns the cheapest variant for a call, or nil if there is none.
func (s *Shader) program(features queue.Features, slots int) *program {
	for _, p := range s.programs {
		if p.features&features == features && p.slots >= slots {
			return p
		}
	}
	return nil
}

func (d *Device) linkMissing(s *Shader) error {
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
		name, err := d.link(s.source, v)
		if err == nil && len(s.programs) == 0 {
			err = s.findUniforms(name)
		}
		if err != nil {
			gl.DeleteProgram(name)
			return err
		}
		s.programs = append(s.programs, s.prepare(name, v))
	}
	return nil
}

// link returns a program to delete even if it fails.
func (d *Device) link(shade string, v variant) (uint32, error) {
	name := gl.CreateProgram()
	if name == 0 {
		return 0, ErrNoContext
	}
	vertex, fragment := d.dialect.sources(shade, v)
	log := attach(name, gl.VERTEX_SHADER, vertex)
	for _, source := range fragment {
		log = cmp.Or(log, pointAtSource(attach(name, gl.FRAGMENT_SHADER, source), source, shade))
	}
	if log == "" {
		gl.LinkProgram(name)
		log = failure(name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if log != "" {
		return name, errors.New("the shader does not compile:\n" + log)
	}
	return name, nil
}

// attach compiles a stage and returns the log of its failure, or "".
func attach(program, stage uint32, source string) string {
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader) // it lasts as long as the program
	text, free := gl.Strs(source + "\n\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

func failure(name, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) string {
	var ok, length int32
	if get(name, status, &ok); ok != 0 {
		return ""
	}
	log := make([]byte, 8<<10)
	getLog(name, int32(len(log)), &length, &log[0])
	if length == 0 {
		return "the driver gives no reason"
	}
	return strings.TrimSpace(string(log[:length]))
}

// prepare leaves the program in use.
func (s *Shader) prepare(name uint32, v variant) *program {
	p := &program{
		variant: v, name: name, call: locate(name, "ap_call"), cameras: locate(name, "ap_cameras"),
		ids: locate(name, "ap_ids"), images: locate(name, "ap_slots"), companions: locate(name, "ap_companions"),
		lastCameras: make([]queue.Camera, 0, queue.Cameras),
	}
	gl.UseProgram(name)
	gl.Uniform1i(locate(name, "ap_table"), rowsUnit)
	gl.Uniform1i(locate(name, "ap_cells"), cellsUnit)
	for slot := range v.slots {
		gl.Uniform1i(locate(name, fmt.Sprintf("ap_textures[%d]", slot)), int32(slot))
	}
	for i, texture := range s.Textures {
		gl.Uniform1i(locate(name, texture), int32(extraUnit+i))
	}
	for _, uniform := range s.Uniforms {
		p.locations = append(p.locations, locate(name, uniform.Name))
	}
	return p
}

func locate(program uint32, uniform string) int32 {
	return gl.GetUniformLocation(program, gl.Str(uniform+"\x00"))
}
