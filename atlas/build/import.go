package build

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"strconv"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// imported is what one asset gives.
type imported struct {
	// Pieces has the frames of each variant.
	Pieces     [][]pack.Piece
	Animations []atlas.Animation
	ID         string
	// OwnDuration comes from its meta file, and Duration from the other settings.
	OwnDuration, Duration time.Duration
}

// An importer reads assets on one goroutine, reusing its buffers.
type importer struct {
	// contents is parallel to the asset's files, and decoders to its image and companions.
	contents [][]byte
	decoders []source.Decoder
	cutter   pack.Cutter
}

// read loads the asset's files into im.contents.
func (im *importer) read(a *asset) (err error) {
	files := a.files()
	for len(im.contents) < len(files) {
		im.contents, im.decoders = append(im.contents, nil), append(im.decoders, source.Decoder{})
	}
	for i, f := range files {
		if im.contents[i] = im.contents[i][:0]; f == nil {
			continue
		}
		most := limit.FileBytes
		if f == a.meta {
			most = limit.SettingsBytes
		}
		if im.contents[i], err = readInto(im.contents[i], f.path, most); err != nil {
			return err
		}
	}
	return nil
}

// cut decodes what read loaded. Settings rank, from the lowest: the recipe's,
// the rules', what the image itself holds, and its meta file's.
func (im *importer) cut(a *asset, r *recipe) (*imported, error) {
	own, general, err := im.settings(a, r)
	if err != nil {
		return nil, err
	}
	settings := own.Over(general)
	layers, err := im.decode(a, settings)
	if err != nil {
		return nil, err
	}
	art := layers[0]
	if boxes := len(own.Boxes) * len(art.Frames); boxes > limit.Marks {
		return nil, fmt.Errorf("%s: its boxes come to %d on all the frames, over the limit of %d; split the image", a.meta.path, boxes, limit.Marks)
	}
	out := &imported{
		Pieces: make([][]pack.Piece, len(r.variants)), ID: own.ID,
		OwnDuration: frameTime(own.FPS), Duration: cmp.Or(frameTime(general.FPS), atlas.DefaultFrameDuration),
	}
	numbered := len(art.Frames) > 1 || settings.Grid != nil
	frames := make([]atlas.Frame, len(art.Frames))
	for i, frame := range art.Frames {
		m := pack.Image{
			Name: a.name, ID: own.ID, Image: frame.Image, Companions: companionFrames(layers[1:], i),
			Pivot:   cmp.Or(pivotOf(own.Pivot), frame.Pivot, pivotOf(general.Pivot)),
			Borders: cmp.Or(bordersOf(own.Borders), frame.Borders, bordersOf(general.Borders)),
			Boxes:   frame.Boxes,
			NoTrim:  !valueOr(settings.Trim, true), TrimThreshold: uint8(valueOr(settings.TrimThreshold, 0)),
			KeepColor: isOn(settings.KeepColor),
		}
		if len(own.Boxes) > 0 {
			m.Boxes = own.AtlasBoxes()
		}
		if numbered {
			m.Name += "/" + strconv.Itoa(i)
			if m.ID != "" {
				m.ID += "/" + strconv.Itoa(i)
			}
		}
		frames[i] = atlas.Frame{Sprite: m.Name, Duration: cmp.Or(out.OwnDuration, frame.Duration, out.Duration)}
		for v, options := range r.variants {
			piece, err := im.cutter.Cut(m, options)
			if err != nil {
				return nil, fileError(a.image.path, err)
			}
			out.Pieces[v] = append(out.Pieces[v], piece)
		}
	}
	out.Animations = animationsOf(a.name, art, frames)
	if len(own.Animations) > 0 {
		out.Animations = nil
	}
	for _, animation := range own.Animations {
		out.Animations = append(out.Animations, animation.Model(cmp.Or(out.OwnDuration, out.Duration)))
	}
	return out, nil
}

// settings returns what the meta file that read loaded says, and what applies under it.
func (im *importer) settings(a *asset, r *recipe) (own meta.File, general SpriteSettings, err error) {
	if a.meta != nil {
		if own, err = meta.Parse(im.contents[1+len(a.companions)]); err != nil {
			return own, general, fileError(a.meta.path, err)
		}
	}
	return own, a.rules.Over(r.sprites), nil
}

// decode returns the image's frames and then each companion's, cut by any grid.
func (im *importer) decode(a *asset, settings SpriteSettings) ([]source.Art, error) {
	layers := make([]source.Art, 1+len(a.companions))
	var sheet image.Point
	for i, f := range a.files()[:len(layers)] {
		if f == nil {
			continue
		}
		name := f.path
		if i == 0 && a.name != source.Stem(a.rel) {
			name = "frame" + path.Ext(a.rel) // the ".9" in its name is a number
		}
		art, err := im.decoders[i].Decode(name, im.contents[i])
		if err == nil && i == 0 {
			sheet = art.Frames[0].Image.Rect.Size()
		} else if err == nil && art.Frames[0].Image.Rect.Size() != sheet {
			size := art.Frames[0].Image.Rect.Size()
			err = fmt.Errorf("it is %d×%d and %s is %d×%d; give them the same size", size.X, size.Y, a.image.path, sheet.X, sheet.Y)
		}
		if err == nil && settings.Grid != nil {
			art, err = art.Cut(source.Grid{
				Cell:   image.Pt(settings.Grid[0], settings.Grid[1]),
				Margin: valueOr(settings.GridMargin, 0), Spacing: valueOr(settings.GridSpacing, 0),
				KeepClear: i > 0 || isOn(settings.KeepColor), DropRest: i > 0,
			})
		}
		if want := len(layers[0].Frames); err == nil && i > 0 && (len(art.Frames) < want || len(art.Frames) > want && settings.Grid == nil) {
			err = fmt.Errorf("it has %d frames and its sprite has %d; give them the same number", len(art.Frames), want)
		}
		if err != nil {
			return nil, fileError(f.path, err)
		}
		layers[i] = art
	}
	return layers, nil
}

func companionFrames(companions []source.Art, frame int) []image.Image {
	images := make([]image.Image, len(companions))
	for i, art := range companions {
		if art.Frames != nil {
			images[i] = art.Frames[frame].Image
		}
	}
	return images
}

// animationsOf returns NAME/TAG for each tag, or else NAME for several frames.
func animationsOf(name string, art source.Art, frames []atlas.Frame) []atlas.Animation {
	var animations []atlas.Animation
	for _, tag := range art.Tags {
		animations = append(animations, atlas.Animation{
			Name: name + "/" + tag.Name, Frames: frames[tag.From : tag.To+1], Direction: tag.Direction, Repeat: tag.Repeat,
		})
	}
	if len(animations) == 0 && len(frames) > 1 {
		return []atlas.Animation{{Name: name, Frames: frames, Repeat: art.Repeat}}
	}
	return animations
}

func frameTime(fps *float64) time.Duration {
	if fps == nil {
		return 0
	}
	return time.Duration(float64(time.Second) / *fps).Round(time.Microsecond)
}

func pivotOf(p *[2]float64) *atlas.Pivot {
	if p == nil {
		return nil
	}
	return &atlas.Pivot{X: p[0], Y: p[1]}
}

func bordersOf(b *[4]int) *atlas.Borders {
	if b == nil {
		return nil
	}
	return &atlas.Borders{Left: b[0], Top: b[1], Right: b[2], Bottom: b[3]}
}
