package pack

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/mesh"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
)

// A Cache holds layouts and compressed strips of pages between runs of one
// build of this package. It must be safe for concurrent use, and give back
// exactly what was put or nothing.
type Cache interface {
	Get(key [16]byte) []byte
	// Put stores the parts, joined. They do not change afterwards.
	Put(key [16]byte, parts ...[]byte)
}

type noCache struct{}

func (noCache) Get([16]byte) []byte     { return nil }
func (noCache) Put([16]byte, ...[]byte) {}

// cachedLayout is rectpack.Pack through a cache.
func cachedLayout(ctx context.Context, cache Cache, items []rectpack.Item, o rectpack.Options) (rectpack.Layout, error) {
	question := fmt.Appendf(nil, "layout %v", o)
	for _, item := range items {
		question = appendInts(question, item.Size.X, item.Size.Y, item.Group, bit(item.Upright))
	}
	key := xxh3.Hash128(question).Bytes()
	if stored := cache.Get(key); stored != nil {
		return decodeLayout(stored, len(items)), nil
	}
	layout, err := rectpack.Pack(ctx, items, o)
	if err == nil {
		cache.Put(key, encodeLayout(layout))
	}
	return layout, err
}

func encodeLayout(layout rectpack.Layout) (data []byte) {
	for _, p := range layout.Places {
		data = appendInts(data, p.Page, p.At.X, p.At.Y, bit(p.Rotated))
	}
	for _, size := range layout.Pages {
		data = appendInts(data, size.X, size.Y)
	}
	return data
}

func decodeLayout(data []byte, items int) rectpack.Layout {
	layout := rectpack.Layout{Places: make([]rectpack.Place, items)}
	for i := range layout.Places {
		layout.Places[i] = rectpack.Place{Page: takeInt(&data), At: image.Pt(takeInt(&data), takeInt(&data)), Rotated: takeInt(&data) == 1}
	}
	for len(data) > 0 {
		layout.Pages = append(layout.Pages, image.Pt(takeInt(&data), takeInt(&data)))
	}
	return layout
}

func encodePlan(plan mesh.Plan) (data []byte) {
	for _, parts := range plan.Parts {
		data = appendInts(data, len(parts))
		for _, p := range parts {
			data = appendInts(appendRect(appendRect(data, p.Area), p.Texels), p.Patch, int(p.Turn), int(p.Open))
		}
	}
	for _, patch := range plan.Patches {
		data = appendRect(appendInts(data, patch.Sprite), patch.Rect)
	}
	return data
}

func decodePlan(data []byte, sprites int) mesh.Plan {
	plan := mesh.Plan{Parts: make([][]mesh.Part, sprites)}
	for i := range plan.Parts {
		for range takeInt(&data) {
			plan.Parts[i] = append(plan.Parts[i], mesh.Part{
				Area: takeRect(&data), Texels: takeRect(&data),
				Patch: takeInt(&data), Turn: pixel.Turn(takeInt(&data)), Open: atlas.Sides(takeInt(&data)),
			})
		}
	}
	for len(data) > 0 {
		plan.Patches = append(plan.Patches, mesh.Patch{Sprite: takeInt(&data), Rect: takeRect(&data)})
	}
	return plan
}

func appendRect(data []byte, r image.Rectangle) []byte {
	return appendInts(data, r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
}

func takeRect(data *[]byte) image.Rectangle {
	return image.Rect(takeInt(data), takeInt(data), takeInt(data), takeInt(data))
}

func appendInts(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	return data
}

func takeInt(data *[]byte) int {
	n := binary.LittleEndian.Uint32(*data)
	*data = (*data)[4:]
	return int(n)
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
