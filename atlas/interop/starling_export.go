package interop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/filename"
)

// Starling takes a pivot of 0,0 for none, and may then lend the sprite a
// neighbour's. nearlyZero prevents that: as y for a pivot that is really 0,0,
// and as x for a sprite that has none.
const nearlyZero = 0.000001

func writeStarling(j *job) error {
	for i, page := range j.Pages {
		j.printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"+`<TextureAtlas imagePath="%s" width="%d" height="%d"`,
			escapeXML(page.File), page.Size.X, page.Size.Y)
		if j.Scale != 1 {
			j.printf(` scale="%s"`, number(j.Scale))
		}
		if i+1 < len(j.Pages) {
			j.printf(` next="%s"`, escapeXML(j.pageFile(i+1)))
		}
		j.printf(" %s>\n", starlingMark(i))
		lenders := lendersOf(j.onPage[i])
		for _, s := range j.onPage[i] {
			j.subTexture(s, lenders)
		}
		j.print("</TextureAtlas>\n")
		j.finish(j.pageFile(i))
	}
	return nil
}

func starlingMark(page int) string { return fmt.Sprintf(`generator=%q page="%d"`, generator, page) }

func (j *job) subTexture(s *atlas.Sprite, lenders pivotLenders) {
	j.printf(`  <SubTexture name="%s" x="%d" y="%d" width="%d" height="%d"`,
		escapeXML(s.Name), s.Rect.Min.X, s.Rect.Min.Y, s.Rect.Dx(), s.Rect.Dy())
	if s.Rotation != atlas.Upright {
		j.print(` rotated="true"`)
	}
	if s.Trimmed() {
		j.printf(` frameX="%d" frameY="%d" frameWidth="%d" frameHeight="%d"`, -s.Offset.X, -s.Offset.Y, s.Size.X, s.Size.Y)
	}
	switch p := s.Pivot; {
	case p != nil && *p == atlas.Pivot{}:
		j.printf(` pivotX="0" pivotY="%s"`, number(nearlyZero))
	case p != nil:
		j.printf(` pivotX="%s" pivotY="%s"`, rounded(p.X*float64(s.Size.X)), rounded(p.Y*float64(s.Size.Y)))
	case lenders.find(s.Name) != nil:
		j.printf(` pivotX="%s" pivotY="0"`, number(nearlyZero))
	}
	j.print("/>\n")
}

// pivotLenders maps the start of a name to the sprite whose pivot Starling
// gives it: run01's goes to every run* that has none.
type pivotLenders map[string]*atlas.Sprite

func lendersOf(sprites []*atlas.Sprite) pivotLenders {
	lenders := pivotLenders{}
	for _, s := range sprites {
		prefix := s.Name[:max(len(strings.TrimRight(s.Name, "0123456789")), min(len(s.Name), 1))]
		if s.Pivot != nil && prefix != s.Name && len(prefix) <= filename.Longest && lenders[prefix] == nil {
			lenders[prefix] = s
		}
	}
	return lenders
}

func (l pivotLenders) find(name string) *atlas.Sprite {
	for end := min(len(name), filename.Longest); end > 0 && len(l) > 0; end-- {
		if s := l[name[:end]]; s != nil {
			return s
		}
	}
	return nil
}

func warnStarling(j *job) []string {
	return j.warnAbout(func(a *atlas.Animation) bool {
		return !slices.IsSortedFunc(a.Frames, func(x, y atlas.Frame) int {
			return strings.Compare(strings.ToLower(x.Sprite), strings.ToLower(y.Sprite))
		})
	}, "Starling's getTextures sorts frames by name, 10 before 2; pad the numbers with zeros or list the frames in code")
}
