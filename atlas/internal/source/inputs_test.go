package source

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
)

// This file makes up art of each kind, for BenchmarkCommand.

// An input is one kind of file.
type input struct {
	name, file string
	// usual is how many such files a game has, and largest the highest size to try.
	usual, largest int
	// write returns a file with size times the usual content. Another seed
	// repaints it, and keeps its outlines.
	write func(seed, size int) []byte
	flags string
}

var inputs = []input{
	{"png", "a.png", 1000, 100, func(seed, size int) []byte { return writePNG(sketch(blob(seed, grown(64, size)))) }, ""},
	{"jpeg", "a.jpg", 20, 100, func(seed, size int) []byte { return writeJPEG(sketch(blob(seed, grown(512, size))), nil) }, ""},
	{"tiff", "a.tif", 20, 100, func(seed, size int) []byte { return encodeTIFF(sketch(blob(seed, grown(512, size)))) }, ""},
	{"krita", "a.kra", 20, 100, func(seed, size int) []byte {
		return writeArchive("mergedimage.png", writePNG(sketch(blob(seed, grown(512, size)))))
	}, ""},
	{"psd", "a.psd", 20, 100, func(seed, size int) []byte {
		return photoshop{merged: sketch(blob(seed, grown(512, size))), storage: psdRuns}.write()
	}, ""},
	{"psd-layers", "a.psd", 10, 20, interfacePSD, "--layers"},
	{"svg", "a.svg", 200, 100, clipArt, ""},
	{"gif", "a.gif", 50, 100, func(seed, size int) []byte { return writeGIF(image.Pt(256, 256), 0, effect(seed, size)...) }, ""},
	{"apng", "a.png", 50, 100, func(seed, size int) []byte { return writeAPNG(image.Pt(256, 256), 0, "", effect(seed, size)...) }, ""},
	{"aseprite", "a.ase", 50, 100, character, ""},
	{"aseprite-layers", "a.ase", 50, 100, character, "--layers"},
	{"aseprite-slices", "a.ase", 10, 100, slicedSheet, "--slices"},
	{"grid", "a.png", 10, 50, func(seed, size int) []byte { return writePNG(sketch(blob(seed, grown(512, size)/16*16))) }, "--grid 16"},
}

// grown returns the side of a square with size times the area.
func grown(side, size int) int { return int(float64(side) * math.Sqrt(float64(size))) }

// blob returns the rows of a disc with streaks of three inks.
func blob(seed, side int) string {
	r := rand.New(rand.NewPCG(uint64(seed), 1))
	var rows []byte
	ink := byte('r')
	for y := range side {
		for x := range side {
			if r.IntN(12) == 0 {
				ink = "rgb"[r.IntN(3)]
			}
			rows = append(rows, ink)
			if dx, dy := 2*x-side+1, 2*y-side+1; dx*dx+dy*dy > side*side {
				rows[len(rows)-1] = '.'
			}
		}
		rows = append(rows, ' ')
	}
	return string(rows)
}

// cellAt returns the corner of cell i, on a square canvas of such cells.
func cellAt(i, cell, canvas int) image.Point {
	return image.Pt(i%(canvas/cell), i/(canvas/cell)).Mul(cell)
}

// interfacePSD has 30 small layers, side by side on 1024×1024.
func interfacePSD(seed, size int) []byte {
	side := grown(1024, size)
	file := photoshop{merged: image.NewNRGBA(image.Rect(0, 0, side, side)), storage: psdRuns}
	for i := range 30 * size {
		file.layers = append(file.layers, psdLayer{name: fmt.Sprint("icon", i), rows: blob(seed<<16+i, 96), at: cellAt(i, 170, side)})
	}
	return file.write()
}

// clipArt has 50 curves with gradients and strokes, on 128×128.
func clipArt(seed, size int) []byte {
	r, side := rand.New(rand.NewPCG(1, 2)), grown(128, size)
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%[1]d">`, side)
	for i := range 50 * size {
		fmt.Fprintf(&out, `<linearGradient id="g%d"><stop stop-color="#%06x"/><stop offset="1" stop-color="gold"/></linearGradient>`, i, seed*97+i)
		fmt.Fprintf(&out, `<path fill="url(#g%d)" stroke="black" d="M%d %dc%d -20 30 %d 20 20s-30 9 -20 -20z"/>`,
			i, r.IntN(side-20), r.IntN(side-20), r.IntN(30), r.IntN(30))
	}
	return []byte(out.String() + "</svg>")
}

// effect has 16 frames of a disc that moves over 256×256.
func effect(seed, size int) (steps []step) {
	for i := range 16 * size {
		steps = append(steps, step{at: image.Pt(i%160, i*7%160), rows: blob(seed<<16+i, 96), disposal: clearPatch})
	}
	return steps
}

// character has 24 frames of 128×128 in 4 layers, with a tag for every 8 and a hitbox.
func character(seed, size int) []byte {
	file := sprite{128, 128, 32, withOpacity, 0, make([][][]byte, 24*size)}
	var tags []Tag
	for layer := range 4 {
		file.frames[0] = append(file.frames[0], namedLayer(fmt.Sprint("part", layer), shown, 0, 0, 0, 255))
	}
	for i := range file.frames {
		for layer := range 4 {
			file.frames[i] = append(file.frames[i], placing{layer: layer, x: 40 + i%8, y: 20 + 16*layer}.draw(blob(seed<<16+4*i+layer, 24)))
		}
		if i%8 == 0 {
			tags = append(tags, Tag{Name: fmt.Sprint("move", i), From: i, To: i + 7})
		}
	}
	file.frames[0] = append(file.frames[0], tagsChunk(tags...), sliceChunk("hit", 0, []int32{0, 40, 20, 24, 72}))
	return file.write()
}

// slicedSheet has 100 slices on 512×512.
func slicedSheet(seed, size int) []byte {
	side := grown(512, size)
	chunks := [][]byte{plainLayer(shown, 0), placing{}.draw(blob(seed, side))}
	for i := range 100 * size {
		at := cellAt(i, 48, side)
		chunks = append(chunks, sliceChunk(fmt.Sprint("icon", i), 0, []int32{0, int32(at.X), int32(at.Y), 48, 48}))
	}
	return oneFrame(side, side, 0, chunks...)
}
