package interop

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"strings"
	"text/template"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
)

// Template returns a format that runs a [text/template], whose data and
// functions docs/engines.md lists. The template's file name gives the output's
// extension: "sprites.lua.tmpl" writes NAME.lua.
func Template(fileName string, source []byte) (Format, error) {
	source, err := text.Decode(source)
	if err = cmp.Or(err, limit.CheckContent(source)); err != nil {
		return Format{}, fmt.Errorf("%s: %w", fileName, err)
	}
	if len(source) > limit.SettingsBytes {
		return Format{}, fmt.Errorf("%s: %w", fileName, limit.TooLarge(int64(len(source)), limit.SettingsBytes))
	}
	parsed, err := template.New(fileName).Funcs(templateFuncs).Parse(strings.ReplaceAll(string(source), "\r\n", "\n"))
	if err != nil {
		return Format{}, err
	}
	return Format{
		Name: fileName, Engine: "A template", Suffix: templateSuffix(fileName), Rotations: clockwise,
		Pivots: true, NineSlices: true, Animations: true, Scale: true, Premultiplied: true,
		write: func(j *job) error {
			if err := parsed.Execute(&j.out, j.templateData()); err != nil {
				return err
			}
			j.finish(j.pageFile(0))
			return nil
		},
	}, nil
}

func templateSuffix(fileName string) string {
	base := path.Base(strings.ReplaceAll(fileName, `\`, "/"))
	switch ext := path.Ext(base); strings.ToLower(ext) {
	case ".tmpl", ".tpl", ".gotmpl", ".template":
		base = strings.TrimSuffix(base, ext)
	}
	return cmp.Or(path.Ext(base), ".txt")
}

// The types below are what a template sees. They are flatter than the model,
// and stay as they are when it changes.

type templateAtlas struct {
	Name          string
	Scale         float64
	Premultiplied bool
	Pages         []templatePage
	Sprites       []*templateSprite
	Animations    []templateAnimation
}

type templatePage struct {
	File          string
	Width, Height int
	Sprites       []*templateSprite
}

type templateSprite struct {
	Name, ID, Identifier      string
	Page, X, Y, Width, Height int
	Rotated, Trimmed          bool
	OffsetX, OffsetY          int
	SourceWidth, SourceHeight int
	Pivot                     *atlas.Pivot
	Borders                   *atlas.Borders
	Boxes                     []templateBox
}

type templateBox struct {
	Name                string
	X, Y, Width, Height int
}

type templateAnimation struct {
	Name, Identifier, Direction string
	Repeat                      int
	Frames                      []templateFrame
}

type templateFrame struct {
	Sprite       string
	Milliseconds float64
}

func (j *job) templateData() templateAtlas {
	data := templateAtlas{Name: j.name, Scale: j.Scale, Premultiplied: j.Premultiplied}
	for _, page := range j.Pages {
		data.Pages = append(data.Pages, templatePage{File: page.File, Width: page.Size.X, Height: page.Size.Y})
	}
	for i, id := range identifiers(j.spriteNames()) {
		s := &j.Sprites[i]
		sprite := &templateSprite{
			s.Name, s.ID, id, s.Page, s.Rect.Min.X, s.Rect.Min.Y, s.Kept().Dx(), s.Kept().Dy(),
			s.Rotation != atlas.Upright, s.Trimmed(), s.Offset.X, s.Offset.Y, s.Size.X, s.Size.Y, s.Pivot, s.Borders, nil,
		}
		for _, box := range s.Boxes {
			sprite.Boxes = append(sprite.Boxes, templateBox{box.Name, box.Rect.Min.X, box.Rect.Min.Y, box.Rect.Dx(), box.Rect.Dy()})
		}
		data.Sprites = append(data.Sprites, sprite)
		data.Pages[s.Page].Sprites = append(data.Pages[s.Page].Sprites, sprite)
	}
	for i, id := range identifiers(j.animationNames()) {
		a := &j.Animations[i]
		animation := templateAnimation{a.Name, id, a.Direction.String(), a.Repeat, nil}
		for _, frame := range a.Frames {
			animation.Frames = append(animation.Frames, templateFrame{frame.Sprite, milliseconds(frame.Duration)})
		}
		data.Animations = append(data.Animations, animation)
	}
	return data
}

var templateFuncs = template.FuncMap{
	"json": func(value any) (string, error) {
		data, err := json.Marshal(value)
		return string(data), err
	},
	"xml":   func(name string) (string, error) { return escapeXML(name), checkXML(name) },
	"css":   escapeCSS,
	"csv":   func(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` },
	"c":     quoteWithCodes(`\%03o`),
	"lua":   quoteWithCodes(`\%03d`),
	"upper": strings.ToUpper,
	"lower": strings.ToLower,
	"add":   arithmetic(func(x, y float64) float64 { return x + y }),
	"sub":   arithmetic(func(x, y float64) float64 { return x - y }),
	"mul":   arithmetic(func(x, y float64) float64 { return x * y }),
	"div":   arithmetic(func(x, y float64) float64 { return x / y }),
}

// quoteWithCodes returns a function that writes a string literal, with each
// awkward byte as a number. "?" is one, since it can start a trigraph in C.
func quoteWithCodes(verb string) func(string) string {
	return func(name string) string {
		out := []byte{'"'}
		for _, b := range []byte(name) {
			if b < ' ' || b == '"' || b == '\\' || b == '?' || b == 0x7F {
				out = fmt.Appendf(out, verb, b)
			} else {
				out = append(out, b)
			}
		}
		return string(out) + `"`
	}
}

// A decimal prints without an exponent.
type decimal float64

func (d decimal) String() string { return number(float64(d)) }

func arithmetic(operation func(x, y float64) float64) func(x, y reflect.Value) (decimal, error) {
	float := reflect.TypeFor[float64]()
	return func(x, y reflect.Value) (decimal, error) {
		if !x.IsValid() || !y.IsValid() || !x.CanConvert(float) || !y.CanConvert(float) {
			return 0, errors.New("it takes two numbers")
		}
		return decimal(operation(x.Convert(float).Float(), y.Convert(float).Float())), nil
	}
}
