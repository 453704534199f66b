package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/atlaspack/atlaspack/"

// Each list names packages, with "/..." for those below one too.
const (
	// forGames is all of ours that a game which loads and draws may link. A new
	// package is kept out of games until it is listed here.
	forGames = `atlas atlas/internal/adler atlas/internal/decoder atlas/internal/limit atlas/internal/parallel atlas/internal/pixel
		atlas/internal/pngchunk atlas/internal/pngfilter atlas/internal/pngread atlas/internal/stack atlas/internal/stamp
		atlas/internal/pause atlas/internal/riff atlas/internal/suggest atlas/internal/text `
	forDrawing  = forGames + "atlas/dynamic atlas/handles batch batch/internal/... shaders "
	forBlocks   = forGames + "atlas/texture/internal/... atlas/internal/codec/bits128 atlas/internal/codec/container "
	toolsImport = "image/jpeg image/gif text/template net/http github.com/go-gl/glfw/... "
	decoders    = "github.com/klauspost/compress/zstd golang.org/x/image/webp "
	gl          = "batch/... github.com/go-gl/... "
)

// linksOnly gives the packages of ours that one may link, besides itself.
var linksOnly = map[string]string{
	"atlas":              forGames,
	"atlas/dynamic":      forGames,
	"atlas/store":        forGames + "atlas/internal/manifest",
	"atlas/ebitenatlas":  forGames + "atlas/handles atlas/internal/manifest atlas/store",
	"batch":              forDrawing,
	"batch/text":         forDrawing + "batch/text/...",
	"atlas/texture/bc7":  forBlocks + "atlas/internal/codec/bc7",
	"atlas/texture/astc": forBlocks + "atlas/internal/codec/astc",
	"atlas/texture/webp": forGames + "atlas/internal/ycbcr atlas/internal/codec/webp/webpread",
}

// neverLinks gives what a package must not link. A stage of the build never links a later one.
var neverLinks = map[string]string{
	"atlas/store":             toolsImport + decoders + gl,
	"atlas/ebitenatlas":       "net/http " + decoders + gl,
	"atlas/dynamic":           toolsImport + decoders + gl,
	"batch":                   toolsImport + decoders + "github.com/go-text/...",
	"batch/text":              "net/http",
	"atlas/texture/webp":      "github.com/klauspost/compress/zstd",
	"atlas/pack":              "atlas/interop/... atlas/internal/settings atlas/internal/disk atlas/internal/safefile",
	"atlas/interop":           "atlas/pack atlas/internal/output atlas/internal/safefile",
	"atlas/internal/settings": "atlas/internal/scan",
	"atlas/internal/scan":     "atlas/internal/importer atlas/internal/output",
	"atlas/internal/importer": "atlas/internal/target atlas/internal/output",
	"atlas/internal/output":   "atlas/internal/target atlas/internal/scan atlas/internal/settings",
	"atlas/internal/target":   "atlas/build",
	"cmd/atlaspack":           gl + "github.com/hajimehoshi/...",
}

func isIn(list, name string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(entry string) bool {
		parent, wide := strings.CutSuffix(entry, "/...")
		return name == parent || wide && strings.HasPrefix(name, parent+"/")
	})
}

func TestImportsRunOneWay(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	list.Dir, list.Stderr = repository, os.Stderr
	lines, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	var known []string
	for line := range strings.Lines(string(lines)) {
		fields := strings.Fields(line)
		name := strings.TrimPrefix(fields[0], module)
		known = append(known, name)
		for _, path := range fields[1:] {
			linked, ours := strings.CutPrefix(path, module)
			if only, limited := linksOnly[name]; isIn(neverLinks[name], linked) || limited && ours && !isIn(only, linked) {
				t.Errorf("%s links %s", name, linked)
			}
		}
	}
	// A rule about a package that has moved would hold nothing.
	for _, rules := range []map[string]string{linksOnly, neverLinks} {
		for name, others := range rules {
			for entry := range strings.FieldsSeq(name + " " + others) {
				if !slices.ContainsFunc(known, func(name string) bool { return isIn(entry, name) }) {
					t.Errorf("there is no package %s", entry)
				}
			}
		}
	}
}
