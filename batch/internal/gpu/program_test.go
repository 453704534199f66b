package gpu

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Mesa accepts more than the specification does, and more than other drivers.
func TestShadersPassTheReferenceCompiler(t *testing.T) {
	validator, err := exec.LookPath("glslangValidator")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("glslangValidator is not installed")
	}
	const shade = `uniform Texture ramp;
		vec4 shade(vec2 uv, vec4 tint) { return sprite(uv) + companion(0, uv) + clamped(ramp, uv / spriteSize()); }`
	for _, custom := range []string{"", shade} {
		for slots := 1; slots <= maxSlots; slots *= 2 {
			dir := t.TempDir()
			vertex, fragment := sources(custom, slots)
			for name, source := range map[string]string{"s.vert": vertex, "s.frag": fragment} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			link := exec.Command(validator, "-l", "s.vert", "s.frag")
			link.Dir = dir
			if log, err := link.CombinedOutput(); err != nil {
				t.Fatalf("%d slots: %v\n%s", slots, err, log)
			}
		}
	}
}

func TestEachDriversLogPointsAtTheMaterial(t *testing.T) {
	s := &Shader{source: "first\r\n\tsecond\r\nthird"}
	for _, log := range []string{"0:12(7): wrong", "0(12) : wrong", "ERROR: 0:12: wrong"} {
		if got := s.pointAtSource(log, "\n\n\n\n\n\n\n\n\n\n"+s.source); got != "line 2: wrong\n\tsecond" {
			t.Errorf("%q became %q", log, got)
		}
	}
}
