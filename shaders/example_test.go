package shaders_test

import (
	"fmt"
	"strings"

	"github.com/atlaspack/atlaspack/shaders"
)

// The functions that a material can call.
func Example() {
	for line := range strings.Lines(shaders.Fragment) {
		signature, _, isFunction := strings.Cut(line, ") {")
		signature = strings.NewReplacer(" ap_sprite", " sprite", " ap_world", " world").Replace(signature)
		if isFunction && strings.HasPrefix(line, "vec") && !strings.Contains(signature, "ap_") {
			fmt.Println(signature + ")")
		}
	}
	// Output:
	// vec2 spriteSize()
	// vec4 sprite(vec2 uv)
	// vec4 companion(int index, vec2 uv)
	// vec4 repeated(Texture image, vec2 uv)
	// vec4 clamped(Texture image, vec2 uv)
	// vec4 spriteData()
	// vec2 worldPosition()
	// vec3 worldNormal(int index, vec2 uv)
}
