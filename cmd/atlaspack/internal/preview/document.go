package preview

import (
	"encoding/binary"
	"image"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
)

// The types below are /build.json, which page/model.js reads. Whatever the
// atlas package can work out is worked out here, not again in the page.

type buildDoc struct {
	Atlases []atlasDoc    `json:"atlases"`
	Scenes  []build.Scene `json:"scenes"`
}

type atlasDoc struct {
	Name       string         `json:"name"`
	Variant    string         `json:"variant"`
	Scale      float64        `json:"scale"`
	Gutter     int            `json:"gutter"`
	Companions []string       `json:"companions"`
	Cost       costDoc        `json:"cost"`
	Pages      []pageDoc      `json:"pages"`
	Sprites    []spriteDoc    `json:"sprites"`
	Animations []animationDoc `json:"animations"`
	Textures   []textureDoc   `json:"textures"`
}

type textureDoc struct {
	build.Texture
	// Pictures has a key for each page.
	Pictures []string `json:"pictures"`
}

type costDoc struct {
	Area        int64 `json:"area"`
	Covered     int64 `json:"covered"`
	FileSize    int64 `json:"fileSize"`
	VideoMemory int64 `json:"videoMemory"`
}

type pageDoc struct {
	Size     [2]int   `json:"size"`
	Pictures []string `json:"pictures"`
	// Exact is the key of the page as it was before it was encoded.
	Exact string  `json:"exact,omitempty"`
	Cost  costDoc `json:"cost"`
}

type spriteDoc struct {
	Name   string `json:"name"`
	ID     string `json:"id,omitempty"`
	Source string `json:"source,omitempty"`
	// Digest lets the page follow a sprite that is renamed.
	Digest   uint32    `json:"digest,omitempty"`
	Parts    []partDoc `json:"parts"`
	Kept     [4]int    `json:"kept"`
	Size     [2]int    `json:"size"`
	Unscaled []int     `json:"unscaled,omitempty"`
	Pivot    []float64 `json:"pivot,omitempty"`
	Borders  []int     `json:"borders,omitempty"`
	Boxes    []boxDoc  `json:"boxes,omitempty"`
}

type partDoc struct {
	Page        int               `json:"page"`
	Rect        [4]int            `json:"rect"`
	Area        [4]int            `json:"area"`
	Orientation atlas.Orientation `json:"orientation"`
}

type boxDoc struct {
	Name string `json:"name"`
	Rect [4]int `json:"rect"`
}

type animationDoc struct {
	Name      string          `json:"name"`
	Direction atlas.Direction `json:"direction"`
	Repeat    int             `json:"repeat"`
	Frames    []frameDoc      `json:"frames"`
	Cycle     []int           `json:"cycle"`
	Steps     int             `json:"steps"`
}

type frameDoc struct {
	Sprite       string  `json:"sprite"`
	Milliseconds float64 `json:"ms"`
}

// describe returns a's document, given a key for each of its pictures.
func describe(a *shownAtlas, pictures []string) atlasDoc {
	total, pages := a.Usage()
	doc := atlasDoc{
		Name: a.Name, Scale: a.Scale, Gutter: a.Gutter, Cost: describeCost(total, []int64{a.Bytes}),
		Variant: a.Variant, Textures: []textureDoc{}, Companions: append([]string{}, a.Companions...),
		Pages:      make([]pageDoc, len(a.Pages)),
		Sprites:    make([]spriteDoc, len(a.Sprites)),
		Animations: make([]animationDoc, len(a.Animations)),
	}
	perPage := 1 + len(a.Companions)
	for i, page := range a.Pages {
		from, to := i*perPage, (i+1)*perPage
		doc.Pages[i] = pageDoc{
			Size: [2]int{page.Size.X, page.Size.Y}, Pictures: pictures[from:to], Cost: describeCost(pages[i], a.FileSizes[from:to]),
		}
	}
	for i := range a.Sprites {
		doc.Sprites[i] = describeSprite(&a.Sprites[i], a.Detail)
	}
	for i := range a.Animations {
		doc.Animations[i] = describeAnimation(&a.Animations[i])
	}
	return doc
}

func describeCost(u atlas.Usage, fileSizes []int64) costDoc {
	doc := costDoc{Area: u.Area, Covered: u.Covered, VideoMemory: u.VideoMemory}
	for _, size := range fileSizes {
		doc.FileSize += size
	}
	return doc
}

func describeSprite(s *atlas.Sprite, built *build.Detail) spriteDoc {
	doc := spriteDoc{
		Name: s.Name, ID: s.ID, Kept: describeRect(s.Kept()), Size: [2]int{s.Size.X, s.Size.Y},
	}
	if built != nil {
		digest := built.Digests[s.Name]
		doc.Source, doc.Digest = built.Sources[s.Name], binary.LittleEndian.Uint32(digest[:])
	}
	if s.Unscaled != (image.Point{}) {
		doc.Unscaled = []int{s.Unscaled.X, s.Unscaled.Y}
	}
	for _, p := range s.Quads() {
		doc.Parts = append(doc.Parts, partDoc{p.Page, describeRect(p.Rect), describeRect(p.Area), p.Orientation})
	}
	if p := s.Pivot; p != nil {
		doc.Pivot = []float64{p.X, p.Y}
	}
	if b := s.Borders; b != nil {
		doc.Borders = []int{b.Left, b.Top, b.Right, b.Bottom}
	}
	for _, box := range s.Boxes {
		doc.Boxes = append(doc.Boxes, boxDoc{box.Name, describeRect(box.Rect)})
	}
	return doc
}

func describeRect(r image.Rectangle) [4]int { return [4]int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

func describeAnimation(a *atlas.Animation) animationDoc {
	doc := animationDoc{Name: a.Name, Direction: a.Direction, Repeat: a.Repeat, Cycle: a.Cycle(), Steps: a.Steps()}
	for _, frame := range a.Frames {
		doc.Frames = append(doc.Frames, frameDoc{frame.Sprite, float64(frame.Duration) / float64(time.Millisecond)})
	}
	return doc
}
