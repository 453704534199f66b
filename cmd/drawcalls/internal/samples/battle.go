package samples

import (
	"context"
	"image"
	"image/color"
	"io/fs"
	"math"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas/pack"
)

// battle packs the samples that the battle needs, each with a normal map.
func battle() (fs.FS, error) {
	samples, err := load(packed(oneAtlas("sky/**", "props/**", "items/**", "particles/**")))
	if err != nil {
		return nil, err
	}
	images := make([]pack.Image, len(samples.Sprites))
	for i := range samples.Sprites {
		s := &samples.Sprites[i]
		m, err := samples.Extract(s)
		if err != nil {
			return nil, err
		}
		images[i] = pack.Image{Name: s.Name, Image: m, Borders: s.Borders, ContentPadding: s.ContentPadding, Companions: []image.Image{bulge(m)}}
	}
	options := pack.DefaultOptions()
	options.Companions = []string{"_n"}
	files, err := pack.Files(context.Background(), images, samples.Animations, options, pack.Naming{Name: "samples"})
	folder := fstest.MapFS{}
	for _, file := range files {
		folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return folder, err
}

// bulge returns a normal map that rounds a picture off towards its outline.
func bulge(m *image.NRGBA) *image.NRGBA {
	const reach = 12
	normals := image.NewNRGBA(m.Rect)
	alpha := func(x, y int) float64 { return float64(m.NRGBAAt(x, y).A) / 255 }
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			var right, up float64
			for d := 1; d <= reach; d++ {
				right += (alpha(x-d, y) - alpha(x+d, y)) / reach
				up += (alpha(x, y+d) - alpha(x, y-d)) / reach
			}
			const out = 0.6
			scale := 127 / math.Sqrt(right*right+up*up+out*out)
			normals.SetNRGBA(x, y, color.NRGBA{uint8(128 + right*scale), uint8(128 + up*scale), uint8(128 + out*scale), 255})
		}
	}
	return normals
}
