package interop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

// A jsonLayout is a set of the ways in which TexturePacker's JSON lists frames.
type jsonLayout uint8

const (
	hashLayout  jsonLayout = 1 << iota // "frames" by name, a file for each page
	arrayLayout                        // "frames" as a list, a file for each page
	multiLayout                        // "textures" with every page, in one file
)

func writeJSON(j *job) error {
	layout := j.format.layout
	linked := layout != multiLayout
	animations := j.animationsByPage()
	for page := range j.Pages {
		if page > 0 && !linked {
			break
		}
		j.print("{\n")
		if page == 0 && layout&multiLayout != 0 {
			j.jsonTextures()
		}
		if linked {
			j.jsonFrames(page, layout&hashLayout != 0)
			j.print(",\n")
			if err := j.jsonFrameLists(animations[page]); err != nil {
				return err
			}
		}
		if page == 0 {
			if err := j.jsonAnims(); err != nil {
				return err
			}
		}
		j.jsonMeta(page, linked)
		j.print("}\n")
		j.finish(j.pageFile(page))
	}
	return nil
}

func (j *job) jsonTextures() {
	j.print(`"textures":[`)
	normals := slices.IndexFunc(j.Companions, isNormalMap)
	for i, page := range j.Pages {
		j.separate(i, ",")
		j.print("\n{")
		j.jsonImage(page)
		if normals >= 0 {
			j.printf(`"normalMap":%s,`, quoteJSON(page.Companions[normals].File))
		}
		j.printf(`"scale":%s,`, number(j.Scale))
		j.jsonFrames(i, false)
		j.print("}")
	}
	j.print("\n],\n")
}

// isNormalMap reports whether a companion's suffix is one that normal maps go by.
func isNormalMap(suffix string) bool {
	return slices.Contains([]string{"n", "nm", "nrm", "norm", "normal", "normals"}, strings.ToLower(strings.TrimLeft(suffix, "_-.")))
}

func (j *job) jsonImage(page atlas.Page) {
	j.printf(`"image":%s,"format":"RGBA8888","size":{"w":%d,"h":%d},`, quoteJSON(page.File), page.Size.X, page.Size.Y)
}

func (j *job) jsonFrames(page int, hash bool) {
	open, entry, end := `"frames":[`, "\n{\"filename\":%s,", "\n]"
	if hash {
		open, entry, end = `"frames":{`, "\n%s:{", "\n}"
	}
	j.print(open)
	for i, s := range j.onPage[page] {
		j.separate(i, ",")
		j.printf(entry, quoteJSON(s.Name))
		j.jsonFrame(s)
		j.print("}")
	}
	j.print(end)
}

// jsonFrame writes pivots and borders under both their names, as each engine
// reads one and passes over the other.
func (j *job) jsonFrame(s *atlas.Sprite) {
	kept := s.Kept()
	j.printf(`"frame":{"x":%d,"y":%d,"w":%d,"h":%d},"rotated":%t,"trimmed":%t,`+
		`"spriteSourceSize":{"x":%d,"y":%d,"w":%[3]d,"h":%[4]d},"sourceSize":{"w":%[9]d,"h":%d}`,
		s.Rect.Min.X, s.Rect.Min.Y, kept.Dx(), kept.Dy(), s.Rotation != atlas.Upright, s.Trimmed(),
		kept.Min.X, kept.Min.Y, s.Size.X, s.Size.Y)
	if p := s.Pivot; p != nil {
		j.printf(`,"anchor":{"x":%s,"y":%s},"pivot":{"x":%[1]s,"y":%s}`, number(p.X), number(p.Y))
	}
	if b := s.Borders; b != nil {
		// PixiJS divides everything by the scale but these.
		logical := func(inset int) string { return rounded(float64(inset) / j.Scale) }
		j.printf(`,"borders":{"left":%s,"top":%s,"right":%s,"bottom":%s}`,
			logical(b.Left), logical(b.Top), logical(b.Right), logical(b.Bottom))
		j.printf(`,"scale9Borders":{"x":%d,"y":%d,"w":%d,"h":%d}`,
			b.Left, b.Top, s.Size.X-b.Left-b.Right, s.Size.Y-b.Top-b.Bottom)
	}
}

// animationsByPage leaves out those that span pages: PixiJS looks for an
// animation's frames in one file only.
func (j *job) animationsByPage() [][]*atlas.Animation {
	byPage := make([][]*atlas.Animation, len(j.Pages))
	for i := range j.Animations {
		if a := &j.Animations[i]; !j.spansPages(a) {
			page := j.byName[a.Frames[0].Sprite].Page
			byPage[page] = append(byPage[page], a)
		}
	}
	return byPage
}

func (j *job) spansPages(a *atlas.Animation) bool {
	page := j.byName[a.Frames[0].Sprite].Page
	return slices.ContainsFunc(a.Frames, func(f atlas.Frame) bool { return j.byName[f.Sprite].Page != page })
}

func warnPixi(j *job) []string {
	return j.warnAbout(j.spansPages, "the frames lie on several pages, so PixiJS has them in sheet.data.anims "+
		"but not in sheet.animations; a larger --max-size may bring them together")
}

// jsonFrameLists writes animations as PixiJS reads them, without timing.
func (j *job) jsonFrameLists(animations []*atlas.Animation) error {
	j.print(`"animations":{`)
	for i, a := range animations {
		frames, _, err := playlist(a, true)
		if err != nil {
			return err
		}
		j.separate(i, ",")
		j.printf("\n%s:[", quoteJSON(a.Name))
		for k, frame := range frames {
			j.separate(k, ",")
			j.print(quoteJSON(frame.Sprite))
		}
		j.print("]")
	}
	j.print("\n},\n")
	return nil
}

// jsonAnims writes every animation as Phaser reads it, with timing.
func (j *job) jsonAnims() error {
	texture := quoteJSON(family(j.name))
	j.print(`"anims":[`)
	for i := range j.Animations {
		a := &j.Animations[i]
		frames, plays, err := playlist(a, true)
		if err != nil {
			return err
		}
		j.separate(i, ",")
		j.printf("\n"+`{"key":%s,"frameRate":%s,"repeat":%d,"frames":[`,
			quoteJSON(a.Name), number(1000/milliseconds(frames[0].Duration)), plays-1)
		for k, frame := range frames {
			j.separate(k, ",")
			j.printf(`{"key":%s,"frame":%s,"duration":%s}`, texture, quoteJSON(frame.Sprite), number(milliseconds(frame.Duration)))
		}
		j.print("]}")
	}
	j.print("\n],\n")
	return nil
}

func (j *job) jsonMeta(page int, linked bool) {
	j.print(`"meta":{`)
	if linked {
		j.jsonImage(j.Pages[page])
	}
	j.printf(`"scale":"%s",`, number(j.Scale))
	if j.Premultiplied {
		j.print(`"premultipliedAlpha":true,`)
	}
	// Only the first page links, or PixiJS would wait for itself.
	if linked && page == 0 && len(j.Pages) > 1 {
		j.print(`"related_multi_packs":[`)
		for other := 1; other < len(j.Pages); other++ {
			j.separate(other-1, ",")
			j.print(quoteJSON(j.pageFile(other)))
		}
		j.print("],")
	}
	j.print(jsonMark(page) + "}\n")
}

// jsonMark says whose file this is, and which page's.
func jsonMark(page int) string { return fmt.Sprintf(`"app":%q,"page":%d`, generator, page) }
