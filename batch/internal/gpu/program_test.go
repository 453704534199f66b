//go:build !js

package gpu

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/atlaspack/atlaspack/batch/internal/queue"
)

// Mesa accepts more than the specification does, and more than other drivers.
func TestShadersPassTheReferenceCompiler(t *testing.T) {
	validator, err := exec.LookPath("glslangValidator")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("glslangValidator is not installed")
	}
	const shade = `uniform Texture ramp;
		vec4 shade(vec2 uv, vec4 tint) {
			return sprite(uv) + companion(0, uv) + clamped(ramp, uv / spriteSize()) + spriteData() + vec4(worldNormal(0, worldPosition()), 0);
		}`
	for _, language := range []string{desktopGLSL, embeddedGLSL} {
		for custom, tiers := range map[string][]queue.Features{"": plainTiers, shade: materialTiers} {
			for i, features := range tiers {
				dir, v := t.TempDir(), variant{features, slotCounts[(i+3)%len(slotCounts)]}
				vertex, fragment := dialect{version: language}.sources(custom, v)
				for name, source := range map[string]string{"s.vert": vertex, "s.frag": fragment[0]} {
					if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
						t.Fatal(err)
					}
				}
				link := exec.Command(validator, "-l", "s.vert", "s.frag")
				link.Dir = dir
				if log, err := link.CombinedOutput(); err != nil {
					t.Fatalf("%.15s, %+v: %v\n%s", language, v, err, log)
				}
			}
		}
	}
}

func TestEachDriversLogPointsAtTheMaterial(t *testing.T) {
	const shade = "first\r\n\tsecond\r\nthird"
	for _, log := range []string{"0:12(7): wrong", "0(12) : wrong", "ERROR: 0:12: wrong"} {
		if got := pointAtSource(log, "\n\n\n\n\n\n\n\n\n\n"+shade, shade); got != "line 2: wrong\n\tsecond" {
			t.Errorf("%q became %q", log, got)
		}
	}
}
