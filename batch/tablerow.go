package batch

import (
	"fmt"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/batch/internal/gpu"
)

// A placement is where a page lies in video memory.
type placement struct {
	array, layer int
	origin       image.Point // on the layer
	page         image.Point // its size
	gutter       int
}

// show gives sprite a picture, and a row of the table if it has none. The
// placements are those of the pages of its atlas.
func (b *Batch) show(sprite *Sprite, t *texture, source *atlas.Sprite, pages ...placement) error {
	size, pivot := V(source.SourceSize(t.scale)), Vec{}
	if source.Pivot != nil {
		pivot = Vec{float32(source.Pivot.X), float32(source.Pivot.Y)}
	}
	row := gpu.Row{Size: [2]float32{float32(source.Size.X), float32(source.Size.Y)}, Pivot: [2]float32{pivot.X, pivot.Y}}
	row.Source, row.Density = [2]float32{size.X, size.Y}, [2]float32{row.Size[0] / size.X, row.Size[1] / size.Y}
	var parts []gpu.Row
	var grid []gpu.Cell
	if len(source.Parts) == 0 {
		whole := atlas.Part{Area: source.Kept(), Rect: source.Rect, Orientation: source.Rotation.Orientation(), Open: atlas.AllSides}
		q := newQuad(&whole, source.Size, pages[source.Page], t.storage.MipLevels)
		q.describe(&row, t, gpu.Whole)
		t.fades = t.fades || q.lacksGutter()
	} else {
		parts, grid = describeParts(&row, t, source, pages)
		t.parted = true
		t.scattered = t.scattered || slices.ContainsFunc(source.Parts, func(p atlas.Part) bool {
			return pages[p.Page].array != pages[source.Parts[0].Page].array
		})
	}

	if b.table.room() <= len(parts) || b.table.grids.room() < len(grid) {
		return fmt.Errorf("sprite %q: %w", source.Name, errTableFull)
	}
	if sprite.row == solidRow {
		sprite.row = b.table.allocate()
	}
	*sprite = Sprite{texture: t, row: sprite.row, version: sprite.version + 1, size: size, pivot: pivot, name: source.Name, source: source}
	b.table.set(sprite.row, row, sprite)
	if parts != nil {
		b.table.setParts(sprite.row, parts, grid)
	}
	return nil
}

// describeParts completes the row of a sprite in parts, and returns both ways
// to draw it: a row for each part, and the grid in which a pixel looks its part up.
func describeParts(row *gpu.Row, t *texture, source *atlas.Sprite, pages []placement) ([]gpu.Row, []gpu.Cell) {
	quads, parts := make([]quad, len(source.Parts)), make([]gpu.Row, len(source.Parts))
	firstArray, lastArray := maxArrays, 0
	for i := range quads {
		part := &source.Parts[i]
		firstArray, lastArray = min(firstArray, pages[part.Page].array), max(lastArray, pages[part.Page].array)
		quads[i], parts[i] = newQuad(part, source.Size, pages[part.Page], t.storage.MipLevels), *row
		quads[i].describe(&parts[i], t, gpu.Part)
	}
	// The grid goes past the reach of the parts, so that its rim is clear.
	bounds := source.Kept().Inset(-(1<<t.storage.MipLevels/2 + 1)).Intersect(image.Rectangle{Max: source.Size})
	grid, columns := newGrid(quads, bounds, firstArray)
	row.Visible = [4]float32{float32(bounds.Min.X), float32(bounds.Min.Y), float32(bounds.Max.X), float32(bounds.Max.Y)}
	row.Stored, row.Corner[1] = row.Visible, float32(columns)
	row.Placement, row.Texture = float32(gpu.Placement(0, 0, false, uint32(gpu.InParts), lastArray-firstArray)), float32(t.arrayID(firstArray))
	return parts, grid
}

// A quad is a part, or a whole sprite, as it lies in video memory. Areas are
// left, top, right and bottom on the canvas, and pairs are for its x and y.
type quad struct {
	*atlas.Part
	at     placement
	canvas image.Point
	steps  [2]int     // on the page for each on the canvas: 1, -1, or 0 if stretched
	reach  [4]float32 // what it shows under any filter
	stored [4]float32 // what the page holds of it, with the gutter that is safe to read
}

func newQuad(part *atlas.Part, canvas image.Point, at placement, mipLevels int) quad {
	q := quad{Part: part, at: at, canvas: canvas}
	left, top, right, bottom := part.Reach(float64(int(1)<<mipLevels) / 2)
	q.reach = q.onCanvas([4]float32{float32(left), float32(top), float32(right), float32(bottom)})

	// The outer half of the smallest level's last texel blends with a neighbour.
	gutter := max(at.gutter-1<<mipLevels/2, 0)
	held := part.Rect.Inset(-gutter).Intersect(image.Rectangle{Max: at.page})
	before, after := part.Rect.Min.Sub(held.Min), held.Max.Sub(part.Rect.Max)
	u, v := part.OnPage(0, 0)
	nextU, nextV := part.OnPage(1, 1)
	q.steps = [2]int{int(nextU - u), int(nextV - v)}
	if q.transposed() {
		q.steps = [2]int{q.steps[1], q.steps[0]}
		before, after = image.Pt(before.Y, before.X), image.Pt(after.Y, after.X)
	}
	if q.steps[0] < 0 {
		before.X, after.X = after.X, before.X
	}
	if q.steps[1] < 0 {
		before.Y, after.Y = after.Y, before.Y
	}
	low, high := part.Area.Min.Sub(before), part.Area.Max.Add(after)
	q.stored = [4]float32{float32(low.X), float32(low.Y), float32(high.X), float32(high.Y)}
	return q
}

// lacksGutter reports whether a filter fades the quad out past what the page holds of it.
func (q *quad) lacksGutter() bool {
	return q.reach[0] < q.stored[0] || q.reach[1] < q.stored[1] || q.reach[2] > q.stored[2] || q.reach[3] > q.stored[3]
}

func (q *quad) transposed() bool { return q.Orientation&atlas.Transpose != 0 }

func (q *quad) onCanvas(area [4]float32) [4]float32 {
	return [4]float32{max(area[0], 0), max(area[1], 0), min(area[2], float32(q.canvas.X)), min(area[3], float32(q.canvas.Y))}
}

// onLayer returns where a point of the canvas lies on the layer.
func (q *quad) onLayer(p image.Point) (u, v float64) {
	u, v = q.OnPage(float64(p.X), float64(p.Y))
	return u + float64(q.at.origin.X), v + float64(q.at.origin.Y)
}

func (q *quad) placement(extra uint32) uint32 {
	return gpu.Placement(q.steps[0], q.steps[1], q.transposed(), extra, q.at.layer)
}

// describe fills in the fields of a row that say where its pixels are.
func (q *quad) describe(row *gpu.Row, t *texture, storage gpu.Storage) {
	u, v := q.onLayer(image.Point{})
	row.Visible, row.Stored, row.Corner = q.reach, q.stored, [2]float32{float32(u), float32(v)}
	row.Placement, row.Texture = float32(q.placement(uint32(storage))), float32(t.arrayID(q.at.array))
	if storage == gpu.Whole && t.storage.MipLevels > 0 { // another tool's sprite may not lie on the grid of the levels
		row.Visible = q.onCanvas([4]float32{q.stored[0] - 0.5, q.stored[1] - 0.5, q.stored[2] + 0.5, q.stored[3] + 0.5})
	}
}
