package godot

import (
	"cmp"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// spriteFrames writes every animation into one file that needs only the pages.
func (g syntax) spriteFrames(j *emit.Job) error {
	ids := map[string]int{}
	var used []*atlas.Sprite
	for _, a := range j.Animations {
		for _, frame := range a.Frames {
			if ids[frame.Sprite] == 0 {
				used = append(used, j.ByName[frame.Sprite])
				ids[frame.Sprite] = len(used)
			}
		}
	}
	g.header(j, "SpriteFrames", len(j.Pages)+len(used)+1)
	for page := range j.Pages {
		g.page(j, page, "")
	}
	for i, s := range used {
		mesh := len(used) + i + 1
		if len(s.Parts) > 0 {
			g.arrayMesh(j, s, mesh)
		}
		j.Printf("\n[sub_resource type=\"%s\" id="+g.id+"]\n", textureKind(s), i+1)
		g.spriteTexture(j, s, mesh)
	}
	j.Print("\n[resource]\nanimations = [")
	for i := range j.Animations {
		a := &j.Animations[i]
		frames, plays, err := emit.Playlist(a, false)
		if err != nil {
			return err
		}
		j.Separate(i, ", ")
		j.Printf("{\n\"loop\": %t,\n", plays == 0)
		if err := g.animation(j, a, frames, ids); err != nil {
			return err
		}
		j.Print("}")
	}
	j.Print("]\n")
	j.Finish(j.MainFile())
	return nil
}

// godot4Animation gives each frame's time as a multiple of the shortest.
func godot4Animation(j *emit.Job, a *atlas.Animation, frames []atlas.Frame, ids map[string]int) error {
	tick := slices.MinFunc(frames, func(x, y atlas.Frame) int { return cmp.Compare(x.Duration, y.Duration) }).Duration
	j.Printf("\"name\": &%s,\n\"speed\": %.6f,\n\"frames\": [", quote(a.Name), 1/tick.Seconds())
	for i, frame := range frames {
		j.Separate(i, ", ")
		j.Printf("{\"duration\": %.6f, \"texture\": SubResource(\"%d\")}", float64(frame.Duration)/float64(tick), ids[frame.Sprite])
	}
	j.Print("]\n")
	return nil
}

// godot3Animation holds a frame longer by repeating it, as all have one time.
func godot3Animation(j *emit.Job, a *atlas.Animation, frames []atlas.Frame, ids map[string]int) error {
	tick := commonTick(frames)
	j.Printf("\"name\": %s,\n\"speed\": %.6f,\n\"frames\": [", quote(a.Name), 1/tick.Seconds())
	written := 0
	for _, frame := range frames {
		for range max((frame.Duration+tick/2)/tick, 1) {
			if written > len(frames)+limit.Frames {
				return emit.ErrTooLong(a)
			}
			j.Separate(written, ", ")
			j.Printf("SubResource(%d)", ids[frame.Sprite])
			written++
		}
	}
	j.Print("]\n")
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
