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
	encoders := []string{
		module + "atlas/internal/codec\n", module + "atlas/internal/codec/bc7write", module + "atlas/internal/codec/astcwrite", module + "atlas/internal/entropy",
	}
	packer = append(packer, encoders...)
	tools := append([]string{
		module + "atlas/texture", "github.com/klauspost/compress/zstd", "golang.org/x/image/webp",
		module + "atlas/interop", module + "atlas/internal/source", "image/jpeg", "image/gif", "text/template", "net/http", "github.com/go-gl/glfw",
	}, packer...)
	noGL := append([]string{module + "batch", "github.com/go-gl/"}, tools...)
	for name, banned := range map[string][]string{
		"atlas":              noGL,
		"atlas/dynamic":      noGL,
		"atlas/store":        noGL,
		"batch":              append([]string{module + "atlas/store", "github.com/go-text/"}, tools...),
		"batch/text":         append([]string{"net/http"}, packer...),
		"atlas/texture/webp": append([]string{"github.com/klauspost/compress/zstd"}, packer...),
		"atlas/texture/bc7":  append([]string{module + "atlas/internal/codec/astc"}, packer...),
		"atlas/texture/astc": append([]string{module + "atlas/internal/codec/bc7"}, packer...),
		"atlas/pack":         {module + "atlas/build", module + "atlas/interop"},
		"atlas/interop":      {module + "atlas/build", module + "atlas/pack"},
		"cmd/atlaspack":      {module + "batch", "github.com/go-gl/"},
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
