package gpu

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
	"github.com/atlaspack/atlaspack/shaders"
)

// A dialect is what differs between drivers in the shaders' source.
type dialect struct {
	version string // the #version line, and what must follow it
	// indexed is for llvmpipe, which runs both sides of every branch and so
	// would sample all of a call's textures for each pixel. An index it does
	// jump by, and it never shades two triangles together, so the index is
	// uniform as ARB_gpu_shader5 asks. A GPU gives no such promise.
	indexed bool
	// subpixelBits is how finely the driver places corners within a pixel.
	subpixelBits int32
}

const (
	desktopGLSL  = "#version 330 core\n"
	embeddedGLSL = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2DArray;\n"
)

// A variant is one way to compile a shader.
type variant struct {
	features queue.Features
	slots    int
}

// sources returns the stages as the driver gets them. The fragment stage ends
// with shade. It may come with a second source, so that the keywords of an
// extension do not reach the material.
func (d dialect) sources(shade string, v variant) (vertex string, fragment []string) {
	var defines strings.Builder
	define := func(name string, on bool) {
		value := 0
		if on {
			value = 1
		}
		fmt.Fprintf(&defines, "#define AP_%s %d\n", name, value)
	}
	indexed := d.indexed && v.slots > 1
	define("INDEXED", indexed)
	define("FADE", v.features&queue.Fade != 0)
	define("NEAREST", v.features&queue.Nearest != 0)
	define("EFFECTS", v.features&queue.Effects != 0)
	define("PARTS", v.features&queue.Parts != 0)
	define("LOOKUP", v.features&queue.Lookup != 0)
	define("CUSTOM", shade != "")
	fmt.Fprintf(&defines, "#define AP_SLOTS %d\n#define AP_SUBPIXEL exp2(-%d.0)\n", v.slots, d.subpixelBits)
	fmt.Fprintf(&defines, "#define AP_CELL_SIDE %d.0\n#define AP_CELL_BIAS %d.0\n#define AP_CELLS_PER_LINE %du\n", CellSide, CellBias, CellsPerLine)

	header := d.version + defines.String()
	vertex = header + "#define AP_VARYING out\n" + shaders.Shared + shaders.Vertex
	main := "#define AP_VARYING in\n" + shaders.Shared + shaders.Fragment + newerNames(shade) + shade
	if indexed {
		return vertex, []string{header + main, header + "#extension GL_ARB_gpu_shader5 : require\n" + shaders.Fetch}
	}
	return vertex, []string{header + shaders.Fetch + main}
}

var (
	comment = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/`)
	// wordBefore finds a name after a word, as in a declaration.
	wordBefore = regexp.MustCompile(`(\w+)\s+(spriteData|worldPosition|worldNormal)\s*([({]?)`)
)

// newerNames defines the functions that came after the first release, but for
// those whose names a material written before them may have taken. They are
// macros with arguments, so a variable of the same name is left alone.
func newerNames(shade string) (macros string) {
	taken := map[string]bool{}
	for _, match := range wordBefore.FindAllStringSubmatch(comment.ReplaceAllString(shade, " "), -1) {
		before, name, after := match[1], match[2], match[3]
		taken[name] = taken[name] || before == "define" || after != "" && before != "return" && before != "else"
	}
	for _, call := range [...]string{"spriteData()", "worldPosition()", "worldNormal(index, uv)"} {
		if name, _, _ := strings.Cut(call, "("); !taken[name] {
			macros += fmt.Sprintf("#define %s ap_%[1]s\n", call)
		}
	}
	return macros
}

// logPlace matches "0:12(3): " (Mesa), "0(12) : " (NVIDIA) and "ERROR: 0:12: "
// (Apple, AMD, Intel).
var logPlace = regexp.MustCompile(`(?m)^(?:ERROR: |WARNING: )?0[:(](\d+)(?:\(\d+\)|\))? ?: *(.*)$`)

// pointAtSource rewrites a log to count and quote the lines of shade, which
// fragment ends with. A #line directive would not do: drivers disagree by one
// on what it means. It keeps one complaint about each line of shade, since one
// slip can bring a hundred: the first error, or else the first warning.
func pointAtSource(log, fragment, shade string) string {
	own := strings.Split(shade, "\n")
	before := strings.Count(fragment, "\n") + 1 - len(own)
	complaints, hasError := map[int]string{}, map[int]bool{}
	for _, match := range logPlace.FindAllStringSubmatch(log, -1) {
		line, _ := strconv.Atoi(match[1])
		line = min(line-before, len(own))
		isError := !strings.Contains(strings.ToLower(match[0]), "warning")
		if line > 0 && (complaints[line] == "" || isError && !hasError[line]) {
			complaints[line], hasError[line] = strings.TrimSuffix(strings.TrimSpace(match[2]), "; candidates are:"), isError
		}
		if line <= 0 && isError { // in our own lines, so all of the log may matter
			return log
		}
	}
	var entries []string
	for _, line := range slices.Sorted(maps.Keys(complaints)) {
		entries = append(entries, fmt.Sprintf("line %d: %s\n\t%s", line, complaints[line], strings.TrimSpace(own[line-1])))
	}
	return cmp.Or(strings.Join(entries, "\n"), log)
}
