package tpjson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/text"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/parse"
)

// Importer reads any JSON object. It finds out whether that is a native sidecar.
var Importer = parse.Importer{
	Kind:       "JSON",
	Recognizes: func(start []byte) bool { return start[0] == '{' },
	Read:       func(r *parse.Reader, data []byte) error { return reader{r}.parseJSON(data) },
}

type reader struct{ *parse.Reader }

func (r reader) parseJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`{"format":"atlaspack"`)) {
		r.Kind = parse.Native // as written, and so known without parsing it twice
		return nil
	}
	if bytes.Count(data, []byte(`"frame":{`))+bytes.Count(data, []byte(`"frame": {`)) > limit.Sprites {
		return fmt.Errorf("it has over %d sprites; split the atlas", limit.Sprites)
	}
	var sheet jsonSheet
	err := text.UnmarshalJSON(data, &sheet)
	switch {
	case string(sheet.Format) == `"atlaspack"`:
		r.Kind = parse.Native
		return nil
	case string(sheet.Format) == `"atlaspack-bundles"`:
		return errors.New(`it is a manifest of bundles, not an atlas; name one of the files that it lists, or see them all with "atlaspack preview"`)
	case err != nil:
		return fmt.Errorf("%w; export it again", err)
	}
	r.Generated = strings.HasPrefix(string(sheet.Meta.App), emit.Generator)
	switch {
	case sheet.Spritemap != nil:
		return r.addSpritemap(&sheet)
	case sheet.SubTextures != nil:
		return r.addDragonBones(data)
	case sheet.Clips != nil:
		return r.addEgretClips(data)
	case sheet.EgretPage != nil && sheet.Frames != nil && !slices.ContainsFunc(sheet.Frames.values, jsonFrame.isPlaced):
		return r.addEgretSheet(data)
	case len(sheet.Textures.values) > 0:
		r.addTextures(sheet.Textures.values)
	case sheet.Frames == nil:
		return fmt.Errorf(`it has neither "frames" nor "textures", so %w`, parse.ErrUnknown)
	default:
		sprites := r.addFrames(sheet.Meta.jsonImage, sheet.Frames)
		r.addAseprite(&sheet, sprites)
		// A later key replaces an earlier, but Aseprite's frames are known by their order.
		r.LastNameWins = sheet.Frames.keys != nil && len(r.Animations) == 0
		for _, file := range sheet.Meta.Related.values {
			r.Link(string(file))
		}
	}
	r.Premultiplied = r.Premultiplied || bool(sheet.Meta.Premultiplied)
	r.addAnims(sheet.Anims.values)
	r.addFrameLists(sheet.Animations)
	return nil
}

func (r reader) addTextures(textures []jsonTexture) {
	first := len(r.Pages)
	for i := range textures {
		r.addFrames(textures[i].jsonImage, &textures[i].Frames)
	}
	if r.Err != nil || first > 0 || slices.ContainsFunc(textures, func(t jsonTexture) bool { return t.NormalMap == "" }) {
		return
	}
	suffix, ok := strings.CutPrefix(parse.Stem(textures[0].NormalMap), parse.Stem(textures[0].Image))
	if !ok || !IsNormalMap(suffix) {
		suffix = "_n"
	}
	r.Companions = []string{suffix}
	for i, texture := range textures {
		r.Pages[i].Companions = []atlas.Picture{{File: r.Locate(texture.NormalMap)}}
	}
}

// addFrames returns the index of each frame's sprite, or -1 for one that is left out.
func (r reader) addFrames(page jsonImage, frames *entries[jsonFrame]) (sprites []int) {
	if path.Ext(page.Image) == string(atlas.KTX) {
		page.Image = strings.ReplaceAll(page.Image, "%40", "@") // see escapedScale
	}
	r.AddPage(page.Image, page.Size.size())
	r.setScale(page.Scale)
	r.Sprites = slices.Grow(r.Sprites, len(frames.values))
	for i := range frames.values {
		f := &frames.values[i]
		name, index := frames.name(i, f.Filename), -1
		if !f.isPlaced() {
			r.LeaveOut(name, cmp.Or(f.flaw, parse.ErrNoPlace))
		} else if at, added := r.AddPolygon(f.sprite(name, len(r.Pages)-1, r.Scale), f.polygon(), f.flaw); added {
			index = at
		}
		sprites = append(sprites, index)
	}
	return sprites
}

