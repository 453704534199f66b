package svg

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// reference returns librsvg's picture of a drawing.
func reference(t *testing.T, data []byte, zoom int) (*image.NRGBA, error) {
	t.Helper()
	if _, err := exec.LookPath("rsvg-convert"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	command := exec.CommandContext(t.Context(), "rsvg-convert", "--zoom", fmt.Sprint(zoom))
	command.Stdin = bytes.NewReader(data)
	out, err := command.Output()
	if err != nil {
		return nil, err
	}
	return decodeAny(out)
}

func decodeAny(data []byte) (*image.NRGBA, error) {
	m, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return pixel.Straight(m), nil
}

// decibels is the signal-to-noise ratio of premultiplied pixels, over those that either picture shows.
func decibels(a, b *image.NRGBA) float64 {
	var squares, count float64
	all := a.Rect.Union(b.Rect)
	for i := range all.Dx() * all.Dy() {
		r0, g0, b0, a0 := a.NRGBAAt(i%all.Dx(), i/all.Dx()).RGBA()
		r1, g1, b1, a1 := b.NRGBAAt(i%all.Dx(), i/all.Dx()).RGBA()
		if a0+a1 == 0 {
			continue
		}
		for _, pair := range [4][2]uint32{{r0, r1}, {g0, g1}, {b0, b1}, {a0, a1}} {
			off := (float64(pair[0]) - float64(pair[1])) / 0xffff
			squares, count = squares+off*off, count+1
		}
	}
	return 10 * math.Log10((count+1)/squares)
}

func TestFeaturesLookAsInLibrsvg(t *testing.T) {
	for name, data := range features(t) {
		t.Run(name, func(t *testing.T) {
			want, err := reference(t, data, 3)
			if err != nil {
				t.Fatal(err)
			}
			got := mustDraw(t, data, 3)
			if db := decibels(got, want); db < 32 || pixel.Visible(got, 0).Empty() {
				t.Errorf("%.1f dB", db)
			}
		})
	}
}

// TestRealDrawings measures the .svg files in the folder ATLASPACK_SVG.
func TestRealDrawings(t *testing.T) {
	if os.Getenv("ATLASPACK_SVG") == "" {
		t.Skip("ATLASPACK_SVG is not set")
	}
	files, _ := filepath.Glob(filepath.Join(os.Getenv("ATLASPACK_SVG"), "*.svg"))
	near, tried := 0, 0
	for _, file := range files {
		data, _ := os.ReadFile(file)
		want, err := reference(t, data, 1)
		if err != nil {
			continue
		}
		tried++
		got, err := draw(data, 1)
		if err != nil {
			t.Logf("%s: %v", file, err)
		} else if db := decibels(got, want); db < 30 {
			t.Logf("%s: %.1f dB", file, db)
		} else {
			near++
		}
	}
	t.Logf("%d of %d are within 30 dB", near, tried)
	if tried == 0 || near*100 < tried*95 {
		t.Error("that is under 95%")
	}
}
