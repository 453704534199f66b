package ebitenatlas

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/atlaspack/atlaspack/atlas"
)

// Draw draws the sprite as dst.DrawImage would draw its source image, but with
// its pivot at the origin. Options may be nil. If [Sprite.Err] is not nil, it
// draws nothing.
func (s *Sprite) Draw(dst *ebiten.Image, options *ebiten.DrawImageOptions) {
	if s.drawable() {
		s.draw(dst, s.patches, s.width, s.height, options)
	}
}

// DrawNineSlice is [Sprite.Draw] with the sprite stretched to a size, and its
// corners kept as they are. Borders that do not fit shrink in proportion, and
// a sprite that has none stretches whole.
func (s *Sprite) DrawNineSlice(dst *ebiten.Image, width, height float64, options *ebiten.DrawImageOptions) {
	if s.drawable() {
		sheet := s.sheet
		sheet.patches = sheet.atlas.AppendNineSlice(sheet.patches[:0], s.source, float32(width), float32(height))
		s.draw(dst, sheet.patches, float32(width), float32(height), options)
	}
}

// DrawShader is [Sprite.Draw] through a Kage shader whose unit is pixels. Image 0
// is the sprite's page. Images 1 to 3 are its companion maps with the given
// suffixes, such as "_n", in place of those in the options; one that the atlas
// lacks reads as zero. The shader runs only where the page holds the sprite, and
// other sprites lie beyond that.
func (s *Sprite) DrawShader(dst *ebiten.Image, shader *ebiten.Shader, options *ebiten.DrawRectShaderOptions, companions ...string) {
	if !s.drawable() {
		return
	}
	if options == nil {
		options = &ebiten.DrawRectShaderOptions{}
	}
	sheet, at := s.sheet, s.place(&options.GeoM, s.width, s.height)
	triangles := ebiten.DrawTrianglesShaderOptions{Blend: options.Blend, Uniforms: options.Uniforms, Images: options.Images}
	for patches := s.patches; len(patches) > 0; {
		pictures := sheet.pages[patches[0].Page]
		patches = sheet.triangulate(patches, &at, &options.ColorScale)
		triangles.Images[0] = pictures[0]
		for i, suffix := range companions[:min(len(companions), len(triangles.Images)-1)] {
			triangles.Images[1+i] = nil
			if layer := 1 + slices.Index(sheet.atlas.Companions, suffix); layer > 0 {
				triangles.Images[1+i] = pictures[layer]
			}
		}
		dst.DrawTrianglesShader32(sheet.vertices, sheet.indices, shader, &triangles)
	}
}

func (s *Sprite) drawable() bool { return s.gone == nil && s.sheet.atlas != nil }

func (s *Sprite) draw(dst *ebiten.Image, patches []atlas.Patch, width, height float32, options *ebiten.DrawImageOptions) {
	if options == nil {
		options = &ebiten.DrawImageOptions{}
	}
	sheet, at := s.sheet, s.place(&options.GeoM, width, height)
	triangles := ebiten.DrawTrianglesOptions{
		Blend: options.Blend, Filter: options.Filter, ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
		DisableMipmaps: options.DisableMipmaps || options.Filter != ebiten.FilterLinear || sheet.atlas.MipLevels == 0,
	}
	triangles.ColorM, triangles.CompositeMode = options.ColorM, options.CompositeMode //nolint:staticcheck // deprecated, but DrawImage obeys them
	for len(patches) > 0 {
		page := sheet.pages[patches[0].Page][0]
		patches = sheet.triangulate(patches, &at, &options.ColorScale)
		if !triangles.DisableMipmaps {
			sheet.vertices, sheet.indices = appendMipLimit(sheet.vertices, sheet.indices, sheet.atlas.MipLevels)
		}
		dst.DrawTriangles32(sheet.vertices, sheet.indices, page, &triangles)
	}
}

