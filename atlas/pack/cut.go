package pack

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// A Piece is an image that is scaled, trimmed and given its gutter. Its
// exported data may be stored, and used again with the same options.
type Piece struct {
	// Sprite is complete but for its place: Rect lies at the origin.
	Sprite atlas.Sprite
	// Digest identifies the pixels, with the gutter and companions.
	Digest [16]byte
	// KeepColor is that of the image: a lossy texture must treat it as data.
	KeepColor bool
	// Companions are the suffixes of the maps that the image has.
	Companions []string
	// Solid says that clear pixels are kept: the image is not to be trimmed.
	Solid bool
	// Faint is what nearly clear pixels cost it.
	Faint Faint
	// SheetCell is that of the image.
	SheetCell SheetCell
	// Recut cuts a stored piece again when its pixels are needed. Calls may
	// be many and concurrent.
	Recut func() (Piece, error)

	// cells are the sprite and then each companion, with their gutters, in the
	// canvas's coordinates. A missing companion is nil.
	cells []*image.NRGBA
	// patchOf, if it is not nil, has the pixels instead: this is a rectangle of it.
	patchOf *Piece
}

// A Cutter makes pieces on one goroutine. Its zero value is ready.
type Cutter struct{ bleeder pixel.Bleeder }

// Cut prepares m for [Arrange], and keeps no hold on its pixels. The options
// must be valid.
func (c *Cutter) Cut(m Image, o Options) (Piece, error) {
	if err := m.check(&o); err != nil {
		return Piece{}, err
	}
	if m.ContentPadding != nil && m.Borders == nil {
		m.Borders = &atlas.Borders{}
	}
	source := m.Image.Bounds().Size()
	size := scaledSize(source, o.Scale)
	if err := limit.CheckImage(size.X, size.Y); err != nil {
		return Piece{}, err
	}
	if err := m.checkEnlarged(size, &o); err != nil {
		return Piece{}, err
	}
	canvas, err := resize(m.Image, size, o.Nearest, m.KeepColor)
	if err != nil {
		return Piece{}, err
	}
	kept := m.trim(canvas, &o)
	if err := checkFit(kept.Size(), m.Borders == nil, &o); err != nil && !o.Mesh {
		return Piece{}, err
	}

	cell := image.NewNRGBA(o.cell(kept))
	art, inside := canvas.Window(kept), cell.Rect.Intersect(canvas.Bounds())
	pixel.Blit(cell, kept.Min, art, pixel.NoTurn)
	if !m.KeepColor {
		c.bleeder.Bleed(pixel.Sub(cell, inside), o.bleedDepth())
	}
	if o.Premultiply {
		pixel.Premultiply(cell)
	}
	pixel.Extend(cell, inside)

	cells := make([]*image.NRGBA, 1+len(o.Companions))
	cells[0] = cell
	var suffixes []string
	for i, companion := range m.Companions {
		if companion != nil {
			scaled, err := resize(companion, size, o.Nearest, true)
			if err != nil {
				return Piece{}, fmt.Errorf("its %s map: %w", o.Companions[i], err)
			}
			cells[1+i] = image.NewNRGBA(cell.Rect)
			pixel.Blit(cells[1+i], scaled.Part.Rect.Min, scaled.Part, pixel.NoTurn)
			pixel.Extend(cells[1+i], inside)
			suffixes = append(suffixes, o.Companions[i])
		}
	}
	sprite := atlas.Sprite{
		Name: m.Name, ID: m.ID, Rect: kept.Sub(kept.Min), Offset: kept.Min, Size: size,
		Pivot: m.Pivot, Borders: scaledBorders(m.Borders, source, size), Boxes: m.Boxes,
		ContentPadding: scaledInsets(m.ContentPadding, source, size),
	}
	if o.Scale != 1 {
		sprite.Unscaled = source
	}
	var faint Faint
	if !m.solid() {
		faint = findFaint(art)
	}
	return Piece{
		Sprite: sprite, Faint: faint, Digest: digest(kept.Size(), cells), Companions: suffixes,
		KeepColor: m.KeepColor, Solid: m.solid(), SheetCell: m.SheetCell, cells: cells,
	}, nil
}

