// Command gensamples draws the sample sprites, from distance fields, into the
// folder that it is given:
//
//	go run ./cmd/drawcalls/internal/gensamples testdata/sprites
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"math"
	"os"
	"path/filepath"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gensamples FOLDER")
	}
	if err := drawAll().write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// A folder holds pictures by name, without the extension.
type folder map[string]*image.NRGBA

func drawAll() folder {
	f := folder{}
	f.creatures()
	f.items()
	f.tiles()
	f.props()
	f.sky()
	f.particles()
	f.ui()
	return f
}

func (f folder) add(name string, width, height int, paint func(*canvas)) {
	c := newCanvas(width, height)
	paint(c)
	f[name] = c.image()
}

// animate adds name_1, name_2, ..., over which the phase makes one full turn.
func (f folder) animate(name string, frames, width, height int, paint func(c *canvas, phase float64)) {
	for i := range frames {
		f.add(fmt.Sprintf("%s_%d", name, i+1), width, height, func(c *canvas) {
			paint(c, 2*math.Pi*float64(i)/float64(frames))
		})
	}
}

// nineSlice adds name.9, whose guides keep a border of the given width from stretching.
func (f folder) nineSlice(name string, width, height, border int, paint func(*canvas)) {
	c := newCanvas(width, height)
	paint(c)
	m := image.NewNRGBA(image.Rect(0, 0, width+2, height+2))
	draw.Draw(m, m.Rect.Inset(1), c.image(), image.Point{}, draw.Src)
	guide := image.NewUniform(color.Black)
	draw.Draw(m, image.Rect(1+border, 0, 1+width-border, 1), guide, image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 1+border, 1, 1+height-border), guide, image.Point{}, draw.Src)
	f[name+".9"] = m
}

func (f folder) write(dir string) error {
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for name, m := range f {
		var data bytes.Buffer
		if err := encoder.Encode(&data, m); err != nil {
			return err
		}
		file := filepath.Join(dir, filepath.FromSlash(name)+".png")
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, data.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}
