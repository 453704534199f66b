// Package libgdx writes and reads the .atlas files of libGDX and Spine.
package libgdx

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// The writers for libGDX and for Spine. Their files have no room for a mark.
var (
	Writer      = emit.Writer{Write: writeLibGDX, CheckName: checkName, CheckPage: checkName, Warn: warn}
	SpineWriter = emit.Writer{Write: writeSpine, CheckName: checkName, CheckPage: checkName}
)

type writer struct {
	*emit.Job
	nineSlices bool
}

func checkName(name string) error {
	blank := func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }
	switch {
	case strings.Contains(name, ":") || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("a .atlas file has no way to escape a colon or a control character")
	case strings.TrimFunc(name, blank) != name:
		return errors.New("loaders drop the spaces around a name")
	}
	return nil
}

// writeSpine keeps numbers in names, as Spine finds regions by name alone.
func writeSpine(j *emit.Job) error {
	regions := make([]region, len(j.Sprites))
	for i := range regions {
		regions[i] = plainRegion(&j.Sprites[i])
	}
	writer{Job: j}.writeRegions(regions)
	return nil
}

func writeLibGDX(j *emit.Job) error {
	regions, _ := indexedRegions(j)
	writer{Job: j, nineSlices: true}.writeRegions(regions)
	return nil
}

func warn(j *emit.Job) []string {
	_, renamed := indexedRegions(j)
	return slices.Concat(
		j.WarnAbout(func(a *atlas.Animation) bool { return renamed[a.Name] },
			`numbered sprites of that name are in another order, so libGDX has the animation as NAME`+renamedSuffix),
		j.WarnAbout(func(a *atlas.Animation) bool {
			s := j.ByName[a.Name]
			return s != nil && numberedRegion(s).index < 0 && !renamed[a.Name]
		}, "a sprite has the same name, and libGDX's findRegions gives it after the frames, with the index -1; rename the sprite"))
}

// filters returns those for shrinking and for enlarging.
func (j writer) filters() string {
	switch {
	case j.PixelArt && j.MipLevels > 0:
		return "MipMapNearestNearest,Nearest"
	case j.PixelArt:
		return "Nearest,Nearest"
	case j.MipLevels > 0:
		return "MipMapLinearLinear,Linear"
	}
	return "Linear,Linear"
}

func (j writer) writeRegions(regions []region) {
	pages := make([][]region, len(j.Pages))
	for _, r := range regions {
		pages[r.sprite.Page] = append(pages[r.sprite.Page], r)
	}
	position := make(map[*atlas.Sprite]int, len(j.Sprites))
	for i, page := range j.Pages {
		j.Separate(i, "\n")
		j.Printf("%s\nsize:%d,%d\nfilter:%s\n", page.File, page.Size.X, page.Size.Y, j.filters())
		if j.Premultiplied {
			j.Print("pma:true\n")
		}
		if j.Scale != 1 {
			j.Printf("scale:%s\n", emit.Number(j.Scale))
		}
		for _, r := range pages[i] {
			j.writeRegion(r)
			if r.alias {
				j.Printf("alias:%d\n", position[r.sprite])
			} else {
				position[r.sprite] = len(position)
			}
		}
	}
	j.Finish(j.MainFile())
}

func (j writer) writeRegion(r region) {
	s, kept := r.sprite, r.sprite.Kept()
	j.Printf("%s\nbounds:%d,%d,%d,%d\n", r.name, s.Rect.Min.X, s.Rect.Min.Y, kept.Dx(), kept.Dy())
	if s.Trimmed() {
		j.Printf("offsets:%d,%d,%d,%d\n", kept.Min.X, s.Size.Y-kept.Max.Y, s.Size.X, s.Size.Y)
	}
	if s.Rotation != atlas.Upright {
		j.Print("rotate:90\n")
	}
	if b := s.Borders; b != nil && j.nineSlices {
		j.Printf("split:%d,%d,%d,%d\n", b.Left, b.Right, b.Top, b.Bottom)
	}
	if p := s.ContentPadding; p != nil && j.nineSlices {
		j.Printf("pad:%d,%d,%d,%d\n", p.Left, p.Right, p.Top, p.Bottom)
	}
	if r.index >= 0 {
		j.Printf("index:%d\n", r.index)
	}
	if r.digits > 0 {
		j.Printf("digits:%d\n", r.digits)
	}
	if r.duration > 0 {
		j.Printf("duration:%d\n", max(r.duration.Round(time.Millisecond).Milliseconds(), 1))
	}
}
