package preview

import (
	"image"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

// The types below are /build.json, which page/model.js reads. Whatever the
// atlas package can work out is worked out here, not again in the page.

type buildDoc struct {
	Title   string     `json:"title"`
	Atlases []atlasDoc `json:"atlases"`
}

type atlasDoc struct {
	Name       string         `json:"name"`
	Needs      []string       `json:"needs"`
	Scale      float64        `json:"scale"`
	Gutter     int            `json:"gutter"`
	Companions []string       `json:"companions"`
	Cost       costDoc        `json:"cost"`
	Pages      []pageDoc      `json:"pages"`
	Sprites    []spriteDoc    `json:"sprites"`
	Animations []animationDoc `json:"animations"`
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
	Cost     costDoc  `json:"cost"`
}

type spriteDoc struct {
	Name    string    `json:"name"`
	ID      string    `json:"id,omitempty"`
	Source  string    `json:"source,omitempty"`
	Parts   []partDoc `json:"parts"`
	Kept    [4]int    `json:"kept"`
	Size    [2]int    `json:"size"`
	Pivot   []float64 `json:"pivot,omitempty"`
	Borders []int     `json:"borders,omitempty"`
	Boxes   []boxDoc  `json:"boxes,omitempty"`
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
	Frames    []frameDoc      `json:"frames"`
	Cycle     []int           `json:"cycle"`
	Steps     int             `json:"steps"`
}

type frameDoc struct {
	Sprite       string  `json:"sprite"`
	Milliseconds float64 `json:"ms"`
}

// describe returns a's document, given a key for each of its pictures.
func describe(a *Atlas, pictures []string) atlasDoc {
	total, pages := a.Usage()
	doc := atlasDoc{
		Name: a.Name, Scale: a.Scale, Gutter: a.Gutter, Cost: describeCost(total, a.FileSizes),
		Needs: append([]string{}, a.Needs...), Companions: append([]string{}, a.Companions...),
		Pages:      make([]pageDoc, len(a.Pages)),
		Sprites:    make([]spriteDoc, len(a.Sprites)),
		Animations: make([]animationDoc, len(a.Animations)),
	}
	perPage := 1 + len(a.Companions)
	for i, page := range a.Pages {
		from, to := i*perPage, (i+1)*perPage
		doc.Pages[i] = pageDoc{
			[2]int{page.Size.X, page.Size.Y}, pictures[from:to], describeCost(pages[i], a.FileSizes[from:to]),
		}
	}
	for i := range a.Sprites {
		doc.Sprites[i] = describeSprite(&a.Sprites[i], a.Sources[a.Sprites[i].Name])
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

func describeSprite(s *atlas.Sprite, source string) spriteDoc {
	doc := spriteDoc{
		Name: s.Name, ID: s.ID, Source: source, Kept: describeRect(s.Kept()), Size: [2]int{s.Size.X, s.Size.Y},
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
	doc := animationDoc{Name: a.Name, Direction: a.Direction, Cycle: a.Cycle(), Steps: a.Steps()}
	for _, frame := range a.Frames {
		doc.Frames = append(doc.Frames, frameDoc{frame.Sprite, float64(frame.Duration) / float64(time.Millisecond)})
	}
	return doc
}
