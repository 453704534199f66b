// Package debugimage draws pages with their sprites outlined and named, for
// people to look at.
package debugimage

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"path"
	"slices"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/pagefile"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
	"github.com/atlaspack/atlaspack/atlas/internal/stamp"
)

const (
	// Ext ends the name of each image.
	Ext = ".debug.png"
	// A small page is enlarged towards debugSide, so that lines hide less of its art.
	debugSide     = 2048
	mostDebugZoom = 4
	checkerSide   = 8
)

var (
	checkerColors = [2]color.RGBA{{43, 45, 52, 255}, {52, 55, 63, 255}}
	outlineColor  = image.NewUniform(color.RGBA{92, 200, 255, 255})
	sharedColor   = image.NewUniform(color.RGBA{255, 182, 72, 255})
	turnedColor   = image.NewUniform(color.RGBA{255, 111, 174, 255})
	labelBacking  = image.NewUniform(color.RGBA{A: 170})
)

// All returns an image of each page of an atlas, given the files of its
// pictures. Their names start with name and then variant. They are stamped as
// pages are, so that they are never read back as sprites.
func All(ctx context.Context, a *atlas.Atlas, contents [][]byte, name, variant string) ([]artifact.Artifact, error) {
	onPage := make([][]namedPart, len(a.Pages))
	for i := range a.Sprites {
		for _, part := range a.Sprites[i].Quads() {
			onPage[part.Page] = append(onPage[part.Page], namedPart{part, a.Sprites[i].Name})
		}
	}
	pictures, files := a.Pictures(), make([]artifact.Artifact, len(a.Pages))
	return files, parallel.For(ctx, len(pictures), func(_ *struct{}, n int) error {
		if pictures[n].Layer > 0 {
			return nil
		}
		page, err := pagefile.Decode(contents[n])
		if err != nil {
			return err
		}
		_, premultiplied := pagefile.Blocks(contents[n])
		if !a.Premultiplied && !premultiplied {
			pixel.Premultiply(page)
		}
		i, mark := pictures[n].Page, stamp.Stamp{Suffix: variant + Ext}
		if i > 0 {
			mark.Suffix = variant + "-" + strconv.Itoa(i) + Ext
		}
		// The picture is opaque, so it is the same premultiplied or not.
		png := pngwrite.Encode((*image.NRGBA)(outlined((*image.RGBA)(page), onPage[i])), pngwrite.Fast)
		files[i] = artifact.Artifact{Name: name + mark.Suffix, Role: artifact.DebugImage, Page: i, Parts: mark.OnPNG([][]byte{png})}
		return nil
	})
}

type namedPart struct {
	atlas.Part
	sprite string
}

// outlined returns a page on a checkerboard, with a line around each part.
func outlined(page *image.RGBA, parts []namedPart) *image.RGBA {
	zoom := min(max(debugSide/max(page.Rect.Dx(), page.Rect.Dy()), 1), mostDebugZoom)
	m := onCheckerboard(page, zoom)
	drawn := map[image.Rectangle]bool{}
	for _, part := range parts {
		r := image.Rectangle{part.Rect.Min.Mul(zoom), part.Rect.Max.Mul(zoom)}
		switch {
		case drawn[r]:
			drawFrame(m, r, sharedColor)
			continue
		case part.Orientation != 0:
			drawFrame(m, r, turnedColor)
		default:
			drawFrame(m, r, outlineColor)
		}
		drawn[r] = true
		drawLabel(m, r.Inset(1), part.sprite)
	}
	return m
}

func onCheckerboard(page *image.RGBA, zoom int) *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: page.Rect.Size().Mul(zoom)})
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			art, under := page.RGBAAt(x/zoom, y/zoom), checkerColors[(x/checkerSide+y/checkerSide)%2]
			over := func(top, bottom uint8) uint8 { return top + uint8(int(bottom)*int(255-art.A)/255) }
			m.SetRGBA(x, y, color.RGBA{over(art.R, under.R), over(art.G, under.G), over(art.B, under.B), 255})
		}
	}
	return m
}

// drawFrame draws a line along the inside of r.
func drawFrame(m *image.RGBA, r image.Rectangle, line image.Image) {
	for _, side := range []image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y),
		image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y),
	} {
		draw.Draw(m, side, line, image.Point{}, draw.Src)
	}
}

// drawLabel writes a name, or else its last part, in the corner of r if that
// leaves most of the art in sight.
func drawLabel(m *image.RGBA, r image.Rectangle, name string) {
	face := basicfont.Face7x13
	texts := []string{name, path.Base(name)}
	widthOf := func(text string) int { return font.MeasureString(face, text).Ceil() + 2 }
	i := slices.IndexFunc(texts, func(text string) bool { return widthOf(text) <= r.Dx() })
	if i < 0 || r.Dy() < 3*face.Height {
		return
	}
	draw.Draw(m, image.Rect(0, 0, widthOf(texts[i]), face.Height).Add(r.Min), labelBacking, image.Point{}, draw.Over)
	pen := font.Drawer{Dst: m, Src: image.White, Face: face, Dot: fixed.P(r.Min.X+1, r.Min.Y+face.Ascent)}
	pen.DrawString(texts[i])
}
