package importer

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/meta"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// Bare returns an asset's sprites at scale 1, with only the pivots, borders and
// boxes that the image itself holds. own stands in for its meta file.
func Bare(a scan.Asset, r settings.Recipe, own meta.File) ([]pack.Piece, error) {
	for _, layer := range []*meta.Import{&own.Import, &a.Rules, &r.SpriteSettings} {
		layer.Pivot, layer.Borders, layer.ContentPadding = nil, nil, nil
	}
	own.Boxes = nil
	options := pack.DefaultOptions()
	options.MaxSize, options.Padding, options.Bleed = image.Pt(limit.ImageSide, limit.ImageSide), 0, 0
	r.Variants = []pack.Options{options}

	w, metaFile := worker{distinct: new(pack.Distinct)}, &scan.File{Path: a.MetaPath()}
	a.Companions, a.Meta = nil, nil
	if err := w.read(&a); err != nil {
		return nil, err
	}
	a.Meta, w.meta = metaFile, own.Marshal()
	imported, err := w.cut(&a, &r)
	if err != nil {
		return nil, err
	}
	return imported.Pieces[0], nil
}
