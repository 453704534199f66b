package tpjson

import (
	"fmt"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

type writer struct {
	*emit.Job
	layout Layout
}

func (j writer) write() error {
	layout := j.layout
	linked := layout != Multi
	animations := j.animationsByPage()
	for page := range j.Pages {
		if page > 0 && !linked {
			break
		}
		j.Print("{\n")
		if page == 0 && layout&Multi != 0 {
			j.writeTextures()
		}
		if linked {
			j.writeFrames(page, layout&Hash != 0)
			j.Print(",\n")
			if err := j.writeFrameLists(animations[page]); err != nil {
				return err
			}
		}
		if page == 0 {
			if err := j.writeAnims(); err != nil {
				return err
			}
		}
		j.writeMeta(page, linked)
		j.Print("}\n")
		j.Finish(j.PageFile(page))
	}
	return nil
}

func (j writer) writeTextures() {
	j.Print(`"textures":[`)
	normals := slices.IndexFunc(j.Companions, IsNormalMap)
	for i, page := range j.Pages {
		j.Separate(i, ",")
		j.Print("\n{")
		j.writeImage(page)
		if normals >= 0 && j.Texture().BlockSide() == 0 { // Phaser does not unpack a normal map's blocks
			j.Printf(`"normalMap":%s,`, emit.QuoteJSON(page.Companions[normals].File))
		}
		j.Printf(`"scale":%s,`, emit.Number(j.Scale))
		j.writeFrames(i, false)
		j.Print("}")
	}
	j.Print("\n],\n")
}

// IsNormalMap reports whether a companion's suffix is one that normal maps go by.
func IsNormalMap(suffix string) bool {
	return slices.Contains([]string{"n", "nm", "nrm", "norm", "normal", "normals"}, strings.ToLower(strings.TrimLeft(suffix, "_-.")))
}

func (j writer) writeImage(page atlas.Page) {
	format := "RGBA8888"
	if t := j.Texture(); t.BlockSide() > 0 {
		format = strings.ToUpper(string(t))
		if j.layout&escapedScale != 0 {
			page.File = strings.ReplaceAll(page.File, "@", "%40")
		}
	}
	j.Printf(`"image":%s,"format":%q,"size":{"w":%d,"h":%d},`, emit.QuoteJSON(page.File), format, page.Size.X, page.Size.Y)
}

func (j writer) writeFrames(page int, hash bool) {
	open, entry, end := `"frames":[`, "\n{\"filename\":%s,", "\n]"
	if hash {
		open, entry, end = `"frames":{`, "\n%s:{", "\n}"
	}
	j.Print(open)
	for i, s := range j.OnPage[page] {
		j.Separate(i, ",")
		j.Printf(entry, emit.QuoteJSON(s.Name))
		j.writeFrame(s)
		j.Print("}")
	}
	j.Print(end)
}

// writeFrame writes pivots and borders under both their names, as each engine
// reads one and passes over the other.
func (j writer) writeFrame(s *atlas.Sprite) {
	// No one rectangle holds a sprite in parts, so its frame is only the first.
	kept, frame := s.Kept(), s.Quads()[0].Rect
	size := frame.Size()
	if len(s.Parts) == 0 {
		size = kept.Size()
	}
	j.Printf(`"frame":{"x":%d,"y":%d,"w":%d,"h":%d},"rotated":%t,"trimmed":%t,`+
		`"spriteSourceSize":{"x":%d,"y":%d,"w":%d,"h":%d},"sourceSize":{"w":%d,"h":%d}`,
		frame.Min.X, frame.Min.Y, size.X, size.Y, s.Rotation != atlas.Upright, s.Trimmed() || len(s.Parts) > 0,
		kept.Min.X, kept.Min.Y, kept.Dx(), kept.Dy(), s.Size.X, s.Size.Y)
	if j.Mesh || len(s.Parts) > 0 {
		j.writeMesh(s)
	}
	if p := s.Pivot; p != nil {
		j.Printf(`,"anchor":{"x":%s,"y":%s},"pivot":{"x":%[1]s,"y":%s}`, emit.Number(p.X), emit.Number(p.Y))
	}
	if b := s.Borders; b != nil {
		scale := j.Scale // PixiJS divides everything by it but these
		if j.layout&pageBorders != 0 {
			scale = 1
		}
		logical := func(inset int) string { return emit.Rounded(float64(inset) / scale) }
		j.Printf(`,"borders":{"left":%s,"top":%s,"right":%s,"bottom":%s}`,
			logical(b.Left), logical(b.Top), logical(b.Right), logical(b.Bottom))
		j.Printf(`,"scale9Borders":{"x":%d,"y":%d,"w":%d,"h":%d}`,
			b.Left, b.Top, s.Size.X-b.Left-b.Right, s.Size.Y-b.Top-b.Bottom)
	}
}

func (j writer) writeMeta(page int, linked bool) {
	j.Print(`"meta":{`)
	if linked {
		j.writeImage(j.Pages[page])
	}
	j.Printf(`"scale":"%s",`, emit.Number(j.Scale))
	if j.Premultiplied {
		j.Print(`"premultipliedAlpha":true,`)
	}
	// Only the first page links, or PixiJS would wait for itself.
	if linked && page == 0 && len(j.Pages) > 1 {
		j.Print(`"related_multi_packs":[`)
		for other := 1; other < len(j.Pages); other++ {
			j.Separate(other-1, ",")
			j.Print(emit.QuoteJSON(j.PageFile(other)))
		}
		j.Print("],")
	}
	j.Print(mark(page) + "}\n")
}

// mark says whose file this is, and which page's. melonJS reads only files
// whose "app" mentions TexturePacker, in small letters.
func mark(page int) string {
	return fmt.Sprintf(`"app":"%s, in texturepacker's layout","page":%d`, emit.Generator, page)
}
