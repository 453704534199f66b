package mesh

import (
	"context"
	"image"
	"math"
	"sync/atomic"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// allowedTriangles returns one for 64 pixels of the sprites' bounds. If even the
// uncut sprites take more, there is no limit to keep.
func allowedTriangles(sprites []Sprite) int {
	pixels := 0
	for i := range sprites {
		pixels += area(sprites[i].Bounds)
	}
	if 2*len(sprites) > pixels/64 {
		return math.MaxInt32
	}
	return pixels / 64
}

// nextPrice returns the price of a part at which to cut again, or the same price
// if the parts may stand. Each try costs as much as the first, so a price that
// has little hope is left out.
func nextPrice(ctx context.Context, price int, parts [][]Part, allowed int) (int, error) {
	count := 0
	for _, list := range parts {
		count += len(list)
	}
	// A part has two triangles, and each of its corners may add one to a neighbour.
	switch {
	case price == highestPartPrice || 6*count <= allowed:
		return price, nil
	case 2*count > allowed:
		return highestPartPrice, nil
	}
	triangles, err := countTriangles(ctx, parts)
	switch {
	case triangles <= allowed:
		return price, err
	case price == usualPartPrice && triangles <= allowed+allowed/2:
		return raisedPartPrice, err
	}
	return highestPartPrice, err
}

func countTriangles(ctx context.Context, parts [][]Part) (int, error) {
	var count atomic.Int64
	err := parallel.For(ctx, len(parts), func(s *atlas.Sprite, i int) error {
		var bounds image.Rectangle
		s.Parts = s.Parts[:0]
		for _, p := range parts[i] {
			s.Parts, bounds = append(s.Parts, atlas.Part{Area: p.Area}), bounds.Union(p.Area)
		}
		s.Size = bounds.Max
		count.Add(int64(len(s.Mesh(0).Triangles)))
		return nil
	})
	return int(count.Load()), err
}
