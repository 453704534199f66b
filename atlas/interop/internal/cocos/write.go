// Package cocos writes and reads the property lists of cocos2d and Axmol.
package cocos

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

const plistHeader = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0"><dict>
`

// Writer writes a property list in format 3 for each page.
var Writer = emit.Writer{
	Write: write, CheckName: checkName, CheckPage: emit.CheckXML,
	Mark: regexp.MustCompile(`<string>` + emit.Generator + `</string><key>page</key><integer>(\d+)<`),
}

func checkName(name string) error {
	if strings.HasSuffix(name, ".9.png") {
		return errors.New("the engine would look for a nine-patch's guide pixels on the page")
	}
	return emit.CheckXML(name)
}

func write(j *emit.Job) error {
	for i, page := range j.Pages {
		j.Print(plistHeader + "<key>frames</key><dict>\n")
		for _, s := range j.OnPage[i] {
			if err := writeFrame(j, s); err != nil {
				return err
			}
		}
		j.Printf("</dict>\n<key>metadata</key><dict>\n"+
			"<key>format</key><integer>3</integer>\n"+
			"<key>pixelFormat</key><string>RGBA8888</string>\n"+
			"<key>premultiplyAlpha</key><%t/>\n"+
			"<key>size</key><string>{%d,%d}</string>\n"+
			"<key>textureFileName</key><string>%s</string>\n",
			j.Premultiplied, page.Size.X, page.Size.Y, emit.EscapeXML(page.File))
		if j.Scale != 1 {
			j.Printf("<key>scale</key><real>%s</real>\n", emit.Number(j.Scale))
		}
		if i+1 < len(j.Pages) {
			j.Printf("<key>next</key><string>%s</string>\n", emit.EscapeXML(j.PageFile(i+1)))
		}
		j.Print(mark(i) + "\n</dict>\n</dict></plist>\n")
		j.Finish(j.PageFile(i))
	}
	return nil
}

func mark(page int) string {
	return fmt.Sprintf("<key>generator</key><string>%s</string><key>page</key><integer>%d</integer>", emit.Generator, page)
}

// writeFrame writes the offset from centre to centre, with y up.
func writeFrame(j *emit.Job, s *atlas.Sprite) error {
	kept, corner := s.Kept(), s.Quads()[0].Rect.Min
	twice := kept.Min.Add(kept.Max).Sub(s.Size)
	j.Printf("<key>%s</key><dict><key>aliases</key><array/>", emit.EscapeXML(s.Name))
	if p := s.Pivot; p != nil {
		j.Printf("<key>anchor</key><string>{%s,%s}</string>", emit.Rounded(p.X), emit.Rounded(1-p.Y))
	}
	j.Printf("<key>spriteOffset</key><string>{%s,%s}</string>"+
		"<key>spriteSize</key><string>{%d,%d}</string>"+
		"<key>spriteSourceSize</key><string>{%d,%d}</string>"+
		"<key>textureRect</key><string>{{%d,%d},{%[3]d,%[4]d}}</string>"+
		"<key>textureRotated</key><%[9]t/>",
		emit.Number(float64(twice.X)/2), emit.Number(float64(-twice.Y)/2), kept.Dx(), kept.Dy(), s.Size.X, s.Size.Y,
		corner.X, corner.Y, s.Rotation != atlas.Upright)
	if len(s.Parts) > 0 {
		if err := writePolygon(j, s); err != nil {
			return err
		}
	}
	j.Print("</dict>\n")
	return nil
}
