package unpack

import (
	"image"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/filename"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

const imageExt = ".png"

// A file is one to write: a picture of a sprite, or else text.
type file struct {
	name      string
	sprite    *atlas.Sprite
	companion int // -1 for the sprite's own picture
	text      []byte
	exists    bool
}

// A system is how a file system treats names.
type system struct{ windows, ignoresCase bool }

func plan(a *atlas.Atlas, on system) (files []file, renamed []Rename) {
	wanted := wantedStems(a)
	names := namer{on, map[string]int{}}
	stems := names.assign(wanted)
	animations := spelledOut(a, stems)
	for i, stem := range stems {
		s := &a.Sprites[i]
		if stem != wanted[i] {
			renamed = append(renamed, Rename{s.Name, stem + imageExt})
		}
		files = append(files, file{name: stem + imageExt, sprite: s, companion: -1})
		for k, suffix := range a.Companions {
			files = append(files, file{name: names.claim(stem+suffix) + imageExt, sprite: s, companion: k})
		}
		settings := metaOf(s, a.Scale)
		settings.Animations = animations[stem]
		if text := settings.Marshal(); len(text) > 0 {
			files = append(files, file{name: stem + imageExt + meta.Ext, text: text})
		}
	}
	return files, renamed
}

// wantedStems returns each sprite's name, without the extension of its source
// file if another tool has left one on it.
func wantedStems(a *atlas.Atlas) []string {
	stems, foreign := make([]string, len(a.Sprites)), a.Pages[0].File != "" && a.Pages[0].Stamp == ""
	for i := range a.Sprites {
		stems[i] = a.Sprites[i].Name
		if foreign {
			stems[i] = parse.WithoutExtension(stems[i])
		}
	}
	return stems
}

// A namer hands out file names that are safe and distinct.
type namer struct {
	system
	// uses counts the requests for each name that is taken.
	uses map[string]int
}

// assign serves first the names that can stay, so that none loses its file to
// a name that had to change.
func (n namer) assign(wanted []string) []string {
	packable := withoutNinePatches(wanted)
	for _, name := range packable {
		n.reserveFolders(n.safe(name))
	}
	stems := make([]string, len(wanted))
	for i, name := range wanted {
		if n.safe(packable[i]) == name && n.uses[n.key(name)] == 0 {
			stems[i] = n.claim(name)
		}
	}
	for i, name := range packable {
		if stems[i] == "" {
			stems[i] = n.claim(name)
		}
	}
	return stems
}

// withoutNinePatches changes each name that packing would take for a
// nine-patch's: one that ends in ".9" and follows no ".8".
func withoutNinePatches(names []string) []string {
	eights := map[string]bool{}
	for _, name := range names {
		if stem, ok := strings.CutSuffix(name, ".8"); ok {
			eights[stem] = true
		}
	}
	names = slices.Clone(names)
	for i, name := range names {
		if stem := strings.TrimSuffix(name, ".9"); source.IsNinePatch(name+imageExt) && !eights[stem] {
			names[i] = stem + "_9"
		}
	}
	return names
}

// reserveFolders keeps the sprite "a" from its file where another needs a folder "a.png".
func (n namer) reserveFolders(name string) {
	for folder := path.Dir(n.key(name)); folder != "."; folder = path.Dir(folder) {
		if stem, ok := strings.CutSuffix(strings.TrimSuffix(folder, meta.Ext), imageExt); ok {
			n.uses[stem] = 1
		}
	}
}

func (n namer) claim(wanted string) string {
	base := n.safe(wanted)
	name := base
	for n.uses[n.key(name)] > 0 {
		n.uses[n.key(base)]++
		name = base + "~" + strconv.Itoa(n.uses[n.key(base)])
	}
	n.uses[n.key(name)] = 1
	return name
}

func (n namer) safe(name string) string {
	return filename.Safe(name, len("~1000000"+imageExt+meta.Ext), n.windows)
}

func (n namer) key(name string) string {
	if n.ignoresCase {
		return filename.Fold(name)
	}
	return norm.NFC.String(name) // as packing names it
}

// metaOf scales the boxes, which are in source pixels, to the picture as it is.
func metaOf(s *atlas.Sprite, scale float64) meta.File {
	settings := meta.File{ID: s.ID}
	if p := s.Pivot; p != nil {
		settings.Pivot = &[2]float64{p.X, p.Y}
	}
	settings.Borders, settings.ContentPadding = s.Borders.Sides(), s.ContentPadding.Sides()
	scaled := func(p image.Point) image.Point {
		return image.Pt(int(math.Round(float64(p.X)*scale)), int(math.Round(float64(p.Y)*scale)))
	}
	boxes := slices.Clone(s.Boxes)
	for i, box := range boxes {
		boxes[i].Rect = image.Rectangle{scaled(box.Rect.Min), scaled(box.Rect.Max)}
	}
	settings.Boxes = meta.BoxesOf(boxes)
	return settings
}

// spelledOut returns the animations by the file of their first frame, or none
// if the files' numbers alone give them all back.
func spelledOut(a *atlas.Atlas, stems []string) map[string][]meta.Animation {
	if len(a.Animations) == 0 {
		return nil
	}
	stemOf := make(map[string]string, len(stems))
	for i, stem := range stems {
		stemOf[a.Sprites[i].Name] = stem
	}
	numbered := map[string][]atlas.Frame{}
	for _, sequence := range pack.Sequences(stems) {
		numbered[sequence.Name] = sequence.Frames
	}
	byFile, needed := map[string][]meta.Animation{}, false
	for _, animation := range a.Animations {
		animation.Frames = slices.Clone(animation.Frames)
		for i, frame := range animation.Frames {
			animation.Frames[i].Sprite = stemOf[frame.Sprite]
		}
		needed = needed || animation.Direction != atlas.Forward || animation.Repeat != 0 ||
			!slices.Equal(animation.Frames, numbered[animation.Name])
		first := animation.Frames[0].Sprite
		byFile[first] = append(byFile[first], meta.AnimationOf(animation))
	}
	if !needed {
		return nil
	}
	return byFile
}
