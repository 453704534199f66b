// Package starling writes and reads the XML of Starling and Sparrow.
package starling

import (
	"fmt"
	"regexp"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// Writer writes an XML file for each page.
var Writer = emit.Writer{
	Write: write, CheckName: emit.CheckXML, CheckPage: emit.CheckXML, Warn: warn,
	Mark: regexp.MustCompile(` generator="` + emit.Generator + `" page="(\d+)">`),
}

func write(j *emit.Job) error {
	names := padNumbers(j)
	for i, page := range j.Pages {
		j.Printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"+`<TextureAtlas imagePath="%s" width="%d" height="%d"`,
			emit.EscapeXML(page.File), page.Size.X, page.Size.Y)
		if j.Scale != 1 {
			j.Printf(` scale="%s"`, emit.Number(j.Scale))
		}
		if i+1 < len(j.Pages) {
			j.Printf(` next="%s"`, emit.EscapeXML(j.PageFile(i+1)))
		}
		j.Printf(" %s>\n", mark(i))
		lenders := lendersOf(j.OnPage[i])
		for _, s := range j.OnPage[i] {
			writeSubTexture(j, s, names.of(s.Name), lenders)
		}
		j.Print("</TextureAtlas>\n")
		j.Finish(j.PageFile(i))
	}
	return nil
}

func mark(page int) string { return fmt.Sprintf(`generator=%q page="%d"`, emit.Generator, page) }

func writeSubTexture(j *emit.Job, s *atlas.Sprite, name string, lenders pivotLenders) {
	j.Printf(`  <SubTexture name="%s" x="%d" y="%d" width="%d" height="%d"`,
		emit.EscapeXML(name), s.Rect.Min.X, s.Rect.Min.Y, s.Rect.Dx(), s.Rect.Dy())
	if s.Rotation != atlas.Upright {
		j.Print(` rotated="true"`)
	}
	if s.Trimmed() {
		j.Printf(` frameX="%d" frameY="%d" frameWidth="%d" frameHeight="%d"`, -s.Offset.X, -s.Offset.Y, s.Size.X, s.Size.Y)
	}
	switch p := s.Pivot; {
	case p != nil && *p == atlas.Pivot{}:
		j.Printf(` pivotX="0" pivotY="%s"`, emit.Number(nearlyZero))
	case p != nil:
		j.Printf(` pivotX="%s" pivotY="%s"`, emit.Rounded(p.X*float64(s.Size.X)), emit.Rounded(p.Y*float64(s.Size.Y)))
	case lenders.find(name) != nil:
		j.Printf(` pivotX="%s" pivotY="0"`, emit.Number(nearlyZero))
	}
	if name != s.Name {
		j.Printf(` sprite="%s"`, emit.EscapeXML(s.Name))
	}
	j.Print("/>\n")
}
