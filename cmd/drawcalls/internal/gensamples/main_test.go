package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/testdata"
)

func TestCommittedSamplesAreWhatIsDrawn(t *testing.T) {
	const advice = "run go generate ./testdata"
	drawn := drawAll()
	err := fs.WalkDir(testdata.FS, "sprites", func(file string, _ fs.DirEntry, err error) error {
		name, isPNG := strings.CutSuffix(strings.TrimPrefix(file, "sprites/"), ".png")
		if err != nil || !isPNG {
			return err
		}
		data, err := testdata.FS.ReadFile(file)
		if err != nil {
			return err
		}
		stored, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return err
		}
		if want, ok := drawn[name]; !ok {
			t.Errorf("%s is no longer drawn; remove it", file)
		} else if !alike(stored, want) {
			t.Errorf("%s differs; %s", file, advice)
		}
		delete(drawn, name)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for name := range drawn {
		t.Errorf("%s is missing; %s", name, advice)
	}
}

// alike allows for the last bit, which CPUs with fused multiply-add round otherwise.
func alike(a, b image.Image) bool {
	if a.Bounds() != b.Bounds() {
		return false
	}
	near := func(p, q uint8) bool { return max(p, q)-min(p, q) <= 2 }
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			p, q := color.RGBAModel.Convert(a.At(x, y)).(color.RGBA), color.RGBAModel.Convert(b.At(x, y)).(color.RGBA)
			if !near(p.R, q.R) || !near(p.G, q.G) || !near(p.B, q.B) || !near(p.A, q.A) {
				return false
			}
		}
	}
	return true
}
