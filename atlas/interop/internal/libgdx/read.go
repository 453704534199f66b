package libgdx

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// Importer reads both syntaxes of a .atlas file.
var Importer = parse.Importer{
	Kind:       "libGDX or Spine",
	Recognizes: func(start []byte) bool { return regionsStart.Match(start[:min(len(start), 4096)]) },
	Read:       func(r *parse.Reader, data []byte) error { return reader{r}.parseRegions(string(data)) },
}

type reader struct{ *parse.Reader }

// regionsStart matches any header fields, a page's name, and then a field of
// that page or of its first region.
var regionsStart = regexp.MustCompile(
	`\A(?:[^\n{<]*:.*\n\s*)*(?:[A-Za-z]:)?[^\n:]+\n\s*(?:[^\n:]+\n\s*)?(?:size|format|filter|repeat|pma|scale|bounds|xy|rotate|index) *:`)

// A parsedRegion holds a region's fields, which come in any order.
type parsedRegion struct {
	sprite       atlas.Sprite
	corner, kept image.Point
	placed       bool
	index, alias int
	digits       int
	milliseconds float64
	flips        atlas.Orientation
	flaw         error
}

// parseRegions reads both syntaxes, as the older is a case of the newer. A
// line without a colon names a page if a blank line is before it, and a region
// if not. One with a colon is a field of the last thing named.
func (r reader) parseRegions(source string) error {
	r.ExactPageSizes = true
	names := countNames(source)
	if !r.CheckCount(names - limit.Pages) {
		return r.Err
	}
	regions := make([]parsedRegion, 0, names)
	var current *parsedRegion
	afterBlank, line, firstPage := true, 0, len(r.Pages)
	for text := range strings.Lines(source) {
		line++
		text = strings.TrimSpace(text)
		key, value, isField := strings.Cut(text, ":")
		if len(key) == 1 && strings.ContainsAny(value, `/\`) {
			isField = false // C:\page.png
		}
		switch key, value = strings.TrimSpace(key), strings.TrimSpace(value); {
		case text == "":
		case isField && current != nil:
			if flaw := r.Try(func() { r.regionField(current, key, value) }); flaw != nil && current.flaw == nil {
				current.flaw = fmt.Errorf("line %d: %w", line, flaw)
			}
		case isField && len(r.Pages) > firstPage:
			r.pageField(key, value)
		case isField: // of the file's header
			continue
		case afterBlank:
			r.AddPage(text, image.Point{})
			current = nil
		default:
			regions = append(regions, parsedRegion{sprite: atlas.Sprite{Name: text, Page: len(r.Pages) - 1}, index: -1, alias: -1})
			current = &regions[len(regions)-1]
		}
		if afterBlank = text == ""; r.Err != nil {
			r.Err = fmt.Errorf("line %d: %w", line, r.Err)
			return r.Err
		}
	}
	r.addRegions(regions)
	return r.Err
}

// countNames returns the number of pages and regions, before any is stored.
func countNames(source string) (names int) {
	for line := range strings.Lines(source) {
		if !strings.Contains(line, ":") && strings.TrimSpace(line) != "" {
			names++
		}
	}
	return names
}

func (r reader) pageField(key, value string) {
	switch key {
	case "size":
		r.Pages[len(r.Pages)-1].Size = r.Point(key, value)
	case "pma":
		r.Premultiplied = strings.EqualFold(value, "true")
	case "scale":
		r.SetScale(r.Number(key, value))
	case "bounds", "xy", "rotate":
		r.Failf("%s belongs to a region, but a blank line starts a new page; remove the blank line before the region's name", key)
	}
}

func (r reader) regionField(region *parsedRegion, key, value string) {
	s := &region.sprite
	switch key {
	case "bounds":
		region.corner, region.kept = r.Points(key, value)
		region.placed = true
	case "xy":
		region.corner = r.Point(key, value)
	case "size":
		region.kept, region.placed = r.Point(key, value), true
	case "offsets":
		s.Offset, s.Size = r.Points(key, value)
	case "offset":
		s.Offset = r.Point(key, value)
	case "orig":
		s.Size = r.Point(key, value)
	case "split":
		s.Borders = r.insets(key, value)
	case "pad":
		s.ContentPadding = r.insets(key, value)
	case "index":
		region.index = parse.Whole(r.Number(key, value))
	case "digits":
		region.digits = parse.Whole(r.Number(key, value))
	case "alias":
		region.alias = parse.Whole(r.Number(key, value))
	case "duration":
		region.milliseconds = r.Number(key, value)
	case "filter":
		r.Failf("filter belongs to a page; put a blank line before the page's name")
	case "rotate":
		switch strings.ToLower(value) {
		case "true", "90":
			s.Rotation = atlas.CounterClockwise
		case "180":
			region.flips = atlas.FlipX | atlas.FlipY
		case "270":
			s.Rotation = atlas.Clockwise
		case "false", "0":
		default:
			r.Flawf("it is rotated by %s, and only quarter turns can be read", parse.Excerpt(value))
		}
	}
}

func (r reader) insets(key, value string) *atlas.Borders {
	across, down := r.Points(key, value)
	return &atlas.Borders{Left: across.X, Right: across.Y, Top: down.X, Bottom: down.Y}
}

// addRegions names a region with an index NAME_INDEX, as libGDX's packer found
// it, and makes an animation of those that share a name.
func (r reader) addRegions(regions []parsedRegion) {
	type frame struct {
		index int
		atlas.Frame
	}
	var names []string
	frames, timed := map[string][]frame{}, map[string]bool{}
	first := len(r.Sprites)
	r.Sprites = slices.Grow(r.Sprites, len(regions))
	for i := range regions {
		region := &regions[i]
		s, name := region.model(), region.sprite.Name
		if !region.placed {
			region.flaw = cmp.Or(region.flaw, parse.ErrNoPlace)
		}
		at := first + region.alias
		if region.alias < 0 || at >= len(r.Sprites) || r.Sprites[at].Rect != s.Rect {
			var added bool
			if at, added = r.AddSprite(s, region.flaw); !added {
				continue
			}
			r.Mirror(at, region.flips)
		}
		if region.index >= 0 {
			if frames[name] == nil {
				names = append(names, name)
			}
			timed[name] = region.milliseconds > 0
			frames[name] = append(frames[name], frame{region.index, atlas.Frame{Sprite: r.Sprites[at].Name, Duration: parse.FrameDuration(region.milliseconds)}})
		}
	}
	for _, name := range names {
		a := atlas.Animation{Name: name}
		slices.SortStableFunc(frames[name], func(x, y frame) int { return cmp.Compare(x.index, y.index) })
		for _, f := range frames[name] {
			a.Frames = append(a.Frames, f.Frame)
		}
		if len(a.Frames) > 1 || timed[name] {
			r.Animations = append(r.Animations, a)
		}
	}
}

func (region *parsedRegion) model() atlas.Sprite {
	s := region.sprite
	parse.Place(&s, region.corner, region.kept)
	s.Size = cmp.Or(s.Size, region.kept)
	s.Offset.Y = s.Size.Y - region.kept.Y - s.Offset.Y // stored from the bottom
	s.ContentPadding = contentPadding(s.ContentPadding, s.Borders)
	if region.index >= 0 {
		s.Name = indexedName(s.Name, region.index, region.digits)
	}
	return s
}

// contentPadding reads pad as libGDX does: only beside split, which stands in for a side of -1.
func contentPadding(pad, split *atlas.Borders) *atlas.Borders {
	if pad == nil || split == nil {
		return nil
	}
	sides := pad.Sides()
	for i, side := range sides {
		if side == -1 {
			side = split.Sides()[i]
		}
		sides[i] = min(max(side, 0), limit.ImageSide)
	}
	return atlas.BordersOf(sides)
}
