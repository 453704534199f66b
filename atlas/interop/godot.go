package interop

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/filename"
)

// The folders, after the atlas's name, of each sprite's AtlasTexture and each
// nine-slice's StyleBoxTexture.
const (
	godotSprites = ".sprites"
	godotStyles  = ".styles"
	godotExt     = ".tres"
	godotMark    = "; Written by " + generator + ", which will replace or remove it.\n"
)

// A godot is the text resource syntax of one major version.
type godot struct {
	format       int
	texture      string // the type of a page
	id           string // the verb for a resource's number
	pivot        string
	marginPrefix string
	animation    func(j *job, a *atlas.Animation, frames []atlas.Frame, ids map[string]int) error
}

var (
	godot4 = godot{3, "Texture2D", `"%d"`, "metadata/pivot = Vector2(%s, %s)\n", "texture_margin_", godot4Animation}
	godot3 = godot{2, "Texture", `%d`, "__meta__ = {\"pivot\": Vector2(%s, %s)}\n", "margin_", godot3Animation}
)

func (g godot) write(j *job) error {
	var problems []error
	for _, name := range j.spriteNames() {
		if err := filename.Check(name, godotExt); err != nil {
			problems = append(problems, fmt.Errorf("sprite %q gets a file of its own, and %w; rename it", name, err))
		}
	}
	if problems != nil {
		return errors.Join(problems...)
	}
	for i := range j.Sprites {
		s := &j.Sprites[i]
		g.start(j, "AtlasTexture", s)
		g.atlasTexture(j, s)
		j.finish(j.name + godotSprites + "/" + s.Name + godotExt)
		if s.Borders != nil {
			g.start(j, "StyleBoxTexture", s)
			g.styleBox(j, s)
			j.finish(j.name + godotStyles + "/" + s.Name + godotExt)
		}
	}
	return g.spriteFrames(j)
}

func (g godot) header(j *job, kind string, steps int) {
	j.printf("[gd_resource type=\"%s\" load_steps=%d format=%d]\n\n"+godotMark, kind, steps, g.format)
}

func (g godot) page(j *job, page int, root string) {
	j.printf("[ext_resource type=\"%s\" path=%s id="+g.id+"]\n", g.texture, quoteGodot(root+j.Pages[page].File), page+1)
}

// start begins a sprite's own file. Paths are relative, so that the output
// can lie anywhere in a project.
func (g godot) start(j *job, kind string, s *atlas.Sprite) {
	g.header(j, kind, 2)
	g.page(j, s.Page, strings.Repeat("../", 1+strings.Count(s.Name, "/")))
	j.print("\n[resource]\n")
}

func (g godot) atlasTexture(j *job, s *atlas.Sprite) {
	j.printf("atlas = ExtResource("+g.id+")\nregion = Rect2(%d, %d, %d, %d)\n",
		s.Page+1, s.Rect.Min.X, s.Rect.Min.Y, s.Rect.Dx(), s.Rect.Dy())
	if s.Trimmed() {
		j.printf("margin = Rect2(%d, %d, %d, %d)\n", s.Offset.X, s.Offset.Y, s.Size.X-s.Rect.Dx(), s.Size.Y-s.Rect.Dy())
	}
	if p := s.Pivot; p != nil {
		j.printf(g.pivot, rounded(p.X*float64(s.Size.X)), rounded(p.Y*float64(s.Size.Y)))
	}
}

func (g godot) styleBox(j *job, s *atlas.Sprite) {
	j.printf("texture = ExtResource("+g.id+")\nregion_rect = Rect2(%d, %d, %d, %d)\n",
		s.Page+1, s.Rect.Min.X, s.Rect.Min.Y, s.Rect.Dx(), s.Rect.Dy())
	b := s.Borders
	j.printf("%sleft = %d.0\n%[1]stop = %[3]d.0\n%[1]sright = %[4]d.0\n%[1]sbottom = %[5]d.0\n",
		g.marginPrefix, b.Left, b.Top, b.Right, b.Bottom)
}

// spriteFrames writes every animation into one file that needs only the pages.
func (g godot) spriteFrames(j *job) error {
	ids := map[string]int{}
	var used []*atlas.Sprite
	for _, a := range j.Animations {
		for _, frame := range a.Frames {
			if ids[frame.Sprite] == 0 {
				used = append(used, j.byName[frame.Sprite])
				ids[frame.Sprite] = len(used)
			}
		}
	}
	g.header(j, "SpriteFrames", len(j.Pages)+len(used)+1)
	for page := range j.Pages {
		g.page(j, page, "")
	}
	for i, s := range used {
		j.printf("\n[sub_resource type=\"AtlasTexture\" id="+g.id+"]\n", i+1)
		g.atlasTexture(j, s)
	}
	j.print("\n[resource]\nanimations = [")
	for i := range j.Animations {
		a := &j.Animations[i]
		frames, plays, err := playlist(a, false)
		if err != nil {
			return err
		}
		j.separate(i, ", ")
		j.printf("{\n\"loop\": %t,\n", plays == 0)
		if err := g.animation(j, a, frames, ids); err != nil {
			return err
		}
		j.print("}")
	}
	j.print("]\n")
	j.finish(j.pageFile(0))
	return nil
}

// godot4Animation gives each frame's time as a multiple of the shortest.
func godot4Animation(j *job, a *atlas.Animation, frames []atlas.Frame, ids map[string]int) error {
	tick := slices.MinFunc(frames, func(x, y atlas.Frame) int { return cmp.Compare(x.Duration, y.Duration) }).Duration
	j.printf("\"name\": &%s,\n\"speed\": %.6f,\n\"frames\": [", quoteGodot(a.Name), 1/tick.Seconds())
	for i, frame := range frames {
		j.separate(i, ", ")
		j.printf("{\"duration\": %.6f, \"texture\": SubResource(\"%d\")}", float64(frame.Duration)/float64(tick), ids[frame.Sprite])
	}
	j.print("]\n")
	return nil
}

// godot3Animation holds a frame longer by repeating it, as all have one time.
func godot3Animation(j *job, a *atlas.Animation, frames []atlas.Frame, ids map[string]int) error {
	tick := commonTick(frames)
	j.printf("\"name\": %s,\n\"speed\": %.6f,\n\"frames\": [", quoteGodot(a.Name), 1/tick.Seconds())
	written := 0
	for _, frame := range frames {
		for range max((frame.Duration+tick/2)/tick, 1) {
			if written > len(frames)+limit.Frames {
				return errTooLong(a)
			}
			j.separate(written, ", ")
			j.printf("SubResource(%d)", ids[frame.Sprite])
			written++
		}
	}
	j.print("]\n")
	return nil
}

// commonTick returns the longest time that divides every frame's, but none
// that is finer than a screen could show.
func commonTick(frames []atlas.Frame) time.Duration {
	const finest = 10 * time.Millisecond
	var tick time.Duration
	floor := finest
	for _, frame := range frames {
		floor = min(floor, frame.Duration)
		for rest := frame.Duration; rest != 0; {
			tick, rest = rest, tick%rest
		}
	}
	return max(tick, floor)
}

var godotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x00", `\u0000`)

func quoteGodot(text string) string { return `"` + godotEscaper.Replace(text) + `"` }
