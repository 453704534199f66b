package importer

import (
	"cmp"
	"image"
	"strconv"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// cut decodes what read loaded, and cuts each frame at each scale. Settings
// rank, from the lowest: the recipe's, the rules', what the image itself
// holds, and its meta file's.
func (w *worker) cut(a *scan.Asset, r *settings.Recipe) (*Import, error) {
	own, general, err := w.settings(a, r)
	if err != nil {
		return nil, err
	}
	all := own.Over(general)
	art, maps, err := w.decode(a, all)
	if err != nil {
		return nil, err
	}
	if boxes := len(own.Boxes) * len(art.Frames); boxes > limit.Marks {
		return nil, diag.Errorf(a.Meta.Path, "its boxes come to %d on all the frames, over the limit of %d; split the image", boxes, limit.Marks)
	}
	out := &Import{
		Pieces: make([][]pack.Piece, len(r.Variants)), ID: own.ID,
		OwnDuration: frameTime(own.FPS), Duration: frameTime(general.FPS),
	}
	numbered := len(art.Frames) > 1 || all.Grid != nil
	frames := make([]atlas.Frame, len(art.Frames))
	for i, frame := range art.Frames {
		m := spriteOf(frame, &own, general)
		m.Name, m.Companions = a.Name, companionFrames(maps, i)
		m.SheetCell = pack.SheetCell{Index: i, Columns: art.Columns}
		if numbered {
			m.Name += "/" + strconv.Itoa(i)
			if m.ID != "" {
				m.ID += "/" + strconv.Itoa(i)
			}
		}
		frames[i] = atlas.Frame{Sprite: m.Name, Duration: cmp.Or(out.OwnDuration, frame.Duration, out.Duration)}
		for v, options := range r.Variants {
			piece, err := w.cutter.Cut(m, options)
			if err != nil {
				return nil, diag.In(a.Image.Path, err)
			}
			out.Pieces[v] = append(out.Pieces[v], piece)
		}
	}
	for _, animation := range own.Animations {
		out.Animations = append(out.Animations, animation.Model(cmp.Or(out.OwnDuration, out.Duration)))
	}
	if out.Animations == nil {
		out.Animations = animationsOf(a.Name, art, frames)
	}
	return out, nil
}

// spriteOf returns a frame with its marks and settings, but no name.
func spriteOf(frame source.Frame, own *meta.File, general settings.SpriteSettings) pack.Image {
	all := own.Over(general)
	m := pack.Image{
		ID: own.ID, Image: frame.Image, Boxes: frame.Boxes,
		Pivot:          cmp.Or(pivotOf(own.Pivot), frame.Pivot, pivotOf(general.Pivot)),
		Borders:        cmp.Or(atlas.BordersOf(own.Borders), frame.Borders, atlas.BordersOf(general.Borders)),
		ContentPadding: cmp.Or(atlas.BordersOf(own.ContentPadding), frame.ContentPadding, atlas.BordersOf(general.ContentPadding)),
		NoTrim:         !*all.Trim, TrimThreshold: uint8(*all.TrimThreshold), KeepColor: *all.KeepColor,
	}
	if len(own.Boxes) > 0 {
		m.Boxes = own.AtlasBoxes()
	}
	return m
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
