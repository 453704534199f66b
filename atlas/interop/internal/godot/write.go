// Package godot writes Godot's text resources: a texture for each sprite, a
// style box for each nine-slice, and one file of animations.
package godot

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/filename"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// The folders, after the atlas's name, of each sprite's texture and each
// nine-slice's StyleBoxTexture.
const (
	spritesFolder = ".sprites"
	stylesFolder  = ".styles"
	extension     = ".tres"
	mark          = "; Written by " + emit.Generator + ", which will replace or remove it.\n"
)

// A syntax is the text resource syntax of one major version.
type syntax struct {
	format       int
	texture      string // the type of a page
	imported     string // and what the importer makes of it
	id           string // the verb for a resource's number
	pivot        string
	marginPrefix string
	animation    func(j *emit.Job, a *atlas.Animation, frames []atlas.Frame, ids map[string]int) error
	surface      func(j *emit.Job, canvas image.Point, m atlas.Mesh)
}

var (
	godot4 = syntax{3, "Texture2D", "CompressedTexture2D", `"%d"`, "metadata/pivot = Vector2(%s, %s)\n", "texture_margin_", godot4Animation, godot4Surface}
	godot3 = syntax{2, "Texture", "StreamTexture", `%d`, "__meta__ = {\"pivot\": Vector2(%s, %s)}\n", "margin_", godot3Animation, godot3Surface}
)

// The writers for each major version.
var (
	Writer4 = emit.Writer{Write: godot4.write, Mark: markPattern, Merges: importSuffix}
	Writer3 = emit.Writer{Write: godot3.write, Mark: markPattern, Merges: importSuffix}
)

var markPattern = regexp.MustCompile(`\n` + regexp.QuoteMeta(mark))

func (g syntax) write(j *emit.Job) error {
	var problems []error
	for _, name := range j.SpriteNames() {
		if err := filename.Check(name, extension); err != nil {
			problems = append(problems, fmt.Errorf("sprite %q gets a file of its own, and %w; rename it", name, err))
		}
	}
	if problems != nil {
		return errors.Join(problems...)
	}
	for i := range j.Sprites {
		s := &j.Sprites[i]
		g.start(j, textureKind(s), s)
		if len(s.Parts) > 0 {
			g.arrayMesh(j, s, 1)
		}
		j.Print("\n[resource]\n")
		g.spriteTexture(j, s, 1)
		j.Finish(j.Name + spritesFolder + "/" + s.Name + extension)
		if s.Borders != nil {
			g.start(j, "StyleBoxTexture", s)
			g.styleBox(j, s)
			j.Finish(j.Name + stylesFolder + "/" + s.Name + extension)
		}
	}
	g.importSettings(j)
	return g.spriteFrames(j)
}

func (g syntax) header(j *emit.Job, kind string, steps int) {
	j.Printf("[gd_resource type=\"%s\" load_steps=%d format=%d]\n\n"+mark, kind, steps, g.format)
}

func (g syntax) page(j *emit.Job, page int, root string) {
	j.Printf("[ext_resource type=\"%s\" path=%s id="+g.id+"]\n", g.texture, quote(root+j.Pages[page].File), page+1)
}

// start begins a sprite's own file. Paths are relative, so that the output
// can lie anywhere in a project.
func (g syntax) start(j *emit.Job, kind string, s *atlas.Sprite) {
	g.header(j, kind, 2)
	g.page(j, s.Page, strings.Repeat("../", 1+strings.Count(s.Name, "/")))
}

func textureKind(s *atlas.Sprite) string {
	if len(s.Parts) > 0 {
		return "MeshTexture"
	}
	return "AtlasTexture"
}

// spriteTexture writes the keys of a resource of the sprite's textureKind. If
// the sprite has parts, mesh is the number of its arrayMesh.
func (g syntax) spriteTexture(j *emit.Job, s *atlas.Sprite, mesh int) {
	if len(s.Parts) > 0 {
		j.Printf("mesh = SubResource("+g.id+")\nbase_texture = ExtResource("+g.id+")\nimage_size = Vector2(%d, %d)\n",
			mesh, s.Page+1, s.Size.X, s.Size.Y)
	} else {
		g.atlasTexture(j, s)
	}
	if p := s.Pivot; p != nil {
		j.Printf(g.pivot, emit.Rounded(p.X*float64(s.Size.X)), emit.Rounded(p.Y*float64(s.Size.Y)))
	}
}

func (g syntax) atlasTexture(j *emit.Job, s *atlas.Sprite) {
	j.Printf("atlas = ExtResource("+g.id+")\nregion = Rect2(%d, %d, %d, %d)\n",
		s.Page+1, s.Rect.Min.X, s.Rect.Min.Y, s.Rect.Dx(), s.Rect.Dy())
	if s.Trimmed() {
		j.Printf("margin = Rect2(%d, %d, %d, %d)\n", s.Offset.X, s.Offset.Y, s.Size.X-s.Rect.Dx(), s.Size.Y-s.Rect.Dy())
	}
}

func (g syntax) styleBox(j *emit.Job, s *atlas.Sprite) {
	j.Printf("\n[resource]\ntexture = ExtResource("+g.id+")\nregion_rect = Rect2(%d, %d, %d, %d)\n",
		s.Page+1, s.Rect.Min.X, s.Rect.Min.Y, s.Rect.Dx(), s.Rect.Dy())
	writeMargins(j, g.marginPrefix, s.Borders)
	if s.ContentPadding != nil {
		writeMargins(j, "content_margin_", s.ContentPadding)
	}
}

func writeMargins(j *emit.Job, prefix string, b *atlas.Borders) {
	j.Printf("%sleft = %d.0\n%[1]stop = %[3]d.0\n%[1]sright = %[4]d.0\n%[1]sbottom = %[5]d.0\n", prefix, b.Left, b.Top, b.Right, b.Bottom)
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x00", `\u0000`)

func quote(text string) string { return `"` + escaper.Replace(text) + `"` }
