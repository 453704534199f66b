package tpjson

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// A track is the exported frames of one Aseprite layer, or of all merged. Tags
// and slices count the frames of the source, of which an export may leave some
// out. Only the names tell which: "hero (layer) #tag 3.aseprite".
type track struct {
	layer string
	// frames are in the order of their numbers.
	frames []trackFrame
	// byTag is set if the export was split by tag.
	byTag map[string][]trackFrame
}

type trackFrame struct {
	name           string
	sprite, number int
	duration       time.Duration
}

func tracksOf(sheet *jsonSheet, sprites []int) (tracks []*track) {
	byLayer := map[string]*track{}
	for i, f := range sheet.Frames.values {
		name := sheet.Frames.name(i, f.Filename)
		_, layer, _ := strings.Cut(name[:max(strings.LastIndex(name, ")"), 0)], " (")
		if _, err := strconv.Atoi(layer); err == nil {
			layer = "" // "hero (3)" is a frame's number
		}
		t := byLayer[layer]
		if t == nil {
			t = &track{layer: layer, byTag: map[string][]trackFrame{}}
			tracks, byLayer[layer] = append(tracks, t), t
		}
		t.frames = append(t.frames, trackFrame{name, sprites[i], len(t.frames), parse.FrameDuration(float64(f.Duration))})
	}
	for _, t := range tracks {
		t.takeNumbersFromNames(sheet)
		t.frames = slices.DeleteFunc(t.frames, func(f trackFrame) bool { return f.sprite < 0 })
		for _, f := range t.frames {
			if _, tag, split := strings.Cut(parse.WithoutExtension(f.name), " #"); split {
				tag = strings.TrimSuffix(strings.TrimRight(tag, "0123456789"), " ")
				t.byTag[tag] = append(t.byTag[tag], f)
			}
		}
	}
	return tracks
}

// takeNumbersFromNames leaves frames their places in the list unless their names number the source's.
func (t *track) takeNumbersFromNames(sheet *jsonSheet) {
	numbers := make([]int, len(t.frames))
	for i, f := range t.frames {
		name := parse.WithoutExtension(f.name)
		number, err := strconv.Atoi(name[len(strings.TrimRight(name, "0123456789")):])
		if err != nil || i > 0 && number <= numbers[i-1] {
			return
		}
		numbers[i] = number
	}
	last := len(numbers) - 1
	if !slices.ContainsFunc(sheet.Meta.Tags.values, func(tag asepriteTag) bool { return tag.To.whole() > last }) {
		// The tags would fit places too. Some versions moved them there, and a
		// name of the user's own pattern may count from 1.
		var patch int
		_, _ = fmt.Sscanf(string(sheet.Meta.Version), "1.2.%d", &patch)
		ownPattern := !strings.Contains(t.frames[0].name, ".ase")
		if patch >= 14 && patch <= 34 || ownPattern && numbers[last]-numbers[0] == last {
			return
		}
	}
	for i, number := range numbers {
		t.frames[i].number = number
	}
}

// between returns the frames whose numbers are from first to last.
func (t *track) between(first, last int) []trackFrame {
	from := sort.Search(len(t.frames), func(i int) bool { return t.frames[i].number >= first })
	to := sort.Search(len(t.frames), func(i int) bool { return t.frames[i].number > last })
	return t.frames[from:max(from, to)]
}

func (t *track) tagged(tag source.Tag) []trackFrame {
	if frames := t.byTag[tag.Name]; frames != nil {
		return frames
	}
	return t.between(tag.From, tag.To)
}
