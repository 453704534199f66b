package main

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"github.com/atlaspack/atlaspack/atlas/build"
)

const (
	mural     = "mural"  // names a sprite and its bundle
	muralSide = 4096 - 2 // with its gutters it fills a page
)

// sampleBundles builds the sample project and one large bundle more. It holds
// the files in memory, so that an interrupted demo leaves nothing behind.
var sampleBundles = sync.OnceValues(func() (fs.FS, error) {
	files := fstest.MapFS{}
	return files, withSamples(func(dir string) error {
		if err := save(filepath.Join(dir, "sprites", mural+".bmp"), paintMural); err != nil {
			return err
		}
		job, err := build.LoadProject(dir)
		if err != nil {
			return err
		}
		job.Output, job.NoCache = filepath.Join(dir, "built"), new(true)
		job.Bundles[mural] = build.Bundle{Sprites: []string{mural, "ui/**"}}
		if _, err := build.Run(context.Background(), job); err != nil {
			return err
		}
		built := os.DirFS(job.Output)
		return fs.WalkDir(built, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name] = &fstest.MapFile{}
				files[name].Data, err = fs.ReadFile(built, name)
			}
			return err
		})
	})
})

// paintMural writes a wallpaper of the sample sprites as a BMP, which is quick.
func paintMural(w io.Writer) error {
	const cell = 128
	a, err := sampleFigures()
	if err != nil {
		return err
	}
	var figures []*image.NRGBA
	for i := range a.Sprites {
		figure, err := a.Extract(&a.Sprites[i])
		if err != nil {
			return err
		}
		if figure.Rect.In(image.Rect(0, 0, cell, cell)) {
			figures = append(figures, figure)
		}
	}
	m, random := image.NewRGBA(image.Rect(0, 0, muralSide, muralSide)), rand.New(rand.NewPCG(1, 1))
	for y := 0; y < muralSide; y += cell {
		for x := 0; x < muralSide; x += cell {
			square, figure := image.Rect(x, y, x+cell, y+cell), figures[random.IntN(len(figures))]
			paper := color.RGBA{uint8(90 + x/32), uint8(90 + y/40), uint8(200 + (x+y)/cell%2*20), 255}
			draw.Draw(m, square, image.NewUniform(paper), image.Point{}, draw.Src)
			draw.Draw(m, square, figure, figure.Rect.Max.Sub(square.Size()).Div(2), draw.Over)
		}
	}
	return bmp.Encode(w, m)
}
