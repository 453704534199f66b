package gpu

import (
	"errors"
	"fmt"
	"image"

	"github.com/atlaspack/atlaspack/batch/internal/gl"
)

// Name returns GL's name for t.
func (t *Texture) Name() uint32 { return t.name }

// An attachment puts a texture on the framebuffer that is bound to target.
type attachment func(target uint32)

func (t *Texture) firstLayer(target uint32) {
	gl.FramebufferTextureLayer(target, gl.COLOR_ATTACHMENT0, t.name, 0, 0)
}

func callersTexture(name uint32) attachment {
	return func(target uint32) { gl.FramebufferTexture2D(target, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, name, 0) }
}

// attached runs do with a texture bound as the read or draw framebuffer.
func (d *Device) attached(target, binding uint32, attach attachment, do func() error) error {
	callers, ours := uint32(d.integer(binding)), d.generate(gl.GenFramebuffers)
	if ours == 0 {
		return d.noContext()
	}
	defer d.delete(gl.DeleteFramebuffers, ours)
	defer gl.BindFramebuffer(target, callers)
	gl.BindFramebuffer(target, ours)
	dropErrors()
	attach(target)
	if gl.GetError() != gl.NO_ERROR || gl.CheckFramebufferStatus(target) != gl.FRAMEBUFFER_COMPLETE {
		return errors.New("it is not a TEXTURE_2D with colours that can be drawn on, such as RGBA8")
	}
	return do()
}

// Read fills pix with the first layer of t, tightly packed.
func (d *Device) Read(t *Texture, pix []byte) error {
	defer d.Guard().End()
	return d.attached(gl.READ_FRAMEBUFFER, gl.READ_FRAMEBUFFER_BINDING, t.firstLayer, func() error {
		gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
		gl.PixelStorei(gl.PACK_ALIGNMENT, 4)
		for _, setting := range packStores {
			gl.PixelStorei(setting, 0)
		}
		gl.ReadPixels(int32(t.Size.X), int32(t.Size.Y), pix)
		return nil
	})
}

// CopyIn fills the first layer of t from a TEXTURE_2D of the caller's.
func (d *Device) CopyIn(t *Texture, callers uint32) error {
	return d.copy(t.Size, callersTexture(callers), t.firstLayer)
}

// CopyOut is the reverse of [Device.CopyIn].
func (d *Device) CopyOut(t *Texture, callers uint32) error {
	return d.copy(t.Size, t.firstLayer, callersTexture(callers))
}

func (d *Device) copy(size image.Point, from, to attachment) error {
	defer d.Guard().End()
	defer resumeSRGB(suspendSRGB())
	return d.attached(gl.READ_FRAMEBUFFER, gl.READ_FRAMEBUFFER_BINDING, from, func() error {
		return d.attached(gl.DRAW_FRAMEBUFFER, gl.DRAW_FRAMEBUFFER_BINDING, to, func() error {
			gl.Disable(gl.SCISSOR_TEST)
			resetOutput()
			w, h := int32(size.X), int32(size.Y)
			gl.BlitFramebuffer(0, 0, w, h, 0, 0, w, h, gl.COLOR_BUFFER_BIT, gl.NEAREST)
			if code := gl.GetError(); code != gl.NO_ERROR {
				return fmt.Errorf("the driver would not copy its format (GL error %#x); use RGBA8", code)
			}
			return nil
		})
	})
}
