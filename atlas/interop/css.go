package interop

import (
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas"
)

const cssMark = "/* Written by " + generator + ". */\n"

// writeCSS writes the class NAME-SPRITE for each sprite and NAME--ANIMATION
// for each animation.
func writeCSS(j *job) error {
	sheet := styleSheet{job: j, owners: make(map[string]string, len(j.Sprites))}
	for _, page := range j.Pages {
		sheet.backgrounds = append(sheet.backgrounds, fmt.Sprintf(`; background: url("%s")`, &url.URL{Path: page.File}))
	}
	j.print("@charset \"UTF-8\";\n" + cssMark)
	prefix := family(j.name) + "-"
	for i := range j.Sprites {
		s := &j.Sprites[i]
		if _, err := sheet.startRule(prefix, s.Name, s); err != nil {
			return err
		}
		j.print(" }\n")
	}
	for i := range j.Animations {
		if err := sheet.animation(prefix+"-", &j.Animations[i]); err != nil {
			return err
		}
	}
	j.finish(j.pageFile(0))
	return nil
}

type styleSheet struct {
	*job
	backgrounds []string
	// owners maps each class to the name that it was made from.
	owners map[string]string
}

// startRule opens the rule that shows s, and returns its class, escaped.
func (c *styleSheet) startRule(prefix, name string, s *atlas.Sprite) (string, error) {
	// A class attribute is split at spaces, and HTML has no way to write NUL.
	class := strings.Map(func(r rune) rune {
		if r <= ' ' {
			return '_'
		}
		return r
	}, prefix+name)
	if other, taken := c.owners[class]; taken {
		return "", fmt.Errorf("%q and %q would both be the class %q; rename one of them", other, name, class)
	}
	c.owners[class] = name
	class = escapeCSS(class)
	c.printf(".%s { display: inline-block; box-sizing: border-box; ", class)
	c.look(s)
	if p := s.Pivot; p != nil {
		c.printf(" transform-origin: %s%% %s%%;", rounded(100*p.X), rounded(100*p.Y))
	}
	return class, nil
}

// look pads a trimmed sprite to its canvas; content-box keeps its neighbours
// out of the padding.
func (c *styleSheet) look(s *atlas.Sprite) {
	kept, page := s.Kept(), c.Pages[s.Page].Size
	c.lengths("width:", s.Size.X)
	c.lengths("; height:", s.Size.Y)
	c.lengths("; padding:", kept.Min.Y, s.Size.X-kept.Max.X, s.Size.Y-kept.Max.Y, kept.Min.X)
	c.lengths(c.backgrounds[s.Page], -s.Rect.Min.X, -s.Rect.Min.Y)
	c.lengths(" /", page.X, page.Y)
	c.print(" no-repeat content-box;")
}

func (c *styleSheet) lengths(before string, pagePixels ...int) {
	c.print(before)
	for _, length := range pagePixels {
		c.print(" ")
		c.print(rounded(float64(length) / c.Scale))
		c.print("px")
	}
}

func (c *styleSheet) animation(prefix string, a *atlas.Animation) error {
	frames, plays, err := playlist(a, true)
	if err != nil {
		return err
	}
	class, err := c.startRule(prefix, a.Name, c.byName[frames[0].Sprite])
	if err != nil {
		return err
	}
	var total, start time.Duration
	for _, frame := range frames {
		total += frame.Duration
	}
	count := "infinite"
	if plays > 0 {
		count = fmt.Sprint(plays, " forwards")
	}
	c.printf(" animation: %s %sms step-end %s; }\n@keyframes %[1]s {\n", class, number(milliseconds(total)), count)
	for i, frame := range frames {
		c.printf("  %s%%", rounded(100*float64(start)/float64(total)))
		if i == len(frames)-1 {
			c.print(", 100%")
		}
		c.print(" { ")
		c.look(c.byName[frame.Sprite])
		c.print(" }\n")
		start += frame.Duration
	}
	c.print("}\n")
	return nil
}

// escapeCSS returns text as an identifier. It leaves no "<", so that the
// result is safe inside a style element.
func escapeCSS(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case unicode.IsLetter(r) || r == '_' || i > 0 && (r == '-' || unicode.IsDigit(r) && text[:i] != "-"):
			out.WriteRune(r)
		case strings.ContainsRune("/.@+-", r):
			out.WriteByte('\\')
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\%x `, r)
		}
	}
	return out.String()
}