// triangulate fills s.vertices and s.indices with the patches up to the first
// that lies on another page, and returns the rest.
func (s *Sheet) triangulate(patches []atlas.Patch, at *placement, scale *ebiten.ColorScale) (rest []atlas.Patch) {
	vertex := ebiten.Vertex{ColorR: scale.R(), ColorG: scale.G(), ColorB: scale.B(), ColorA: scale.A()}
	vertices, indices := s.vertices[:0], s.indices[:0]
	for rest = patches; len(rest) > 0 && rest[0].Page == patches[0].Page; rest = rest[1:] {
		p, n := &rest[0], uint32(len(vertices))
		vertices, indices = append(vertices, vertex, vertex, vertex, vertex), append(indices, n, n+1, n+2, n+1, n+2, n+3)
		corners := (*[4]ebiten.Vertex)(vertices[n:])
		at.set(&corners[0], p.Left, p.Top, p.Texels[0])
		at.set(&corners[1], p.Right, p.Top, p.Texels[1])
		at.set(&corners[2], p.Left, p.Bottom, p.Texels[2])
		at.set(&corners[3], p.Right, p.Bottom, p.Texels[3])
	}
	s.vertices, s.indices = vertices, indices
	return rest
}

// appendMipLimit keeps Ebitengine from mip levels at which sprites would blend
// with their neighbours. It takes the level of the least shrunken edge that it
// is given, so this adds a triangle with no area whose edges ask for the last good one.
func appendMipLimit(vertices []ebiten.Vertex, indices []uint32, level int) ([]ebiten.Vertex, []uint32) {
	n, texels := uint32(len(vertices)), float32(int(3)<<level)
	vertices = append(vertices, ebiten.Vertex{}, ebiten.Vertex{DstX: 2, SrcX: texels}, ebiten.Vertex{DstX: 4, SrcX: 2 * texels})
	return vertices, append(indices, n, n+1, n+2)
}

// A placement takes a point x, y of a canvas to origin + x·across + y·down + x·y·twist.
// Only snapping the corners gives it a twist.
type placement struct{ origin, across, down, twist [2]float32 }

// place puts the corners of the canvas just where DrawImage would.
func (s *Sprite) place(m *ebiten.GeoM, width, height float32) (at placement) {
	pivotX, pivotY := s.Pivot()
	perWidth, perHeight := 1/width, 1/height
	for axis := range 2 {
		across, down := m.Element(axis, 0)*float64(width), m.Element(axis, 1)*float64(height)
		origin := m.Element(axis, 2) - pivotX*across - pivotY*down
		topLeft, topRight, bottomLeft, bottomRight := snap(origin), snap(origin+across), snap(origin+down), snap(origin+across+down)
		at.origin[axis], at.across[axis], at.down[axis] = topLeft, (topRight-topLeft)*perWidth, (bottomLeft-topLeft)*perHeight
		at.twist[axis] = (bottomRight - bottomLeft - (topRight - topLeft)) * perWidth * perHeight
	}
	return at
}

func (at *placement) set(v *ebiten.Vertex, x, y float32, texel [2]float32) {
	v.DstX = at.origin[0] + x*at.across[0] + y*(at.down[0]+x*at.twist[0])
	v.DstY = at.origin[1] + x*at.across[1] + y*(at.down[1]+x*at.twist[1])
	v.SrcX, v.SrcY = texel[0], texel[1]
}

// snapped has, for each sixteenth of a pixel, the sixteenth that DrawImage moves a corner to.
var snapped = [16]int8{0, 0, 0, 5, 5, 5, 5, 5, 11, 11, 11, 11, 11, 16, 16, 16}

// snap keeps a corner off the middle of a pixel, where a nearest filter would
// waver between two texels.
func snap(x float64) float32 {
	sixteenths := int64(math.Floor(16 * x))
	return float32(sixteenths&^15+int64(snapped[sixteenths&15])) / 16
}
