package interop

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

func samples(t *testing.T) fs.FS {
	dir := os.Getenv("ATLASPACK_SAMPLES")
	if dir == "" {
		t.Skip("ATLASPACK_SAMPLES is not set")
	}
	return os.DirFS(filepath.Join(dir, "atlases"))
}

func pixelsOf(a *atlas.Atlas, name string) *image.NRGBA { return must(a.Extract(must(a.Sprite(name)))) }

// difference returns the mean distance of two pictures' premultiplied channels, out of 255.
func difference(a, b *image.NRGBA) float64 {
	sum := 0
	for i := range a.Pix {
		x, y := int(a.Pix[i|3]), int(b.Pix[i|3])
		if i&3 != 3 {
			x, y = x*int(a.Pix[i])/255, y*int(b.Pix[i])/255
		}
		sum += max(x-y, y-x)
	}
	return float64(sum) / float64(len(a.Pix))
}

func TestSamplesLoadWithoutFaults(t *testing.T) {
	folder := samples(t)
	for file, want := range map[string][3]int{
		"aseprite/16x16Deliveryman.json":               {1, 6, 2},
		"cocos/gameobjects.plist":                      {1, 25, 0},
		"libgdx-new/SingleTrimmedPageAtlasMap.atlas":   {1, 12, 1},
		"libgdx-old/MultipleTrimmedPageAtlasMap.atlas": {3, 12, 1},
		"pixi/building1.json":                          {1, 5, 1},
		"pixi/building1@2x.json":                       {1, 5, 1},
		"pixi/multi-pack-0.json":                       {2, 5, 1},
		"pixi/multi-pack-1.json":                       {2, 5, 1},
		"starling/atlas.xml":                           {1, 23, 0},
	} {
		a, report := must(Load(folder, file)), must(Inspect(folder, file))
		wantEqual(t, [3]int{len(a.Pages), len(a.Sprites), len(a.Animations)}, want)
		if len(report.Outside)+len(report.Overlaps)+len(report.Notes) > 0 {
			t.Errorf("%s: %+v", file, report)
		}
	}
}

// Each pair holds the same art, trimmed and turned differently.
func TestSamplesAgreeWithEachOther(t *testing.T) {
	folder := samples(t)
	for first, second := range map[string]string{
		"libgdx-new/SingleTrimmedPageAtlasMap.atlas": "libgdx-old/MultipleTrimmedPageAtlasMap.atlas",
		"pixi/building1@2x.json":                     "pixi/multi-pack-0.json",
	} {
		a, b := must(Load(folder, first)), must(Load(folder, second))
		for _, s := range a.Sprites {
			if d := difference(pixelsOf(a, s.Name), pixelsOf(b, s.Name)); d > 0.1 {
				t.Errorf("%s differs by %.2f between %s and %s", s.Name, d, first, second)
			}
		}
	}
}

func TestAsepriteSampleAgreesWithItsSource(t *testing.T) {
	folder := samples(t)
	a := must(Load(folder, "aseprite/16x16Deliveryman.json"))
	art := must(new(source.Decoder).Decode("a.aseprite", must(fs.ReadFile(folder, "aseprite/16x16Deliveryman.aseprite"))))
	for _, tag := range art.Tags {
		for i, frame := range must(a.Animation(tag.Name)).Frames {
			want := art.Frames[tag.From+i]
			wantEqual(t, []any{difference(pixelsOf(a, frame.Sprite), want.Image), frame.Duration}, []any{0.0, want.Duration})
		}
	}
}

func TestSamplesAreTurnedAndPlacedRightly(t *testing.T) {
	folder := samples(t)
	// A turned frame of the flight is nearer to the upright one before it than its half turn is.
	bird := must(Load(folder, "starling/atlas.xml"))
	right := difference(pixelsOf(bird, "flight_01"), pixelsOf(bird, "flight_02"))
	must(bird.Sprite("flight_02")).Rotation = atlas.CounterClockwise
	if wrong := difference(pixelsOf(bird, "flight_01"), pixelsOf(bird, "flight_02")); right >= wrong {
		t.Errorf("clockwise differs by %.1f, and counter-clockwise by %.1f", right, wrong)
	}
	// Format 2 repeats the offset as sourceColorRect, which the importer does not read.
	coins := must(Load(folder, "cocos/gameobjects.plist"))
	text := string(must(fs.ReadFile(folder, "cocos/gameobjects.plist")))
	for i, match := range regexp.MustCompile(`sourceColorRect</key>\s*<string>(.*)<`).FindAllStringSubmatch(text, -1) {
		kept := coins.Sprites[i].Kept()
		wantEqual(t, fmt.Sprintf("{{%d,%d},{%d,%d}}", kept.Min.X, kept.Min.Y, kept.Dx(), kept.Dy()), match[1])
	}
}
