// Package css writes a style sheet with a class for each sprite and animation.
package css

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

const header = "@charset \"UTF-8\";\n/* Written by " + emit.Generator + ". */\n"

// Writer writes the style sheet.
var Writer = emit.Writer{Write: write, Mark: regexp.MustCompile(`\A` + regexp.QuoteMeta(header))}

// write writes the class NAME-SPRITE for each sprite and NAME--ANIMATION
// for each animation.
func write(j *emit.Job) error {
	sheet := styleSheet{Job: j, owners: make(map[string]string, len(j.Sprites))}
	for _, page := range j.Pages {
		sheet.backgrounds = append(sheet.backgrounds, fmt.Sprintf(`; background: url("%s")`, &url.URL{Path: page.File}))
	}
	j.Print(header)
	prefix := emit.Family(j.Name) + "-"
	for i := range j.Sprites {
		s := &j.Sprites[i]
		if _, err := sheet.startRule(prefix, s.Name, s); err != nil {
			return err
		}
		j.Print(" }\n")
	}
	for i := range j.Animations {
		if err := sheet.animation(prefix+"-", &j.Animations[i]); err != nil {
			return err
		}
	}
	j.Finish(j.MainFile())
	return nil
}

type styleSheet struct {
	*emit.Job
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
	class = Escape(class)
	c.Printf(".%s { display: inline-block; box-sizing: border-box; ", class)
	c.look(s)
	if c.PixelArt {
		c.Print(" image-rendering: pixelated;")
	}
	if p := s.Pivot; p != nil {
		c.Printf(" transform-origin: %s%% %s%%;", emit.Rounded(100*p.X), emit.Rounded(100*p.Y))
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
	c.Print(" no-repeat content-box;")
}

func (c *styleSheet) lengths(before string, pagePixels ...int) {
	c.Print(before)
	for _, length := range pagePixels {
		c.Print(" ")
		c.Print(emit.Rounded(float64(length) / c.Scale))
		c.Print("px")
	}
}

func (c *styleSheet) animation(prefix string, a *atlas.Animation) error {
	frames, plays, err := emit.Playlist(a, true)
	if err != nil {
		return err
	}
	class, err := c.startRule(prefix, a.Name, c.ByName[frames[0].Sprite])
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
	c.Printf(" animation: %s %sms step-end %s; }\n@keyframes %[1]s {\n", class, emit.Number(emit.Milliseconds(total)), count)
	for i, frame := range frames {
		c.Printf("  %s%%", emit.Rounded(100*float64(start)/float64(total)))
		if i == len(frames)-1 {
			c.Print(", 100%")
		}
		c.Print(" { ")
		c.look(c.ByName[frame.Sprite])
		c.Print(" }\n")
		start += frame.Duration
	}
	c.Print("}\n")
	return nil
}

// Escape returns text as an identifier. It leaves no "<", so that the
// result is safe inside a style element.
func Escape(text string) string {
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
