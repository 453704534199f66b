package target

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
)

// A Texture is what one of an atlas's textures costs, saves and loses.
type Texture struct {
	Texture atlas.Texture `json:"texture"`
	// Bytes is the size of its pictures, and PNGBytes an estimate of the same as PNG.
	Bytes       int64 `json:"bytes"`
	PNGBytes    int64 `json:"png_bytes"`
	VideoMemory int64 `json:"video_memory"`
	// Decibels is the peak signal-to-noise ratio of all the sprites, and Losses
	// has each that changed, the worst first. An exact texture has no Losses.
	Decibels float64      `json:"decibels,omitempty"`
	Losses   []SpriteLoss `json:"losses,omitempty"`
}

// A SpriteLoss is the peak signal-to-noise ratio of one sprite.
type SpriteLoss struct {
	Sprite   string  `json:"sprite"`
	Decibels float64 `json:"decibels"`
}

// weighTextures sets t.Textures, once the pages are encoded.
func (t *Target) weighTextures(ctx context.Context) error {
	a := t.Layout.Atlas
	if len(a.Textures) == 0 {
		return nil
	}
	pngBytes, err := t.Layout.PNGBytes(ctx)
	if err != nil {
		return err
	}
	hundredths := func(decibels float64) float64 { return math.Round(100*decibels) / 100 }
	for _, texture := range a.Textures {
		weighed := Texture{Texture: texture, PNGBytes: pngBytes, VideoMemory: a.In(texture).VideoMemory()}
		pictures, err := picturesIn(texture, t.Files)
		if err != nil {
			return err
		}
		for _, picture := range pictures {
			weighed.Bytes += picture.Size()
		}
		for _, loss := range t.Layout.Losses {
			if loss.Texture != texture {
				continue
			}
			weighed.Decibels = hundredths(loss.Decibels)
			for i, decibels := range loss.Sprites {
				if !math.IsInf(decibels, 1) {
					weighed.Losses = append(weighed.Losses, SpriteLoss{a.Sprites[i].Name, hundredths(decibels)})
				}
			}
		}
		slices.SortStableFunc(weighed.Losses, func(a, b SpriteLoss) int { return cmp.Compare(a.Decibels, b.Decibels) })
		t.Textures = append(t.Textures, weighed)
	}
	return nil
}

// picturesIn returns a file for each picture in one texture, from among the
// files that were made of an atlas.
func picturesIn(texture atlas.Texture, files []artifact.Artifact) (pictures []artifact.Artifact, err error) {
	for _, file := range files {
		switch {
		case file.Role == artifact.SingleFile:
			inside, err := atlas.SplitSingleFile(file.Bytes())
			for _, data := range inside[texture] {
				pictures = append(pictures, artifact.Text("", artifact.Picture, data))
			}
			return pictures, err
		case file.Role != artifact.Picture || file.Texture != texture:
		case len(pictures) == 0 || file.Container == pictures[0].Container:
			pictures = append(pictures, file)
		}
	}
	return pictures, nil
}

// PictureFiles returns the file of each of an atlas's pictures in its preferred
// texture, from among the files that were made of it.
func PictureFiles(a *atlas.Atlas, files []artifact.Artifact) (contents [][]byte, err error) {
	pictures, err := picturesIn(a.StoredTextures()[0], files)
	for _, picture := range pictures {
		contents = append(contents, picture.Bytes())
	}
	return contents, err
}
