package atlas

import (
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"
)

// A Texture is a way of storing pages. [Load] reads PNG and PNG8 unasked, and
// any other once the program imports its package from below atlas/texture.
type Texture string

// The textures, which docs/textures.md compares.
const (
	PNG          Texture = "png"           // exact
	PNG8         Texture = "png8"          // a palette of 256 colours for each page
	WebP         Texture = "webp"          // lossy, unless exact is smaller
	WebPLossless Texture = "webp-lossless" // exact
	BC7          Texture = "bc7"           // blocks of 4×4, for desktop GPUs
	ASTC         Texture = "astc"          // blocks of 4×4, for phones
	ASTC6x6      Texture = "astc6x6"       // blocks of 6×6
)

// BlockBytes is the size of one block, in every texture that has them.
const BlockBytes = 16

type textureFacts struct {
	texture Texture
	// ext ends the name of a native page, and decoder is the package that reads it.
	ext, decoder string
	blockSide    int
}

var textures = []textureFacts{
	{PNG, ".png", "", 0},
	{PNG8, ".png", "", 0},
	{WebP, ".webp", "webp", 0},
	{WebPLossless, ".webp", "webp", 0},
	{BC7, ".bc7.ktx2", "bc7", 4},
	{ASTC, ".astc.ktx2", "astc", 4},
	{ASTC6x6, ".astc6x6.ktx2", "astc", 6},
}

// Textures returns all the textures.
func Textures() []Texture {
	return convert(textures, func(f *textureFacts) Texture { return f.texture })
}

// facts returns zero for an unknown texture.
func (t Texture) facts() textureFacts {
	for _, f := range textures {
		if f.texture == t {
			return f
		}
	}
	return textureFacts{}
}

// BlockSide returns the side in pixels of t's blocks, or 0 if t is an image
// file that has to be decoded before a GPU can draw it.
func (t Texture) BlockSide() int { return t.facts().blockSide }

// Ext returns the end of the name of a native page: ".png", or ".bc7.ktx2".
func (t Texture) Ext() string { return t.facts().ext }

// Bytes returns the video memory of one level of the given size.
func (t Texture) Bytes(size image.Point) int64 {
	side := t.BlockSide()
	if side == 0 {
		return 4 * int64(size.X) * int64(size.Y)
	}
	return BlockBytes * int64((size.X+side-1)/side) * int64((size.Y+side-1)/side)
}

func (t Texture) isPNG() bool { return t.Ext() == PNG.Ext() }

// CheckTextures reports a list that has an unknown texture, or two whose files
// would have one name.
func CheckTextures(list []Texture) error {
	byExt := map[string]Texture{}
	for _, t := range list {
		other, taken := byExt[t.Ext()]
		switch {
		case t.Ext() == "":
			names := convert(textures, func(f *textureFacts) string { return string(f.texture) })
			return fmt.Errorf("unknown texture %q: use one of %s", t, strings.Join(names, ", "))
		case other == t:
			return fmt.Errorf("the texture %s is listed twice", t)
		case taken:
			return fmt.Errorf("the textures %s and %s would both be %s files; choose one of them", other, t, t.Ext())
		}
		byExt[t.Ext()] = t
	}
	return nil
}

// A Container is a kind of file that holds blocks. Its value is its extension.
type Container string

// The containers. Native pages are in KTX2; the others are for engines.
const (
	KTX2 Container = ".ktx2"
	KTX  Container = ".ktx"
	DDS  Container = ".dds"
)

// File returns what the native page of blocks with the given name is called in c.
func (c Container) File(native string) string {
	return strings.TrimSuffix(native, path.Ext(native)) + string(c)
}

// Texture returns the texture of each [Picture.File]. Of several, that is a
// PNG one if there is one, since every reader takes it, and else the first.
func (a *Atlas) Texture() Texture {
	stored := a.StoredTextures()
	return stored[max(slices.IndexFunc(stored, Texture.isPNG), 0)]
}

// StoredTextures is [Atlas.Textures], but never empty.
func (a *Atlas) StoredTextures() []Texture {
	if len(a.Textures) == 0 {
		return []Texture{PNG}
	}
	return a.Textures
}

// In returns the atlas as if it had been packed in t alone, which must be one
// of its textures. The two share their sprites and animations.
func (a *Atlas) In(t Texture) *Atlas {
	single := &Atlas{
		Pages: slices.Clone(a.Pages), Sprites: a.Sprites, Animations: a.Animations,
		Scale: a.Scale, Gutter: a.Gutter, MipLevels: a.MipLevels, Premultiplied: a.Premultiplied,
		Companions: a.Companions, Mesh: a.Mesh, Grid: a.Grid, Embedded: a.Embedded,
	}
	if t != PNG {
		single.Textures = []Texture{t}
	}
	for i := range single.Pages {
		single.Pages[i].Companions = slices.Clone(single.Pages[i].Companions)
	}
	for _, picture := range single.Pictures() {
		for _, other := range picture.Alternates {
			if other.Texture == t {
				*picture.Picture = Picture{File: other.File, Stamp: other.Stamp}
			}
		}
		picture.Alternates = nil
	}
	return single
}

// SetFile records the name and stamp of a picture's file in one of the atlas's textures.
func (a *Atlas) SetFile(p *Picture, t Texture, file, stamp string) {
	if t == a.Texture() {
		p.File, p.Stamp = file, stamp
		return
	}
	i := slices.IndexFunc(p.Alternates, func(other Alternate) bool { return other.Texture == t })
	if i < 0 {
		i, p.Alternates = len(p.Alternates), append(p.Alternates, Alternate{})
	}
	p.Alternates[i] = Alternate{t, file, stamp}
}

func (a *Atlas) validateTextures() error {
	if err := CheckTextures(a.Textures); err != nil {
		return err
	}
	for _, picture := range a.Pictures() {
		for _, other := range picture.Alternates {
			if other.Texture == a.Texture() || !slices.Contains(a.Textures, other.Texture) {
				return fmt.Errorf("page %d has an alternate in %q, which is not one of the atlas's other textures", picture.Page, other.Texture)
			}
		}
		if picture.Blocks == nil {
			continue
		}
		if picture.Blocks.Size != picture.Size || len(picture.Blocks.Levels) != 1+a.MipLevels {
			return fmt.Errorf("page %d has blocks of another size, or other mip levels", picture.Page)
		}
		if err := picture.Blocks.validate(); err != nil {
			return fmt.Errorf("page %d: %w", picture.Page, err)
		}
	}
	return nil
}

// ErrNoDecoder is wrapped by the error for a texture whose package the program does not import.
var ErrNoDecoder = errors.New("this program has no decoder for it")

func (t Texture) errNoDecoder() error {
	return fmt.Errorf("its texture is %s, and %w; add: import _ \"github.com/atlaspack/atlaspack/atlas/texture/%s\"",
		t, ErrNoDecoder, t.facts().decoder)
}
