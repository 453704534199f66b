package importer

import (
	"cmp"
	"image"
	"strconv"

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
	out := &Import{
		Pieces: make([][]pack.Piece, len(r.Variants)), ID: own.ID,
		Own: playOf(own.Import), General: playOf(general),
	}
	all := own.Over(general)
	err = w.decode(a, all, func(item decoded) error {
		sprites := len(out.Pieces[0]) + len(item.art.Frames)
		if boxes := len(own.BoxesOn(-1)) * sprites; boxes > limit.Marks {
			return diag.Errorf(a.Meta.Path, "its boxes come to %d on all the frames, over the limit of %d; split the image", boxes, limit.Marks)
		}
		if sprites > limit.Sprites {
			return tooManySprites(a)
		}
		frames := make([]atlas.Frame, len(item.art.Frames))
		for i, frame := range item.art.Frames {
			m := spriteOf(frame, &own, general)
			if boxes := own.AtlasBoxes(i); boxes != nil {
				m.Boxes = boxes
			}
			m.Companions, m.SheetCell = companionFrames(item.maps, i), pack.SheetCell{Index: i, Columns: item.art.Columns}
			m.Name, m.ID = below(a.Stem, item.name), below(own.ID, item.name)
			if len(frames) > 1 || all.Grid != nil {
				m.Name, m.ID = below(m.Name, strconv.Itoa(i)), below(m.ID, strconv.Itoa(i))
			}
			m.Name += a.Tail
			frames[i] = atlas.Frame{Sprite: m.Name, Duration: cmp.Or(out.Own.Duration, frame.Duration, out.General.Duration)}
			if err := w.cutVariants(m, r, out); err != nil {
				return diag.In(a.Image.Path, err)
			}
		}
		out.addAnimations(below(a.Stem, item.name), item.art, frames)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(own.Animations) > 0 {
		out.Animations = nil
	}
	for _, animation := range own.Animations {
		out.Animations = append(out.Animations, animation.Model(cmp.Or(out.Own.Duration, out.General.Duration)))
	}
	return out, nil
}

// cutVariants adds a sprite to an import, at each scale.
func (w *worker) cutVariants(m pack.Image, r *settings.Recipe, out *Import) error {
	for v, options := range r.Variants {
		piece, err := w.cutter.Cut(m, options)
		if err != nil {
			return err
		}
		w.kept += int64(w.distinct.Share(&piece))
		out.Pieces[v] = append(out.Pieces[v], piece)
	}
	return nil
}

// below returns the name or ID of a part. With no part it is the whole's, and with no whole there is none.
func below(whole, part string) string {
	if whole == "" || part == "" {
		return whole
	}
	return whole + "/" + part
}

// spriteOf returns a frame with its marks and settings, but no name or ID.
func spriteOf(frame source.Frame, own *meta.File, general settings.SpriteSettings) pack.Image {
	all := own.Over(general)
	m := pack.Image{
		Image: frame.Picture(), Boxes: frame.Boxes,
		Pivot:          cmp.Or(pivotOf(own.Pivot), frame.Pivot, pivotOf(general.Pivot)),
		Borders:        cmp.Or(atlas.BordersOf(own.Borders), frame.Borders, atlas.BordersOf(general.Borders)),
		ContentPadding: cmp.Or(atlas.BordersOf(own.ContentPadding), frame.ContentPadding, atlas.BordersOf(general.ContentPadding)),
		NoTrim:         !*all.Trim, TrimThreshold: uint8(*all.TrimThreshold), KeepColor: *all.KeepColor,
	}
	return m
}

func companionFrames(companions []source.Art, frame int) []image.Image {
	images := make([]image.Image, len(companions))
	for i, art := range companions {
		if art.Frames != nil {
			images[i] = art.Frames[frame].Picture()
		}
	}
	return images
}

func pivotOf(p *[2]float64) *atlas.Pivot {
	if p == nil {
		return nil
	}
	return &atlas.Pivot{X: p[0], Y: p[1]}
}
