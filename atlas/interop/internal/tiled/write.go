// Package tiled writes the tilesets of the Tiled map editor.
package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// Suffix is that of a tileset in XML.
const Suffix = ".tsx"

// Writer writes a tileset for each page. It sets the image and the grid, and
// keeps all else that an existing one says: terrains, collisions, properties.
// Tiled drops the mark when it saves, so a file that it has added to is never
// removed as stale.
var Writer = emit.Writer{
	Write: write, CheckPage: emit.CheckXML, Merges: Suffix,
	Mark: regexp.MustCompile(`<!-- ` + emit.Generator + `, page (\d+) -->`),
}

func write(j *emit.Job) error {
	grid := j.Grid
	if grid.Spacing.X != grid.Spacing.Y {
		return fmt.Errorf("tiles of %d×%d lie %d apart across and %d down, and Tiled has one spacing; leave out align and mip-levels",
			grid.Cell.X, grid.Cell.Y, grid.Spacing.X, grid.Spacing.Y)
	}
	for i := range j.Sprites {
		if s := &j.Sprites[i]; s.Size != grid.Cell {
			return fmt.Errorf("sprite %q is %d×%d, and a tile is %d×%d; give all one size, or cut sheets with --grid",
				s.Name, s.Size.X, s.Size.Y, grid.Cell.X, grid.Cell.Y)
		}
	}
	for i := range j.Pages {
		file := j.PageFile(i)
		set, err := parse(j.ReadExisting(file))
		if err != nil {
			return fmt.Errorf("%s is not a tileset that can be updated: %w; restore or remove it", file, err)
		}
		name := strings.TrimSuffix(path.Base(file), Suffix)
		ofOtherArt := func(a xml.Attr) bool {
			return a.Name.Local == "source" && a.Value != j.Pages[i].File && !strings.HasPrefix(a.Value, name+".")
		}
		if slices.ContainsFunc(set.image, ofOtherArt) {
			return fmt.Errorf("%s is the tileset of another image; set its source to %s, or choose another output name", file, j.Pages[i].File)
		}
		set.describe(grid, &j.Pages[i], name)
		set.write(j, i)
		j.Finish(file)
	}
	return nil
}

// A tileset is a file's root element. What lies in it, but for its image, is
// kept as it was written.
type tileset struct {
	attributes, image attributes
	before, after     []byte
}

type attributes []xml.Attr

func (list *attributes) set(name, value string, replace bool) {
	i := slices.IndexFunc(*list, func(a xml.Attr) bool { return a.Name.Local == name })
	if i < 0 {
		*list = append(*list, xml.Attr{Name: xml.Name{Local: name}, Value: value})
	} else if replace {
		(*list)[i].Value = value
	}
}

func (list attributes) String() string {
	var out strings.Builder
	for _, a := range list {
		fmt.Fprintf(&out, ` %s="%s"`, a.Name.Local, emit.EscapeXML(a.Value))
	}
	return out.String()
}

// parse reads an existing tileset, or starts a new one if there is none.
func parse(data []byte) (tileset, error) {
	data, err := text.Decode(data)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return tileset{before: []byte("\n "), after: []byte("\n")}, err
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	var set tileset
	decoder := xml.NewDecoder(bytes.NewReader(data))
	for start := int64(0); ; {
		at := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return set, errors.New("it has no <tileset>")
		} else if err != nil {
			return set, err
		}
		switch element := token.(type) {
		case xml.StartElement:
			if start == 0 && element.Name.Local == "tileset" {
				set.attributes, start = element.Attr, decoder.InputOffset()
				continue
			}
			if err := decoder.Skip(); err != nil {
				return set, err
			}
			if start > 0 && element.Name.Local == "image" {
				set.image, set.before, start = element.Attr, data[start:at], decoder.InputOffset()
			}
		case xml.EndElement:
			if set.image == nil {
				return set, errors.New("it has no <image> of its own")
			}
			set.after = data[start:at]
			return set, nil
		}
	}
}

// describe sets what the atlas decides.
func (set *tileset) describe(grid *atlas.Grid, page *atlas.Page, name string) {
	// Tiled counts every cell that fits, whatever the file says.
	spacing := grid.Spacing.X
	columns := (page.Size.X - grid.Margin + spacing) / (grid.Cell.X + spacing)
	rows := (page.Size.Y - grid.Margin + spacing) / (grid.Cell.Y + spacing)
	set.attributes.set("version", "1.8", false)
	set.attributes.set("name", name, false)
	names := [...]string{"tilewidth", "tileheight", "spacing", "margin", "tilecount", "columns"}
	for i, n := range [...]int{grid.Cell.X, grid.Cell.Y, spacing, grid.Margin, columns * rows, columns} {
		set.attributes.set(names[i], strconv.Itoa(n), true)
	}
	set.image.set("source", page.File, true)
	set.image.set("width", strconv.Itoa(page.Size.X), true)
	set.image.set("height", strconv.Itoa(page.Size.Y), true)
}

func (set *tileset) write(j *emit.Job, page int) {
	j.Print(xml.Header)
	if len(bytes.TrimSpace(set.before))+len(bytes.TrimSpace(set.after)) == 0 {
		j.Printf("<!-- %s, page %d -->\n", emit.Generator, page)
	}
	j.Printf("<tileset%s>%s<image%s/>%s</tileset>\n", set.attributes, set.before, set.image, set.after)
}
