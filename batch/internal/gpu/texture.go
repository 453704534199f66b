package gpu

import (
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// A Shape is the extent of a texture array.
type Shape struct {
	Size      image.Point // whole blocks at every level
	Layers    int
	MipLevels int // below the full size
	Format    Format
	// Straight says that pages are not premultiplied, so the shader must do it.
	Straight bool
}

// Bytes returns the video memory that the shape takes.
func (s Shape) Bytes() (total int64) {
	format := &formats[s.Format]
	for level := range s.MipLevels + 1 {
		blocks := s.Size.Div(format.blockSide << level)
		total += int64(format.blockBytes) * int64(blocks.X) * int64(blocks.Y) * int64(s.Layers)
	}
	return total
}

// A Texture is a texture array. The zero value has no storage.
type Texture struct {
	Shape
	name, framebuffer uint32
	nearest           bool
}

// Check reports a shape that the driver cannot hold.
func (d *Device) Check(s Shape) error {
	switch {
	case s.Size.X < 1 || s.Size.Y < 1:
		return fmt.Errorf("a size of %d×%d holds no pixels", s.Size.X, s.Size.Y)
	case max(s.Size.X, s.Size.Y) > d.MaxSide:
		return fmt.Errorf("%d×%d is over this driver's limit of %d a side; make it smaller (for an atlas, pack with --max-size %[3]d)",
			s.Size.X, s.Size.Y, d.MaxSide)
	case s.Layers > d.MaxLayers:
		return fmt.Errorf("%d pages and companion maps are over this driver's limit of %d; use larger pages or split the atlas",
			s.Layers, d.MaxLayers)
	}
	return nil
}

// NewTexture allocates a texture whose contents are undefined.
func (d *Device) NewTexture(s Shape, repeat bool) (Texture, error) {
	if err := d.Check(s); err != nil {
		return Texture{}, err
	}
	t := Texture{Shape: s, name: d.generate(gl.GenTextures)}
	if t.name == 0 {
		return Texture{}, d.noContext()
	}
	defer d.Guard().End()
	bindForWriting(gl.TEXTURE_2D_ARRAY, t.name)
	wrap := int32(gl.CLAMP_TO_EDGE)
	if repeat {
		wrap = gl.REPEAT
	}
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, wrap)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAX_LEVEL, int32(s.MipLevels))
	t.setFilter(false)
	err := d.allocate(s.Bytes(), func() {
		if s.Format != RGBA8 { // WebGL has no other way to leave blocks unfilled
			gl.TexStorage3D(gl.TEXTURE_2D_ARRAY, int32(s.MipLevels+1), formats[s.Format].name, int32(s.Size.X), int32(s.Size.Y), int32(s.Layers))
			return
		}
		for level := range s.MipLevels + 1 {
			gl.AllocateImage(gl.TEXTURE_2D_ARRAY, int32(level), gl.RGBA8,
				int32(s.Size.X>>level), int32(s.Size.Y>>level), int32(s.Layers), gl.RGBA, gl.UNSIGNED_BYTE)
		}
	})
	if err != nil {
		d.DeleteTexture(&t)
	}
	return t, err
}

// setFilter needs t bound on the active unit.
func (t *Texture) setFilter(nearest bool) {
	magnify, minify := int32(gl.LINEAR), int32(gl.LINEAR_MIPMAP_LINEAR)
	if nearest {
		magnify, minify = gl.NEAREST, gl.NEAREST_MIPMAP_LINEAR
	}
	if t.MipLevels == 0 {
		minify = magnify
	}
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, minify)
	t.nearest = nearest
}

// Write fills the area r of one layer and level with tightly packed pixels or blocks.
func (d *Device) Write(t *Texture, layer, level int, r image.Rectangle, pix []byte) {
	if d.Err() != nil { // which the frame reports
		return
	}
	defer d.Guard().End()
	bindForWriting(gl.TEXTURE_2D_ARRAY, t.name)
	x, y, width, height := int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
	if t.Format == RGBA8 {
		gl.TexSubImage3D(int32(level), x, y, int32(layer), width, height, pix)
	} else {
		gl.CompressedTexSubImage3D(int32(level), x, y, int32(layer), width, height, formats[t.Format].name, pix)
	}
	d.Bytes += len(pix)
}

func bindForWriting(target, name uint32) {
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindTexture(target, name)
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 4)
	for _, setting := range unpackStores {
		gl.PixelStorei(setting, 0)
	}
}

// MakeTarget lets t be drawn on, and clears it.
func (d *Device) MakeTarget(t *Texture) error {
	defer d.Guard().End()
	t.framebuffer = d.generate(gl.GenFramebuffers)
	callers := d.integer(gl.DRAW_FRAMEBUFFER_BINDING)
	defer gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, uint32(callers))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.framebuffer)
	gl.FramebufferTextureLayer(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, t.name, 0, 0)
	if status := gl.CheckFramebufferStatus(gl.DRAW_FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("the driver cannot draw on it (framebuffer status %#x); try a smaller size", status)
	}
	gl.Disable(gl.SCISSOR_TEST)
	resetOutput()
	d.Clear([4]float32{})
	return nil
}

// IsTarget reports whether t can be drawn on.
func (t *Texture) IsTarget() bool { return t.framebuffer != 0 }

// DeleteTexture frees t and makes it the zero value.
func (d *Device) DeleteTexture(t *Texture) {
	if t.IsTarget() {
		d.delete(gl.DeleteFramebuffers, t.framebuffer)
	}
	d.delete(gl.DeleteTextures, t.name)
	*t = Texture{}
}
