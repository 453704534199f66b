package atlas

import "image"

// A Patch is a rectangle for a renderer to draw, as two triangles.
type Patch struct {
	Page int
	// Left, Top, Right and Bottom are in source pixels, from the top left of
	// the untrimmed sprite.
	Left, Top, Right, Bottom float32
	// Texels are the points of the page, in pixels, that show at the corners:
	// top left, top right, bottom left and bottom right.
	Texels [4][2]float32
}

// SourceSize returns the size at which s is drawn: that of its source image,
// whatever the [Atlas.Scale], which it must be given.
func (s *Sprite) SourceSize(scale float64) (width, height float32) {
	if s.Unscaled != (image.Point{}) {
		return float32(s.Unscaled.X), float32(s.Unscaled.Y)
	}
	return float32(float64(s.Size.X) / scale), float32(float64(s.Size.Y) / scale)
}

// AppendPatches appends the patches that draw s, which allow for its trimming,
// turning, parts and scale. They are right under a nearest or a linear filter.
func (a *Atlas) AppendPatches(patches []Patch, s *Sprite) []Patch {
	width, height := s.SourceSize(a.Scale)
	return a.appendCell(patches, s, Span{0, width, 0, float32(s.Size.X)}, Span{0, height, 0, float32(s.Size.Y)})
}

// AppendNineSlice is [Atlas.AppendPatches] for s stretched to a size in source
// pixels, as [Borders.Spans] divides it.
func (a *Atlas) AppendNineSlice(patches []Patch, s *Sprite, width, height float32) []Patch {
	sourceWidth, sourceHeight := s.SourceSize(a.Scale)
	columns, rows := s.Borders.Spans(s.Size, [2]float32{sourceWidth, sourceHeight}, [2]float32{width, height})
	for _, row := range rows {
		for _, column := range columns {
			if column.Start < column.End && row.Start < row.End {
				patches = a.appendCell(patches, s, column, row)
			}
		}
	}
	return patches
}

// appendCell appends as much of each part of s as lies in a cell.
func (a *Atlas) appendCell(patches []Patch, s *Sprite, column, row Span) []Patch {
	parts := s.Quads()
	for i := range parts {
		part := &parts[i]
		left, top, right, bottom := part.Reach(a.margin(part))
		left, right = max(left, float64(column.From)), min(right, float64(column.To))
		top, bottom = max(top, float64(row.From)), min(bottom, float64(row.To))
		if left >= right || top >= bottom {
			continue
		}
		patch := Patch{Page: part.Page, Left: column.place(left), Top: row.place(top), Right: column.place(right), Bottom: row.place(bottom)}
		for corner, at := range [4][2]float64{{left, top}, {right, top}, {left, bottom}, {right, bottom}} {
			u, v := part.OnPage(at[0], at[1])
			patch.Texels[corner] = [2]float32{float32(u), float32(v)}
		}
		patches = append(patches, patch)
	}
	return patches
}

// margin returns how far past a part to draw. A filter spreads a texel of the
// smallest mip level by half its width and reads as far again, which must stay
// within the gutter, and so within the page.
func (a *Atlas) margin(part *Part) float64 {
	page := a.Pages[part.Page].Size
	room := min(a.Gutter, part.Rect.Min.X, part.Rect.Min.Y, page.X-part.Rect.Max.X, page.Y-part.Rect.Max.Y)
	return float64(max(min(1<<a.MipLevels, room), 0)) / 2
}
