package interop

import (
	"errors"
	"fmt"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

const plistHeader = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0"><dict>
`

func checkCocosName(name string) error {
	if strings.HasSuffix(name, ".9.png") {
		return errors.New("the engine would look for a nine-patch's guide pixels on the page")
	}
	return checkXML(name)
}

func writeCocos(j *job) error {
	for i, page := range j.Pages {
		j.print(plistHeader + "<key>frames</key><dict>\n")
		for _, s := range j.onPage[i] {
			j.cocosFrame(s)
		}
		j.printf("</dict>\n<key>metadata</key><dict>\n"+
			"<key>format</key><integer>3</integer>\n"+
			"<key>pixelFormat</key><string>RGBA8888</string>\n"+
			"<key>premultiplyAlpha</key><%t/>\n"+
			"<key>size</key><string>{%d,%d}</string>\n"+
			"<key>textureFileName</key><string>%s</string>\n",
			j.Premultiplied, page.Size.X, page.Size.Y, escapeXML(page.File))
		if j.Scale != 1 {
			j.printf("<key>scale</key><real>%s</real>\n", number(j.Scale))
		}
		if i+1 < len(j.Pages) {
			j.printf("<key>next</key><string>%s</string>\n", escapeXML(j.pageFile(i+1)))
		}
		j.print(cocosMark(i) + "\n</dict>\n</dict></plist>\n")
		j.finish(j.pageFile(i))
	}
	return nil
}

func cocosMark(page int) string {
	return fmt.Sprintf("<key>generator</key><string>%s</string><key>page</key><integer>%d</integer>", generator, page)
}

// cocosFrame writes the offset from centre to centre, with y up.
func (j *job) cocosFrame(s *atlas.Sprite) {
	kept := s.Kept()
	twice := kept.Min.Add(kept.Max).Sub(s.Size)
	j.printf("<key>%s</key><dict><key>aliases</key><array/>", escapeXML(s.Name))
	if p := s.Pivot; p != nil {
		j.printf("<key>anchor</key><string>{%s,%s}</string>", rounded(p.X), rounded(1-p.Y))
	}
	j.printf("<key>spriteOffset</key><string>{%s,%s}</string>"+
		"<key>spriteSize</key><string>{%d,%d}</string>"+
		"<key>spriteSourceSize</key><string>{%d,%d}</string>"+
		"<key>textureRect</key><string>{{%d,%d},{%[3]d,%[4]d}}</string>"+
		"<key>textureRotated</key><%[9]t/></dict>\n",
		number(float64(twice.X)/2), number(float64(-twice.Y)/2), kept.Dx(), kept.Dy(), s.Size.X, s.Size.Y,
		s.Rect.Min.X, s.Rect.Min.Y, s.Rotation != atlas.Upright)
}
