package importer

import (
	"bytes"
	"errors"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

func TestEqualImagesTakeTheMemoryOfOne(t *testing.T) {
	const side, copies = 1024, 24
	var file bytes.Buffer
	err := png.Encode(&file, testart.Solid(side, side, color.NRGBA{R: 9, A: 200}))
	path := filepath.Join(t.TempDir(), "a.png")
	top, _ := settings.Layers{}.Resolve()
	recipe, recipeErr := settings.NewRecipe(top)
	if err := errors.Join(err, recipeErr, os.WriteFile(path, file.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	assets := slices.Repeat([]*scan.Asset{{Rel: "a.png", Name: "a", Stem: "a", Image: scan.File{Path: path}}}, copies)
	im := Importer{Progress: func(int) {}}
	imports, err := im.ImportAll(t.Context(), assets, slices.Repeat([]*settings.Recipe{recipe}, copies))
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	if err != nil || stats.HeapAlloc > 4*4*side*side {
		t.Errorf("%d equal images hold %d bytes: %v", len(imports), stats.HeapAlloc, err)
	}
	runtime.KeepAlive(imports)
}

func TestManyCoresHoldFewLargeImagesAtOnce(t *testing.T) {
	var b budget
	var holding atomic.Int32
	var workers sync.WaitGroup
	for range 32 {
		workers.Go(func() {
			var c claim
			b.take(&c, leastBudget/2)
			if n := holding.Add(1); n > 2 {
				t.Errorf("%d are held", n)
			}
			runtime.Gosched()
			holding.Add(-1)
			b.release(&c, 0)
		})
	}
	workers.Wait()
}
