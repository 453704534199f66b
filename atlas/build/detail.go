package build

import (
	"image"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/editor"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/target"
)

// Detail is the content of an atlas that was built.
type Detail struct {
	// Atlas has no decoded pages.
	Atlas *atlas.Atlas
	Files []File
	// Sources maps each sprite's name to the path of its image.
	Sources map[string]string

	// The rest is there only if [Job.Detail] is set.

	// Variant is "" or such as "@0.5x". A game loads the atlases of one variant.
	Variant string
	// Digests has one of each sprite's pixels, by its name.
	Digests map[string][16]byte
	// Exact paints the ith of the atlas's pictures as it was before it was
	// encoded. It is nil if the pages are plain PNG.
	Exact func(i int) (*image.NRGBA, error)
}

// PictureFiles returns a file for each of the atlas's pictures, in its preferred texture.
func (d *Detail) PictureFiles() ([][]byte, error) { return target.PictureFiles(d.Atlas, d.Files) }

func (r *Result) addDetail(targets []*target.Target, assets []*scan.Asset) {
	r.MetaFiles = editor.NewMetaFiles(assets, targets)
	for i, t := range targets {
		d := r.Atlases[i].Detail
		d.Variant, d.Digests = t.Variant, t.Digests()
		if len(t.Textures) > 0 {
			d.Exact = t.Layout.Paint // which holds on to every sprite's pixels
		}
	}
}