// setScale passes over what is no number, as PixiJS does.
func (r reader) setScale(scale scalar) {
	_ = r.Try(func() { r.SetScale(r.Number("the scale", string(scale))) })
}

func (f jsonFrame) isPlaced() bool {
	return f.Frame.X != nil && f.Frame.Y != nil && f.Frame.W != nil && f.Frame.H != nil
}

func (f *jsonFrame) sprite(name string, page int, scale float64) atlas.Sprite {
	frame := jsonRect{*f.Frame.X, *f.Frame.Y, *f.Frame.W, *f.Frame.H}
	s := atlas.Sprite{Name: name, Page: page, Size: frame.size()}
	if f.Rotated {
		s.Rotation = atlas.Clockwise
	}
	parse.Place(&s, frame.corner(), s.Size)
	if (f.Trimmed == nil || bool(*f.Trimmed)) && f.Source.size() != (image.Point{}) {
		s.Offset, s.Size = f.Kept.corner(), f.Source.size()
	}
	if p := cmp.Or(f.Anchor, f.Pivot); p != nil {
		s.Pivot = &atlas.Pivot{X: float64(p.X), Y: float64(p.Y)}
	}
	if f.Centre != nil {
		s.Borders = bordersAround(f.Centre.rect(), s.Size)
	} else if b := f.Borders; b != nil {
		side := func(units number) int { return (units * number(scale)).whole() }
		s.Borders = &atlas.Borders{Left: side(b.Left), Top: side(b.Top), Right: side(b.Right), Bottom: side(b.Bottom)}
	}
	return s
}

func (f *jsonFrame) polygon() parse.Polygon {
	if f.Triangles == nil {
		return parse.Polygon{}
	}
	return parse.Polygon{Vertices: string(f.Vertices), Texels: string(f.Texels), Triangles: string(*f.Triangles)}
}

func bordersAround(centre image.Rectangle, canvas image.Point) *atlas.Borders {
	return &atlas.Borders{Left: centre.Min.X, Top: centre.Min.Y, Right: canvas.X - centre.Max.X, Bottom: canvas.Y - centre.Max.Y}
}

// addAnims reads Phaser's animations, which play once at 24 frames a second
// unless they say otherwise.
func (r reader) addAnims(anims []phaserAnim) {
	for _, anim := range anims {
		a := atlas.Animation{Name: anim.Key, Repeat: max(parse.Whole(anim.Repeat)+1, 0)}
		if anim.Yoyo {
			a.Direction, a.Repeat = atlas.PingPong, 2*a.Repeat
		}
		for _, frame := range anim.Frames.values {
			ms := cmp.Or(frame.Duration, 1000/cmp.Or(anim.FrameRate, 24))
			a.Frames = append(a.Frames, atlas.Frame{Sprite: string(frame.Frame), Duration: parse.FrameDuration(ms)})
		}
		r.Animations = append(r.Animations, a)
	}
}

// addFrameLists reads PixiJS's animations. Other tools use the key in other ways.
func (r reader) addFrameLists(value json.RawMessage) {
	var lists entries[entries[scalar]]
	if json.Unmarshal(value, &lists) != nil || lists.keys == nil {
		return
	}
	for i, list := range lists.values {
		a := atlas.Animation{Name: lists.keys[i]}
		for _, name := range list.values {
			a.Frames = append(a.Frames, atlas.Frame{Sprite: string(name), Duration: atlas.DefaultFrameDuration})
		}
		r.Animations = append(r.Animations, a)
	}
}
