package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/atlaspack/atlaspack/"
	packer := []string{module + "atlas/pack", module + "atlas/build", module + "atlas/internal/rectpack", module + "atlas/internal/pngwrite"}
	tools := append([]string{
		module + "atlas/interop", module + "atlas/internal/source", "image/jpeg", "image/gif", "text/template", "net/http", "github.com/go-gl/glfw",
	}, packer...)
	noGL := append([]string{module + "batch", "github.com/go-gl/"}, tools...)
	for name, banned := range map[string][]string{
		"atlas":         noGL,
		"atlas/dynamic": noGL,
		"atlas/store":   noGL,
		"batch":         append([]string{module + "atlas/store", "github.com/go-text/"}, tools...),
		"batch/text":    append([]string{"net/http"}, packer...),
		"atlas/pack":    {module + "atlas/build", module + "atlas/interop"},
		"atlas/interop": {module + "atlas/build", module + "atlas/pack"},
		"cmd/atlaspack": {module + "batch", "github.com/go-gl/"},
	} {
		list := exec.Command("go", "list", "-deps", module+name)
		list.Dir, list.Stderr = repository, os.Stderr
		deps, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, prefix := range banned {
			if strings.Contains("\n"+string(deps), "\n"+prefix) {
				t.Errorf("%s imports %s", name, prefix)
			}
		}
	}
}
