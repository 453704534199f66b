package pack

import (
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
)

// DropUnusedCompanions takes out of the atlas each companion of which none of
// its pieces has a map, and whose pages would so be clear.
func (l *Layout) DropUnusedCompanions(pieces []Piece) {
	a := l.Atlas
	a.Companions = slices.DeleteFunc(slices.Clone(a.Companions), func(suffix string) bool {
		return !slices.ContainsFunc(pieces, func(p Piece) bool { return slices.Contains(p.Companions, suffix) })
	})
	for i := range a.Pages {
		a.Pages[i].Companions = a.Pages[i].Companions[:len(a.Companions)]
	}
}

// cellOf returns which of a piece's cells a picture is painted from.
func (l *Layout) cellOf(picture atlas.PagePicture) int {
	return 1 + slices.Index(l.options.Companions, picture.Companion)
}
