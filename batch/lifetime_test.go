package batch_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/atlaspack/atlaspack/batch"
	"github.com/atlaspack/atlaspack/batch/gltest"
)

// A tenant is a 4×4 picture of one colour, and a model of what it must show.
type tenant struct {
	sprite  *batch.Sprite
	layer   *batch.Retained // of the sprite, at 0,0
	color   color.NRGBA
	gone    bool
	release func()
	reload  func() // nil unless it is on a sheet
}

func newTenant(b *batch.Batch, d *batch.Dynamic, r *rand.Rand) *tenant {
	it := new(tenant)
	repaint := func() color.NRGBA {
		it.color = color.NRGBA{uint8(r.Uint32()), uint8(r.Uint32()), 9, 255}
		return it.color
	}
	switch r.IntN(3) {
	case 0:
		texture := must(b.NewTexture("tenant", solid(4, 4, repaint())))
		it.sprite, it.release = texture.Sprite(), texture.Release
	case 1:
		it.sprite = must(d.Add("tenant", solid(4, 4, repaint())))
		it.release = func() { check(d.Remove(it.sprite)) }
	default:
		sheet := must(b.Upload(swatches("tenant", repaint())))
		it.sprite, it.release = must(sheet.Sprite("tenant")), func() { sheet.Release() }
		it.reload = func() {
			fresh := must(b.Upload(swatches("other", white, "tenant", repaint())))
			if r.IntN(2) == 0 {
				check(sheet.Replace(fresh))
				return
			}
			fresh.Adopt(sheet)
			sheet.Release()
			sheet = fresh
		}
	}
	it.layer = must(b.Retain("tenant", inRow(b, it.sprite)))
	return it
}

// Rows, texture numbers and atlas space are all reused, also in mid-frame.
func TestNoHandleEverShowsAnothersPicture(t *testing.T) {
	b, r := newBatch(t, &batch.Options{TextureSlots: 1}), rand.New(rand.NewPCG(1, 9))
	d, tenants := must(b.NewDynamic("tenants", nil)), make([]*tenant, 12)
	for i := range tenants {
		tenants[i] = newTenant(b, d, r)
	}
	churn := func() {
		i := r.IntN(len(tenants))
		switch it := tenants[i]; {
		case it.gone:
			it.layer.Release()
			tenants[i] = newTenant(b, d, r)
		case it.reload != nil && r.IntN(3) > 0:
			it.reload()
		default:
			it.release()
			it.gone = true
		}
	}
	b.StartProfile(&batch.ProfileOptions{Limit: 8})
	for frame := range 300 {
		churn()
		var shown [side / 4]*tenant
		misused := false
		err := tryFrame(b, func() {
			for x := range shown {
				it := tenants[r.IntN(len(tenants))]
				b.SetLayer(r.IntN(3))
				b.SetCamera(screen.LookAt(float32(side/2-4*x), side/2))
				b.Scope(fmt.Sprint(x), [...]func(){inRow(b, it.sprite), func() { b.DrawRetained(it.layer) }}[r.IntN(2)])
				if misused = misused || it.gone; !it.gone {
					shown[x] = it
				}
				if r.IntN(2) == 0 {
					churn()
				}
			}
		})
		want := make([]color.NRGBA, len(shown))
		for x, it := range shown {
			if it != nil {
				want[x] = it.color
			}
		}
		if wantRow(t, gltest.Pixels(), want...); t.Failed() || misused != (err != nil) {
			t.Fatalf("frame %d: %v", frame, err)
		}
	}
}