func (m *Image) check(o *Options) error {
	switch {
	case m.Image == nil || m.Image.Bounds().Empty():
		return errors.New("it has no pixels")
	case len(m.Companions) > len(o.Companions):
		return fmt.Errorf("it has %d companion maps, and the options name %d", len(m.Companions), len(o.Companions))
	case m.KeepColor && o.Premultiply:
		return errors.New("premultiply would erase the colour that keep-color keeps; pack it into an atlas without premultiply")
	}
	size := m.Image.Bounds().Size()
	for i, companion := range m.Companions {
		if companion != nil && companion.Bounds().Size() != size {
			other := companion.Bounds().Size()
			return fmt.Errorf("it is %d×%d and its %s map is %d×%d; give them one size", size.X, size.Y, o.Companions[i], other.X, other.Y)
		}
	}
	if m.Borders != nil {
		return m.Borders.Check(size)
	}
	return nil
}

func (m *Image) solid() bool { return m.NoTrim || m.KeepColor || m.Borders != nil }

// trim returns the part of canvas to keep. It is never empty, and follows the
// canvas's own mip texels, so that each level blurs as the image alone would.
func (m *Image) trim(canvas pixel.Sparse, o *Options) image.Rectangle {
	if m.solid() || o.Columns != 0 {
		return canvas.Bounds()
	}
	r := pixel.Visible(canvas.Part, m.TrimThreshold)
	if r.Empty() {
		r = image.Rect(0, 0, 1, 1)
	}
	texel := o.texel()
	r.Min = r.Min.Div(texel).Mul(texel)
	r.Max = image.Pt(roundUp(r.Max.X, texel), roundUp(r.Max.Y, texel))
	return r.Intersect(canvas.Bounds())
}

// checkEnlarged refuses art that is sure to outgrow a page, before enlarging it
// takes the memory. At twice the size or more, no visible pixel fades away.
func (m *Image) checkEnlarged(size image.Point, o *Options) error {
	if o.Mesh || o.Scale < 2 || m.TrimThreshold > 0 || fits(size, o.largestPage()) {
		return nil
	}
	exact := *o
	exact.MipLevels = 0
	kept := m.trim(canvasOf(m.Image), &exact).Size()
	if checkFit(scaledSize(kept.Sub(image.Pt(1, 1)), o.Scale), m.Borders == nil, o) == nil {
		return nil
	}
	return checkFit(scaledSize(kept, o.Scale), m.Borders == nil, o)
}

func checkFit(size image.Point, mayTurn bool, o *Options) error {
	page := o.largestPage()
	if fits(size, page) || mayTurn && o.Rotate != atlas.Upright && fits(transpose(size), page) {
		return nil
	}
	return fmt.Errorf("it needs %d×%d, more than a page of %d×%d; raise max-size, lower scale, or have --mesh cut it across pages",
		size.X, size.Y, page.X, page.Y)
}

func digest(size image.Point, cells []*image.NRGBA) [16]byte {
	parts := appendInts(make([]byte, 0, 64), size.X, size.Y)
	for _, cell := range cells {
		var sum [16]byte
		if cell != nil {
			sum = xxh3.Hash128(cell.Pix).Bytes()
		}
		parts = append(parts, sum[:]...)
	}
	return xxh3.Hash128(parts).Bytes()
}

// pixels returns the cells, cutting a stored piece again.
func (p *Piece) pixels() ([]*image.NRGBA, error) {
	if p.cells != nil {
		return p.cells, nil
	}
	if p.Recut == nil {
		return nil, fmt.Errorf("sprite %q has neither pixels nor a Recut function", p.Sprite.Name)
	}
	again, err := p.Recut()
	if err == nil && (again.Digest != p.Digest || again.cells == nil) {
		err = fmt.Errorf("sprite %q changed while it was being packed; run again", p.Sprite.Name)
	}
	return again.cells, err
}

// samePixels compares two pieces of one digest. Two stored pieces are taken on
// trust, which spares decoding them.
func samePixels(a, b *Piece) (bool, error) {
	if a.cells == nil && b.cells == nil {
		return true, nil
	}
	first, errA := a.pixels()
	second, errB := b.pixels()
	same := a.Sprite.Rect == b.Sprite.Rect && slices.EqualFunc(first, second, func(x, y *image.NRGBA) bool {
		return x == y || x != nil && y != nil && bytes.Equal(x.Pix, y.Pix)
	})
	return same, errors.Join(errA, errB)
}
