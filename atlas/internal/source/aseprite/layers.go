package aseprite

import (
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/source/badfile"
	"github.com/atlaspack/atlaspack/atlas/internal/source/binread"
	"github.com/atlaspack/atlaspack/atlas/internal/source/blend"
)

// The kinds of layer.
const (
	imageLayer = iota
	groupLayer
	tilemapLayer
)

// The kinds of cel.
const (
	rawCel = iota
	linkedCel
	compressedCel
	tilemapCel
)

type layer struct {
	name string
	kind int
	// shown is false if the layer, or a group around it, is hidden or a reference.
	shown      bool
	background bool
	mode       blend.Mode
	opacity    int32
	tileset    int

	// top is the outermost group around the layer, or else the layer itself.
	top *layer
	// group is the one that the layer is flattened into before it meets the
	// layers outside, or nil. Order is the layer's place there, from the bottom.
	group    *layer
	order    int
	children int
	// lastFrame is the latest frame, from 1, in which a group holds a cel.
	lastFrame int
}

// A cel places a picture on a layer in one frame.
type cel struct {
	*picture
	layer   *layer
	at      image.Point
	opacity int32
	z       int
}

type celKey struct{ layer, frame int }

// A picture is the content that linked cels share.
type picture struct {
	bitmap
	// tiles is set if the bitmap holds tile numbers in place of pixels.
	tiles *tiling
}

// A bitmap is a grid of values as the file stores it.
type bitmap struct {
	size       image.Point
	data       []byte
	compressed bool
	// reused says that it is drawn more than once, and so is worth keeping inflated.
	reused bool
}

func (p *parser) readLayer(r *binread.Reader) error {
	const visible, background, reference = 1, 8, 64
	flags, kind, level := r.U16(), r.U16(), r.U16()
	r.Skip(4)
	l := &layer{kind: kind, mode: blend.Mode(r.U16()), opacity: int32(r.U8()), order: len(p.layers)}
	r.Skip(3)
	l.name, l.shown, l.background = readString(r), flags&(visible|reference) == visible, flags&background != 0
	if kind == tilemapLayer {
		l.tileset = r.U32()
	}
	if err := p.nest(l, level); err != nil {
		return err
	}
	if l.background || kind == groupLayer && p.flags&groupsAreComposed == 0 {
		l.mode, l.opacity = blend.Normal, 255
	}
	if p.flags&layersHaveOpacity == 0 {
		l.opacity = 255
	}
	switch {
	case l.shown && kind > tilemapLayer:
		return badfile.Unsupported("a new kind of layer (%q, kind %d)", l.name, kind)
	case l.shown && l.mode > blend.Divide:
		return badfile.Unsupported("a new blend mode (layer %q, mode %d)", l.name, l.mode)
	}
	p.layers = append(p.layers, l)
	return nil
}

// nest puts l under the latest layer one level up.
func (p *parser) nest(l *layer, level int) error {
	composed := p.flags&groupsAreComposed != 0
	switch {
	case level > limit.Nesting:
		return fmt.Errorf("its groups nest deeper than the limit of %d; flatten some", limit.Nesting)
	case level > len(p.open) || level > 0 && p.open[level-1].kind != groupLayer:
		return badfile.Damaged("layer %q lies in no group", l.name)
	case composed && level*area(p.Size) > limit.ImagePixels:
		return fmt.Errorf("its groups nest too deep for a canvas of %d×%d; flatten some", p.Size.X, p.Size.Y)
	}
	parent := &p.root
	if level > 0 {
		parent = p.open[level-1]
		l.shown = l.shown && parent.shown
	}
	if composed {
		l.order = parent.children
		parent.children++
		if level > 0 {
			l.group = parent
		}
	}
	p.open = append(p.open[:level], l)
	l.top = p.open[0]
	if level == 0 && l.shown {
		p.tops = append(p.tops, l)
	}
	return nil
}

func (p *parser) readCel(r *binread.Reader) error {
	index := r.U16()
	c := cel{at: image.Pt(r.I16(), r.I16()), opacity: int32(r.U8())}
	kind := r.U16()
	c.z = r.I16()
	r.Skip(5)
	if index >= len(p.layers) || p.layers[index].kind == groupLayer {
		return badfile.Damaged("frame %d draws on a layer that is not there", len(p.Frames))
	}
	c.layer = p.layers[index]
	if !c.layer.shown {
		return nil
	}
	var err error
	if c.picture, err = p.readPicture(r, kind, index); err != nil {
		return err
	}
	p.pictures[celKey{index, len(p.Frames) - 1}] = c.picture
	if area(c.size) > 0 {
		p.frame().cels = append(p.frame().cels, c)
		p.countDrawn(c)
	}
	return nil
}

func (p *parser) readPicture(r *binread.Reader, kind, layer int) (*picture, error) {
	if kind == linkedCel {
		linked := p.pictures[celKey{layer, r.U16()}]
		if linked == nil {
			return nil, badfile.Damaged("frame %d links to a cel that is not there", len(p.Frames))
		}
		linked.reused = true
		return linked, nil
	}
	pic := &picture{bitmap: bitmap{size: r.Point16(), compressed: kind != rawCel}}
	var err error
	switch {
	case kind > tilemapCel:
		err = badfile.Unsupported("a new kind of cel (%d)", kind)
	case area(pic.size) > limit.ImagePixels:
		err = fmt.Errorf("layer %q: %w", p.layers[layer].name, limit.CheckImage(pic.size.X, pic.size.Y))
	case kind == tilemapCel:
		pic.tiles, err = p.readTiling(r, p.layers[layer])
	}
	pic.data = r.Rest
	if kind == rawCel {
		pic.data = r.Bytes(area(pic.size) * p.pixelBytes)
	}
	return pic, err
}

// countDrawn adds a cel, and each group that it is the frame's first in.
func (p *parser) countDrawn(c cel) {
	p.drawn += int64(area(c.size))
	if c.tiles != nil {
		p.drawn += int64(area(c.bounds().Intersect(image.Rectangle{Max: p.Size}).Size()))
	}
	for group := c.layer.group; group != nil && group.lastFrame != len(p.Frames); group = group.group {
		group.lastFrame = len(p.Frames)
		p.drawn += int64(area(p.Size))
	}
}

// bounds returns the cel's area, which may overhang the canvas.
func (c cel) bounds() image.Rectangle {
	size := c.size
	if c.tiles != nil {
		size = times(size, c.tiles.tileSize)
	}
	return image.Rectangle{c.at, c.at.Add(size)}
}

func area(size image.Point) int { return size.X * size.Y }

func times(a, b image.Point) image.Point { return image.Pt(a.X*b.X, a.Y*b.Y) }
