package gpu

import (
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
	"github.com/atlaspack/atlaspack/shaders"
)

// Texture units: the slots, then the sprite table, then a material's own.
const (
	maxSlots  = queue.MaxSlots
	tableUnit = maxSlots
	extraUnit = tableUnit + 1

	// MaxExtras is how many textures of its own a shader may have.
	MaxExtras = 4
)

// A Shader is the sprite shader with a material's shade function, if any. It
// is linked for 1, 2, 4 or 8 texture slots as draw calls need them, so that a
// call with one texture does not choose among eight.
type Shader struct {
	// Uniforms are the material's own, and Defaults their first values.
	Uniforms []Uniform
	Defaults []float32
	// Textures names the material's own samplers.
	Textures []string

	source   string
	programs [4]*program
}

type program struct {
	name                                     uint32
	surface, cameras, ids, slots, companions int32
	locations                                []int32 // of Shader.Uniforms

	// What the program was last given, to save sending it again.
	lastSurface [4]float32
	lastCameras []Camera
	lastSlots   [maxSlots]slotValues
}

// NewShader compiles a shade function; "" gives the plain shader.
func (d *Device) NewShader(source string) (*Shader, error) {
	s := &Shader{source: source}
	name, err := s.link(1)
	if err != nil {
		return nil, err
	}
	if err := s.findUniforms(name); err != nil {
		gl.DeleteProgram(name)
		return nil, err
	}
	s.programs[0] = s.prepare(name, 1)
	gl.UseProgram(0)
	return s, nil
}

// DeleteShader frees s.
func (d *Device) DeleteShader(s *Shader) {
	for _, p := range s.programs {
		if p != nil {
			gl.DeleteProgram(p.name)
		}
	}
}

// program returns the variant for a call with so many textures, and its slots.
func (s *Shader) program(textures int) (*program, int, error) {
	variant := bits.Len(uint(max(textures, 1) - 1))
	slots := 1 << variant
	if s.programs[variant] == nil {
		name, err := s.link(slots)
		if err != nil {
			return nil, 0, err
		}
		s.programs[variant] = s.prepare(name, slots)
	}
	return s.programs[variant], slots, nil
}

// sources returns the two stages as the driver gets them.
func sources(shade string, slots int) (vertex, fragment string) {
	header := fmt.Sprintf("#version 330 core\n#define AP_SLOTS %d\n#define AP_CUSTOM %d\n", slots, min(len(shade), 1))
	return header + shaders.Vertex, header + shaders.Fragment + shade
}

func (s *Shader) link(slots int) (uint32, error) {
	name := gl.CreateProgram()
	if name == 0 {
		return 0, ErrNoContext
	}
	vertex, fragment := sources(s.source, slots)
	log := attach(name, gl.VERTEX_SHADER, vertex)
	if log == "" {
		log = s.pointAtSource(attach(name, gl.FRAGMENT_SHADER, fragment), fragment)
	}
	if log == "" {
		gl.LinkProgram(name)
		log = failure(name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if log != "" {
		gl.DeleteProgram(name)
		return 0, errors.New("the shader does not compile:\n" + log)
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

// logPlace matches "0:12(3): " (Mesa), "0(12) : " (NVIDIA) and "ERROR: 0:12: "
// (Apple, AMD, Intel).
var logPlace = regexp.MustCompile(`(?m)^(?:ERROR: |WARNING: )?0[:(](\d+)(?:\(\d+\)|\))? ?: *(.*)$`)

// pointAtSource rewrites a log to count and quote the material's own lines.
// A #line directive would not do: drivers disagree by one on what it means.
func (s *Shader) pointAtSource(log, fragment string) string {
	own := strings.Split(s.source, "\n")
	before := strings.Count(fragment, "\n") + 1 - len(own)
	return logPlace.ReplaceAllStringFunc(log, func(entry string) string {
		match := logPlace.FindStringSubmatch(entry)
		line, err := strconv.Atoi(match[1])
		if err != nil || line <= before {
			return entry
		}
		line = min(line-before, len(own))
		return fmt.Sprintf("line %d: %s\n\t%s", line, match[2], strings.TrimSpace(own[line-1]))
	})
}

// prepare leaves the program in use.
func (s *Shader) prepare(name uint32, slots int) *program {
	p := &program{
		name: name, surface: locate(name, "ap_surface"), cameras: locate(name, "ap_cameras"),
		ids: locate(name, "ap_ids"), slots: locate(name, "ap_slots"), companions: locate(name, "ap_companions"),
	}
	gl.UseProgram(name)
	gl.Uniform1i(locate(name, "ap_table"), tableUnit)
	for slot := range slots {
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
