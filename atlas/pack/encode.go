package pack

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/internal/pixel"
	"github.com/atlaspack/atlaspack/atlas/internal/pngchunk"
	"github.com/atlaspack/atlaspack/atlas/internal/pngwrite"
)

// Naming says what an atlas's files are called: "game.png", "game-1.png" and
// "game.atlas.json" for the name "game".
type Naming struct {
	Name string
	// Variant follows the name, as "@0.5x" does.
	Variant string
	// Embed asks for the single file "game.atlas.png" instead.
	Embed bool
}

// A PNG is a file in parts, which spares joining them before they are written.
type PNG struct {
	Name  string
	Parts [][]byte
}

// Encode returns the native files of an atlas whose pages are in memory: its
// pages and then its sidecar, or its single file. It sets each picture's File
// and Stamp.
func Encode(ctx context.Context, a *atlas.Atlas, naming Naming, effort Effort) ([]atlas.File, error) {
	if err := a.Validate(); err != nil {
		return nil, err
	}
	pictures, strips := a.Pictures(), cutStrips(a, nil, effort)
	for i, picture := range pictures {
		if picture.Image == nil || picture.Image.Rect != (image.Rectangle{Max: a.Pages[i/(1+len(a.Companions))].Size}) {
			return nil, errors.New("a page has no image of its stated size; pack or load the whole atlas first")
		}
	}
	compressed := make([]pngwrite.Strip, len(strips))
	err := parallel.For(ctx, len(strips), func(encoder *pngwrite.Encoder, i int) error {
		compressed[i] = encoder.Strip(pixel.Sub(pictures[strips[i].picture].Image, strips[i].rect), pngwrite.Effort(effort))
		return nil
	})
	if err != nil {
		return nil, err
	}
	pngs, err := assemble(a, strips, compressed, naming)
	if err != nil {
		return nil, err
	}
	var files []atlas.File
	for _, png := range pngs {
		files = append(files, atlas.File{Name: png.Name, Data: bytes.Join(png.Parts, nil)})
	}
	if naming.Embed {
		return files, nil
	}
	sidecar, err := a.Sidecar()
	return append(files, atlas.File{Name: naming.Name + naming.Variant + ".atlas.json", Data: sidecar}), err
}

type stripScratch struct {
	encoder pngwrite.Encoder
	pixels  []byte
}

// Encode returns a file for each of the atlas's pictures, or its single file,
// and sets each picture's File and Stamp. It never holds a whole page. If
// progress is not nil, it is called concurrently as each of total steps ends.
func (l *Layout) Encode(ctx context.Context, naming Naming, progress func(total int)) ([]PNG, error) {
	strips := cutStrips(l.Atlas, l.slots, l.options.Effort)
	compressed := make([]pngwrite.Strip, len(strips))
	err := parallel.For(ctx, len(strips), func(scratch *stripScratch, i int) (err error) {
		compressed[i], err = l.compress(&strips[i], scratch)
		if progress != nil {
			progress(len(strips))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return assemble(l.Atlas, strips, compressed, naming)
}

func (l *Layout) compress(s *strip, scratch *stripScratch) (pngwrite.Strip, error) {
	key := s.key(l.options.Effort)
	if stored := l.cache.Get(key); stored != nil {
		adler, length := takeInt(&stored), takeInt(&stored)
		return pngwrite.Strip{Adler: uint32(adler), Length: length, Chunk: stored}, nil
	}
	size := 4 * s.rect.Dx() * s.rect.Dy()
	scratch.pixels = slices.Grow(scratch.pixels[:0], size)[:size]
	clear(scratch.pixels)
	rows := &image.NRGBA{Pix: scratch.pixels, Stride: 4 * s.rect.Dx(), Rect: s.rect}
	if err := s.paint(rows); err != nil {
		return pngwrite.Strip{}, err
	}
	compressed := scratch.encoder.Strip(rows, pngwrite.Effort(l.options.Effort))
	l.cache.Put(key, appendInts(nil, int(compressed.Adler), compressed.Length), compressed.Chunk)
	return compressed, nil
}

// assemble names and stamps the pictures, and makes files of their strips.
func assemble(a *atlas.Atlas, strips []strip, compressed []pngwrite.Strip, naming Naming) ([]PNG, error) {
	pictures := a.Pictures()
	byPicture := make([][]pngwrite.Strip, len(pictures))
	for i, s := range strips {
		byPicture[s.picture] = append(byPicture[s.picture], compressed[i])
	}
	pngs := make([]PNG, len(pictures))
	for i, picture := range pictures {
		page, layer := i/(1+len(a.Companions)), i%(1+len(a.Companions))
		suffix := naming.Variant + pictureSuffix(page, layer, a.Companions)
		picture.File, picture.Stamp = naming.Name+suffix, stampOf(byPicture[i])
		if naming.Embed {
			picture.File, suffix = "", naming.Variant+".atlas.png"
		}
		stamp := pngchunk.Stamp{Sum: picture.Stamp, Suffix: suffix}
		pngs[i] = PNG{naming.Name + suffix, pngwrite.Parts(a.Pages[page].Size, stamp.Chunk(), byPicture[i])}
	}
	if !naming.Embed {
		return pngs, nil
	}
	joined := make([][]byte, len(pngs))
	for i, png := range pngs {
		joined[i] = bytes.Join(png.Parts, nil)
	}
	single, err := a.SingleFile(joined)
	return []PNG{{pngs[0].Name, [][]byte{single}}}, err
}

func pictureSuffix(page, layer int, companions []string) string {
	suffix := ""
	if page > 0 {
		suffix = fmt.Sprintf("-%d", page)
	}
	if layer > 0 {
		suffix += companions[layer-1]
	}
	return suffix + ".png"
}

// stampOf hashes the two checksums that each strip already has.
func stampOf(strips []pngwrite.Strip) string {
	var sums []byte
	for _, s := range strips {
		sums = append(appendInts(sums, int(s.Adler)), s.Chunk[len(s.Chunk)-4:]...)
	}
	return fmt.Sprintf("%016x", xxh3.Hash(sums))
}
