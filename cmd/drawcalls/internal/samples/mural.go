package samples

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"

	"golang.org/x/image/bmp"

	"github.com/atlaspack/atlaspack/atlas/build"
)

const (
	mural     = "mural"  // names a sprite and its bundle
	muralSide = 4096 - 2 // with its gutters it fills a page
)

// bundles is the sample project with one large bundle more.
func bundles(project, folder string) (job build.Job, err error) {
	var picture bytes.Buffer
	if err := paintMural(&picture); err != nil {
		return job, err
	}
	if err := os.WriteFile(filepath.Join(project, "sprites", mural+".bmp"), picture.Bytes(), 0o666); err != nil {
		return job, err
	}
	if job, err = build.LoadProject(project); err != nil {
		return job, err
	}
	job.Output, job.Bundles[mural] = folder, build.Bundle{Sprites: []string{mural, "ui/**"}}
	return job, nil
}

// paintMural writes a wallpaper of the sample sprites as a BMP, which is quick.
func paintMural(w io.Writer) error {
	const cell = 128
	a, err := load(figures)
	if err != nil {
		return err
	}
	var small []*image.NRGBA
	for i := range a.Sprites {
		figure, err := a.Extract(&a.Sprites[i])
		if err != nil {
			return err
		}
		if figure.Rect.In(image.Rect(0, 0, cell, cell)) {
			small = append(small, figure)
		}
	}
	m, random := image.NewRGBA(image.Rect(0, 0, muralSide, muralSide)), rand.New(rand.NewPCG(1, 1))
	for y := 0; y < muralSide; y += cell {
		for x := 0; x < muralSide; x += cell {
			square, figure := image.Rect(x, y, x+cell, y+cell), small[random.IntN(len(small))]
			paper := color.RGBA{uint8(90 + x/32), uint8(90 + y/40), uint8(200 + (x+y)/cell%2*20), 255}
			draw.Draw(m, square, image.NewUniform(paper), image.Point{}, draw.Src)
			draw.Draw(m, square, figure, figure.Rect.Max.Sub(square.Size()).Div(2), draw.Over)
		}
	}
	return bmp.Encode(w, m)
}
