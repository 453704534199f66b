package unity

import (
	"image"
	"image/png"
	"io/fs"
	"slices"
	"strconv"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

func pageFile(o emit.Output, page int) string { return o.PictureName(page) + ".png" }

// earlierPages returns the meta files of the pages that the atlas had, up to
// the first that is missing or damaged.
func earlierPages(o emit.Output) (pages []*metaFile) {
	for len(pages) < limit.Pages {
		m, err := parseMeta(o.ReadExisting(pageFile(o, len(pages)) + Suffix))
		if err != nil {
			break
		}
		pages = append(pages, m)
	}
	return pages
}

// An entry is what a meta file says of a sprite.
type entry struct {
	page   int
	fields yamlBlocks
}

type entryIndex struct{ bySpriteID, byName map[string]entry }

func indexEntries(pages []*metaFile) entryIndex {
	index := entryIndex{map[string]entry{}, map[string]entry{}}
	for page, m := range slices.Backward(pages) {
		for _, fields := range m.entries() {
			index.bySpriteID[fields.scalar("spriteID")] = entry{page, fields}
			index.byName[fields.scalar("name")] = entry{page, fields}
		}
	}
	return index
}

// find follows a sprite with a stable ID through a rename.
func (index entryIndex) find(s *atlas.Sprite) (entry, bool) {
	spriteID, _ := derivedIDs(s)
	if e, ok := index.bySpriteID[spriteID]; ok {
		return e, true
	}
	e, ok := index.byName[s.Name]
	return e, ok
}

// earlierLayout returns the page and rectangle that each of the sprites had.
// Rectangles are stored from the bottom, so they are empty where the picture has gone.
func earlierLayout(o emit.Output, sprites []*atlas.Sprite) *atlas.Atlas {
	pages := earlierPages(o)
	if len(pages) == 0 {
		return nil
	}
	earlier := &atlas.Atlas{Pages: make([]atlas.Page, len(pages))}
	for i := range pages {
		earlier.Pages[i].Size = pictureSize(o.Existing, pageFile(o, i))
	}
	index := indexEntries(pages)
	for _, s := range sprites {
		if e, ok := index.find(s); ok {
			earlier.Sprites = append(earlier.Sprites, atlas.Sprite{Name: s.Name, Page: e.page, Rect: e.rect(earlier.Pages[e.page].Size)})
		}
	}
	return earlier
}

// rect returns the entry's rectangle from the top of its page, or an empty one if it is not on it.
func (e entry) rect(page image.Point) image.Rectangle {
	fields := e.fields.children("rect")
	number := func(key string) int {
		n, _ := strconv.ParseInt(fields.scalar(key), 10, 32)
		return int(n)
	}
	x, bottom := number("x"), page.Y-number("y")
	rect := image.Rect(x, bottom-number("height"), x+number("width"), bottom)
	if !rect.In(image.Rectangle{Max: page}) {
		return image.Rectangle{}
	}
	return rect
}

// pictureSize returns the smallest size for a file that cannot be read.
func pictureSize(fsys fs.FS, name string) image.Point {
	file, err := fsys.Open(name)
	if err != nil {
		return image.Pt(1, 1)
	}
	defer func() { _ = file.Close() }()
	config, _ := png.DecodeConfig(file)
	return image.Pt(max(config.Width, 1), max(config.Height, 1))
}
