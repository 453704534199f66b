package source

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// samples returns the public sample files that match a pattern.
func samples(t *testing.T, pattern string) []string {
	t.Helper()
	dir := os.Getenv("ATLASPACK_SAMPLES")
	if dir == "" {
		t.Skip("ATLASPACK_SAMPLES is not set")
	}
	files, err := filepath.Glob(filepath.Join(dir, pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no sample matches %s: %v", pattern, err)
	}
	return files
}

func readFile(t testing.TB, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decodeFile(t *testing.T, file string) Art {
	t.Helper()
	return decode(t, file, readFile(t, file))
}

func TestAsepriteSamples(t *testing.T) {
	for _, file := range samples(t, "aseprite/*.aseprite") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			for i, frame := range decodeFile(t, file).Frames {
				if strings.Contains(file, "blend_saturation") {
					continue // their pictures show a fault that the editor lost in 1.3.13
				}
				pictures, _ := filepath.Glob(fmt.Sprintf("%s_%02d.png", Stem(file), i+1))
				if first, _ := filepath.Glob(Stem(file) + ".png"); i == 0 {
					pictures = append(pictures, first...)
				}
				for _, picture := range pictures {
					wantVisible(t, frame.Image, decodeFile(t, picture).Frames[0].Image)
				}
			}
		})
	}
}

// Photoshop's own merged picture is the reference for composing layers.
func TestPSDSamples(t *testing.T) {
	for _, file := range samples(t, "psd/*.ps[db]") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			if strings.Contains(file, "_lab") {
				wantRefusal(t, file, readFile(t, file), "Lab colour")
				return
			}
			merged := decodeFile(t, file).Frames[0].Image
			stack := image.NewNRGBA(merged.Rect)
			for _, item := range must(new(Decoder).Open(file, readFile(t, file), Split{Layers: true})) {
				art, err := item.Render()
				if err != nil {
					t.Fatal(err)
				}
				place(stack, image.Point{}, pixel.Straight(art.Frames[0].Picture()), true)
			}
			pixel.Premultiply(merged)
			pixel.Premultiply(stack)
			if off := meanDifference(stack, merged); off > 0.5 {
				t.Errorf("its layers differ from its merged picture by %.2f levels", off)
			}
		})
	}
}

func TestGIFSamples(t *testing.T) {
	section := regexp.MustCompile(`pixels = (\S+)(?:\s+delay = (\d+))?`)
	for _, file := range samples(t, "gif/*.gif") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			art := decodeFile(t, file)
			want := section.FindAllStringSubmatch(string(readFile(t, Stem(file)+".conf")), -1)
			if len(art.Frames) != len(want) || art.Repeat != 0 {
				t.Fatalf("%d frames played %d times, want %d for ever", len(art.Frames), art.Repeat, len(want))
			}
			for i, frame := range art.Frames {
				pixels := readFile(t, filepath.Join(filepath.Dir(file), want[i][1]))
				wantVisible(t, frame.Image, &image.NRGBA{Pix: pixels, Stride: 8, Rect: image.Rect(0, 0, 2, 2)})
				if delay, _ := strconv.Atoi(want[i][2]); frame.Duration != time.Duration(delay)*10*time.Millisecond {
					t.Errorf("frame %d lasts %v, want %d hundredths", i, frame.Duration, delay)
				}
			}
		})
	}
}

func TestTGASamples(t *testing.T) {
	for _, file := range samples(t, "tga/*.tga") {
		name := filepath.Base(file)
		t.Run(name, func(t *testing.T) {
			picture, _, _ := strings.Cut(name, "_")
			switch {
			case strings.Contains(name, "bw8"):
				picture = "bw"
			case picture == name:
				picture = "color"
			case strings.Contains(name, "colormap"):
				picture += ".1"
			case strings.HasPrefix(name, "rgb"):
				picture += ".0"
			}
			want := decodeFile(t, filepath.Join(filepath.Dir(file), picture+".png"))
			wantVisible(t, decodeFile(t, file).Frames[0].Image, want.Frames[0].Image)
		})
	}
}

// The eight pictures differ only in the digit written on them.
func TestJPEGSamples(t *testing.T) {
	files := samples(t, "jpeg/*.jpg")
	first := decodeFile(t, files[0]).Frames[0].Image
	for _, file := range files {
		m := decodeFile(t, file).Frames[0].Image
		if m.Rect != image.Rect(0, 0, 1200, 1800) {
			t.Fatalf("%s is %v", file, m.Rect)
		}
		if off := meanDifference(m, first); off > 3 {
			t.Errorf("%s differs from the upright picture by %.1f levels", file, off)
		}
	}
}
