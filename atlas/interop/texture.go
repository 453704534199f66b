package interop

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
)

// A Texture says how an engine loads pages in one of package atlas's textures.
type Texture struct {
	Texture atlas.Texture `json:"texture"`
	// Container is the file that holds blocks. It is empty for an image file.
	Container atlas.Container `json:"container,omitempty"`
	// Straight and Premultiplied say that the engine draws only that alpha.
	// With neither, it draws what [Format.Premultiplied] allows.
	Straight      bool `json:"straight,omitempty"`
	Premultiplied bool `json:"premultiplied,omitempty"`
	// BottomUp says that the engine wants the bottom row first.
	BottomUp bool `json:"bottom_up,omitempty"`

	// noMipLevels says that the engine takes no file with only some of them.
	noMipLevels bool
	// webGL1 says that only pages whose sides are powers of two can have mip levels.
	webGL1 bool
}

// as returns a row for each of the textures, with the other fields of t.
func (t Texture) as(textures ...atlas.Texture) []Texture {
	rows := make([]Texture, len(textures))
	for i := range rows {
		rows[i] = t
		rows[i].Texture = textures[i]
	}
	return rows
}

// loads returns how the engine loads a texture, if it does.
func (f Format) loads(t atlas.Texture) (Texture, bool) {
	i := slices.IndexFunc(f.Textures, func(row Texture) bool { return row.Texture == t })
	if i < 0 {
		return Texture{}, false
	}
	return f.Textures[i], true
}

// uses returns those of an atlas's textures that f's files refer to: all that
// it loads if the game can choose among them, and otherwise the first.
func (f Format) uses(textures []atlas.Texture) ([]Texture, error) {
	var used []Texture
	for _, t := range textures {
		if row, ok := f.loads(t); ok && (len(used) == 0 || f.Chooses) {
			used = append(used, row)
		}
	}
	if len(used) == 0 {
		return nil, f.errTexture(textures[0])
	}
	return used, nil
}

func (f Format) errTexture(t atlas.Texture) error {
	if _, ok := f.loads(t); ok {
		return fmt.Errorf("format %s names one texture for each page, so nothing would load %s; leave it out of --texture", f.Name, t)
	}
	var names []string
	for _, row := range f.Textures {
		names = append(names, string(row.Texture))
	}
	return fmt.Errorf("format %s cannot use the texture %s, which the engine's loader does not read; use one of %s",
		f.Name, t, strings.Join(names, ", "))
}

func (t Texture) check(f Format, r Request) error {
	switch {
	case r.Premultiply && t.Straight:
		return fmt.Errorf("format %s needs straight alpha in %s, and would draw premultiplied pages too dark; leave out --premultiply", f.Name, t.Texture)
	case r.MipLevels > 0 && t.webGL1 && !r.POT:
		return fmt.Errorf("format %s takes mip levels in %s only on pages whose sides are powers of two; add --pot", f.Name, t.Texture)
	case r.MipLevels > 0 && t.noMipLevels:
		return fmt.Errorf("format %s takes %s with every mip level or none; leave out --mip-levels, or let the engine compress png", f.Name, t.Texture)
	}
	return nil
}

// planTextures says how to store blocks, once every format has a texture to
// use and every texture has a format that uses it.
func (n *Needs) planTextures(formats []Format, r Request) error {
	formats = slices.DeleteFunc(slices.Clone(formats), func(f Format) bool { return f.pageless })
	if len(formats) == 0 || len(r.Textures) == 0 {
		return nil
	}
	if err := atlas.CheckTextures(r.Textures); err != nil {
		return err
	}
	unused := slices.Clone(r.Textures)
	var blocksFor string
	for _, f := range formats {
		used, err := f.uses(r.Textures)
		if err != nil {
			return err
		}
		for _, t := range used {
			if err := t.check(f, r); err != nil {
				return err
			}
			unused = slices.DeleteFunc(unused, func(other atlas.Texture) bool { return other == t.Texture })
			if t.Container == "" {
				continue
			}
			if blocksFor != "" && (t.Premultiplied != n.PremultiplyBlocks || t.BottomUp != n.FlipBlocks) {
				return fmt.Errorf("formats %s and %s need %s with different alpha or another way up; pack them to different outputs",
					blocksFor, f.Name, t.Texture)
			}
			blocksFor = f.Name
			n.addBlocks(t)
		}
	}
	if len(unused) > 0 {
		return formats[0].errTexture(unused[0])
	}
	return nil
}

func (n *Needs) addBlocks(t Texture) {
	n.PremultiplyBlocks, n.FlipBlocks = t.Premultiplied, t.BottomUp
	if n.Containers == nil {
		n.Containers = map[atlas.Texture][]atlas.Container{}
	}
	if !slices.Contains(n.Containers[t.Texture], t.Container) {
		n.Containers[t.Texture] = append(n.Containers[t.Texture], t.Container)
	}
}

// view returns a in this texture alone, with the file names and the alpha that the engine gets.
func (t Texture) view(a *atlas.Atlas) *atlas.Atlas {
	single := a.In(t.Texture)
	single.Premultiplied = single.Premultiplied || t.Premultiplied
	if t.Container != "" {
		for _, picture := range single.Pictures() {
			picture.File = t.Container.File(picture.File)
		}
	}
	return single
}

// tag is what the name of a texture's own metadata has before its extension,
// such as ".astc" or ".webp". PixiJS chooses by it.
func (t Texture) tag() string {
	ext := t.Texture.Ext()
	if t.Container != "" {
		return strings.TrimSuffix(ext, path.Ext(ext))
	}
	return ext
}

// fallback returns the texture that the most devices load: an image file if there is one.
func fallback(used []Texture) Texture {
	return used[max(slices.IndexFunc(used, func(t Texture) bool { return t.Container == "" }), 0)]
}
