package source

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
)

// A Split says into which pictures a file is taken apart. One that has no such parts stays whole.
type Split struct {
	// Layers gives each visible layer or group that lies in no group, in place on the canvas.
	Layers bool
	// Slices gives each Aseprite slice.
	Slices bool
}

// An Item is a file, or one of the pictures that it is split into.
type Item struct {
	// Name is empty for the whole file. No two items of a file have the same.
	Name string
	// Layer is the part of Name that names a layer.
	Layer string
	// Render returns the art, whose images are valid until the decoder next renders or decodes.
	Render func() (Art, error)
}

// Open returns the items in data, which must not change while they are in use.
// They are rendered one at a time, so a file of many layers takes the memory of one.
//
// The format is known by content. The file's name serves to tell a .9.png and
// to explain a failure; errors do not repeat it.
func (d *Decoder) Open(fileName string, data []byte, split Split) ([]Item, error) {
	if err := limit.CheckContent(data); err != nil {
		return nil, err
	}
	f, err := formatOf(fileName, data)
	if err != nil {
		return nil, err
	}
	if f.split != nil && split != (Split{}) {
		if items, err := f.split(d, data, split); err != nil || items != nil {
			return items, err
		}
	}
	return []Item{{Render: func() (Art, error) {
		art, err := f.decode(d, data)
		if err != nil || !IsNinePatch(fileName) {
			return art, err
		}
		return art, art.stripGuides()
	}}}, nil
}

// Decode returns the whole of a file as pixels, as [Decoder.Open] reads it.
func (d *Decoder) Decode(fileName string, data []byte) (Art, error) {
	items, err := d.Open(fileName, data, Split{})
	if err != nil {
		return Art{}, err
	}
	art, err := items[0].Render()
	if err != nil {
		return Art{}, err
	}
	for i := range art.Frames {
		if err := art.Frames[i].rasterize(); err != nil {
			return Art{}, err
		}
	}
	return art, nil
}

// itemNames returns names for the layers or slices of a file, fit to be parts of a sprite's name.
func itemNames(written []string, unnamed string) []string {
	names := make([]string, len(written))
	for i, name := range written {
		name = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) || r == '\\' {
				return '_'
			}
			return r
		}, norm.NFC.String(name))
		steps := strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
		names[i] = strings.TrimSpace(strings.Join(steps, "/"))
	}
	return unique(names, unnamed)
}

// unique numbers the later holders of a name, in place: walk, walk-2.
func unique(names []string, unnamed string) []string {
	// last holds the highest number tried for each name that is taken.
	last := make(map[string]int, len(names))
	for _, name := range names {
		last[cmp.Or(name, unnamed)] = 0
	}
	for i, name := range names {
		base := cmp.Or(name, unnamed)
		names[i] = base
		for last[base]++; last[base] > 1; last[base]++ {
			names[i] = fmt.Sprintf("%s-%d", base, last[base])
			if _, taken := last[names[i]]; !taken {
				break
			}
		}
	}
	return names
}

// checkLayers refuses a split into so many canvases. Only what is painted on
// them takes time and memory, unless they are packed untrimmed.
func checkLayers(canvases int64, size image.Point) error {
	if most := limit.SplitPixels / pixelsIn(size); canvases > most {
		return fmt.Errorf("its layers come to %d sprites, over the limit of %d for a canvas of %d×%d; group some, or split the file",
			canvases, most, size.X, size.Y)
	}
	return nil
}

func pixelsIn(size image.Point) int64 { return int64(size.X) * int64(size.Y) }
