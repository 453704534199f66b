package importer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

// Advice returns notes on what in a set is probably not what the artist meant.
func (s *Set) Advice() (notes []diag.Diagnostic) {
	for _, advise := range []func() (key, text string){s.pivotsInPixels, s.partialPivots, s.faintMargins} {
		if key, text := advise(); text != "" {
			notes = append(notes, diag.Diagnostic{Key: key, Text: text})
		}
	}
	return notes
}

func (s *Set) pivotsInPixels() (key, text string) {
	// A pivot may lie outside its sprite, but hardly by more than its size.
	const most = 2
	var far []string
	var first *atlas.Sprite
	for i := range s.Pieces[0] {
		sprite := &s.Pieces[0][i].Sprite
		if p := sprite.Pivot; p != nil && max(p.X, p.Y, 1-p.X, 1-p.Y) > most {
			far, first = append(far, sprite.Name), cmp.Or(first, sprite)
		}
	}
	if first == nil {
		return "", ""
	}
	p, size := first.Pivot, cmp.Or(first.Unscaled, first.Size)
	return "pivot", fmt.Sprintf("the pivot of %s lies far outside the sprite; a pivot is in fractions of the size, so for the pixel %v,%v write %.3g,%.3g",
		diag.FirstAndRest(far), p.X, p.Y, p.X/float64(size.X), p.Y/float64(size.Y))
}

func (s *Set) partialPivots() (key, text string) {
	pivoted := map[string]bool{}
	for i := range s.Pieces[0] {
		if sprite := &s.Pieces[0][i].Sprite; sprite.Pivot != nil {
			pivoted[sprite.Name] = true
		}
	}
	var uneven []string
	for _, animation := range s.Animations {
		first := pivoted[animation.Frames[0].Sprite]
		if slices.ContainsFunc(animation.Frames, func(f atlas.Frame) bool { return pivoted[f.Sprite] != first }) {
			uneven = append(uneven, animation.Name)
		}
	}
	if uneven == nil {
		return "", ""
	}
	return "pivot", fmt.Sprintf("only some frames of the animation %s have a pivot, so it will jump; give one to every frame, such as with a [[rule]]",
		diag.FirstAndRest(uneven))
}

func (s *Set) faintMargins() (key, text string) {
	const worthSaying = 0.05 // of the area
	var names []string
	var area, saved, threshold int
	seen := make(map[[16]byte]bool, len(s.Pieces[0]))
	for i := range s.Pieces[0] {
		p := &s.Pieces[0][i]
		if p.Faint.Area > 0 {
			names, threshold = append(names, p.Sprite.Name), max(threshold, int(p.Faint.Threshold))
		}
		if !seen[p.Digest] {
			seen[p.Digest] = true
			area, saved = area+p.Sprite.Rect.Dx()*p.Sprite.Rect.Dy(), saved+p.Faint.Area
		}
	}
	share := float64(saved) / float64(area)
	if share < worthSaying {
		return "", ""
	}
	return "trim-threshold", fmt.Sprintf("nearly clear pixels keep %s from being trimmed; trim-threshold = %d would drop them and save %.0f%% of the area",
		diag.FirstAndRest(names), threshold, 100*share)
}
