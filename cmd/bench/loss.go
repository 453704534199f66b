package main

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
)

// decibels returns the peak signal-to-noise ratio of unpacked sprites against
// their art: on colour multiplied by alpha, over the art's visible pixels.
func decibels(art, unpacked string) (float64, error) {
	var squares, visible int64
	err := fs.WalkDir(os.DirFS(art), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		want, err := readPNG(filepath.Join(art, name))
		if err != nil {
			return err
		}
		got, err := readPNG(filepath.Join(unpacked, name))
		if err != nil {
			return err
		}
		if got.Bounds() != want.Bounds() {
			return fmt.Errorf("%s was unpacked at another size", name)
		}
		for y := range want.Bounds().Dy() {
			for x := range want.Bounds().Dx() {
				a, b := onScreen(want.At(x, y)), onScreen(got.At(x, y))
				for c := range a {
					squares += (a[c] - b[c]) * (a[c] - b[c])
				}
				visible += min(a[3], 1)
			}
		}
		return nil
	})
	return 10 * math.Log10(255*255*4*float64(visible)/float64(squares)), err
}

func onScreen(c color.Color) [4]int64 {
	var straight color.NRGBA
	if deep, ok := c.(color.NRGBA64); ok {
		straight = color.NRGBA{uint8(deep.R >> 8), uint8(deep.G >> 8), uint8(deep.B >> 8), uint8(deep.A >> 8)}
	} else {
		straight = color.NRGBAModel.Convert(c).(color.NRGBA)
	}
	times := func(v uint8) int64 { return (int64(v)*int64(straight.A) + 127) / 255 }
	return [4]int64{times(straight.R), times(straight.G), times(straight.B), int64(straight.A)}
}

func readPNG(name string) (image.Image, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	m, err := png.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}
