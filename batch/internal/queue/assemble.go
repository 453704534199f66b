package queue

// Features says what records need of the shader beyond the plainest drawing.
type Features uint8

// The features; package shaders describes them.
const (
	Fade Features = 1 << iota
	Nearest
	Effects
	Parts
	Lookup
)

// An Assembler turns the records that were submitted into those that GL draws.
// It leaves out what is clipped away, puts each style beside its records, and
// splits sprites into their parts. Doing so only now keeps all that out of
// Draw, and lets art be replaced until the last moment.
type Assembler struct {
	// Pictures describes each row of the sprite table.
	Pictures []Picture
	// Out is what has been assembled. The owner empties it.
	Out []Record

	spare []Record
}

// Scissor returns the area around all the clips of a call's runs. If that
// leaves nothing more to their styles, the records need no assembling for them.
func (q *Queue) Scissor(runs []Run) (scissor Clip, styled bool) {
	if len(q.styles) == 0 {
		return NoClip, false
	}
	first := q.StyleOf(&runs[0]).Clip
	for i := range runs {
		style := q.StyleOf(&runs[i])
		scissor = scissor.union(style.Clip)
		styled = styled || *style != Style{Clip: first}
	}
	return scissor, styled
}

// AddCall appends the records of a call with their styles. The cameras are the call's.
func (a *Assembler) AddCall(q *Queue, call *Call, scissor Clip, cameras []Camera) (needs Features) {
	for i := range call.Runs {
		run := &call.Runs[i]
		records, style := q.Room[max(run.Start, call.Start):min(run.End, call.End)], *q.StyleOf(run)
		if style.Clip.empty() {
			continue
		}
		if style.Clip == scissor {
			style.Clip = NoClip
		}
		if style == Plain {
			a.Out = append(a.Out, records...)
			continue
		}
		for len(records) > 0 {
			it := First(records)
			records = records[len(it):]
			word := it[0].Word
			if style.Clip == NoClip || cameras[word.camera()].mayShow(it.Bounds(a.Pictures[word.Row()].Canvas), style.Clip) {
				a.Out, needs = AppendStyled(a.Out, it, &style), Effects
			}
		}
	}
	return needs
}

// SplitParts chooses how to draw the sprites of Out[start:] that are stored in
// parts. Either each part becomes a quad, which fills the fewest pixels, or
// each pixel of the whole sprite looks its part up. The second is for sprites
// that are drawn so small that the quads would cost more than they save, and
// for a caller that needs whole sprites. It returns what the choice needs of the
// shader, and whether it split any.
func (a *Assembler) SplitParts(start int, cameras []Camera, whole bool) (needs Features, split bool) {
	// Costs in plain pixels, as measured on llvmpipe.
	const perQuad, perLookup = 400, 1
	const mostRecords = 1 << 20
	var added int
	var asQuads, asLookups float32
	parted, turned := false, false
	for records := a.Out[start:]; len(records) > 0; {
		it := First(records)
		records = records[len(it):]
		word := it[0].Word
		picture, camera := &a.Pictures[word.Row()], &cameras[word.camera()]
		area := it.area(picture.Canvas, camera)
		asQuads += area * picture.Filled
		asLookups += area * picture.Kept * (1 + perLookup)
		if len(picture.Parts) > 0 {
			// Parts find their pixels by an affine map from the screen.
			whole = whole || word.Kind() == Tile || word.Kind() == Quad || camera.Projected != 0
			turned = turned || it[0].Pose.Finish.Angle != 0 || camera.Axis.Y != 0
			parted, added = true, added+(len(picture.Parts)-1)*len(it)
		}
	}
	switch {
	case !parted:
		return 0, false
	case whole || added > mostRecords || asQuads+float32(added)*perQuad > asLookups:
		return Lookup, false
	}
	a.spare, a.Out = append(a.spare[:0], a.Out[start:]...), a.Out[:start]
	for records := a.spare; len(records) > 0; {
		it := First(records)
		records = records[len(it):]
		parts := a.Pictures[it[0].Word.Row()].Parts
		if len(parts) == 0 {
			a.Out = append(a.Out, it...)
		}
		for _, row := range parts {
			it[0].Word = it[0].Word.WithRow(row)
			a.Out = append(a.Out, it...)
		}
	}
	if turned { // upright parts share their edges exactly, and so are plain quads
		needs = Parts
	}
	return needs, true
}
