package mesh

import (
	"context"
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
)

// numberPatches lists the patches that the parts use. Equal ones become one:
// lines and scraps have too few landmarks to have been matched.
func numberPatches(ctx context.Context, sprites []Sprite, parts [][]Part, o *Options) (Plan, error) {
	var owners []Patch
	numbers := map[Patch]int{}
	for sprite, list := range parts {
		for _, p := range list {
			if p.owner.Sprite == sprite {
				numbers[p.owner], owners = len(owners), append(owners, p.owner)
			}
		}
	}
	digests := make([]xxh3.Uint128, len(owners))
	err := parallel.For(ctx, len(owners), func(hasher *xxh3.Hasher, i int) error {
		digests[i] = digest(hasher, &sprites[owners[i].Sprite], owners[i], o.Gutter)
		if o.Apart || sprites[owners[i].Sprite].Solid {
			digests[i] = xxh3.Uint128{Lo: uint64(i)}
		}
		return nil
	})
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Parts: parts}
	byDigest := make(map[xxh3.Uint128]int, len(owners))
	for _, list := range parts {
		for i := range list {
			p := &list[i]
			sum := digests[numbers[p.owner]]
			n, known := byDigest[sum]
			if !known {
				n = len(plan.Patches)
				byDigest[sum], plan.Patches = n, append(plan.Patches, p.owner)
			}
			p.Patch, p.Texels, p.owner = n, p.Texels.Add(plan.Patches[n].Rect.Min.Sub(p.owner.Rect.Min)), Patch{}
		}
	}
	return plan, nil
}

// digest identifies the pixels of a patch and its gutter.
func digest(hasher *xxh3.Hasher, s *Sprite, p Patch, gutter int) xxh3.Uint128 {
	hasher.Reset()
	r := p.Rect.Inset(-gutter).Intersect(s.Layers[0].Rect)
	var header []byte
	for i, layer := range s.Layers {
		if layer == nil {
			continue
		}
		header = header[:0]
		for _, n := range [...]int{i, p.Rect.Dx(), p.Rect.Dy(), r.Dx(), r.Dy()} {
			header = binary.LittleEndian.AppendUint32(header, uint32(n))
		}
		_, _ = hasher.Write(header) // it never fails
		m := pixel.Sub(layer, r)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			_, _ = hasher.Write(pixel.Row(m, y))
		}
	}
	return hasher.Sum128()
}
