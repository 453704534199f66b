package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
)

// Scenes are laid out for this size, and zoomed to the framebuffer.
const width, height = 1280, 720

// A scene is something to draw in each mode.
type scene struct {
	name, about string
	sprites     int // by default
	// art is the atlas to use when the user names none.
	art func() (*atlas.Atlas, error)
	// ownsArt marks a scene that loads its own atlases, and so has one mode.
	ownsArt bool
	// setUp returns what draws the scene at any time, between Begin and End.
	setUp func(s *stage, sprites int) (draw func(time.Duration), err error)
}

var scenes = []scene{
	{name: "swarm", about: "all of the atlas's sprites and animations", sprites: 1000, art: sampleFigures, setUp: plainSwarm},
	{name: "game", about: "tiles, characters, particles, nine-slices and text; N is the fireflies", sprites: 90, art: allSamples, setUp: game},
	{name: "battle", about: "a strategy game's whole frame: a huge map, lit units, names, lists and post-processing", sprites: 3000, ownsArt: true, setUp: newBattle},
	{name: "shared-material", about: "tinted sprites on one material", sprites: 1000, art: sampleFigures, setUp: sharedMaterial},
	{name: "cloned-material", about: "the same picture with a clone of the material for each", sprites: 1000, art: sampleFigures, setUp: clonedMaterial},
	{name: "bundles", about: "scenes that load and unload behind a progress bar", sprites: 90, ownsArt: true, setUp: bundles},
	{name: "bench", about: "16 squares with a new position, angle and tint in each frame", sprites: 100_000, art: benchAtlas, setUp: bench},
}

func (s *scene) modes() []mode {
	if s.ownsArt {
		return []mode{atlasMode}
	}
	return allModes
}

func describeScenes() string {
	var out strings.Builder
	for _, s := range scenes {
		fmt.Fprintf(&out, "  %-16s %s\n", s.name, s.about)
	}
	return out.String()
}

// sway goes between -1 and 1, and back, once in each turn.
func sway(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }

func fraction(v float64) float32 { return float32(v - math.Floor(v)) }

// scatter returns point i of a sequence that covers the unit square evenly at any length.
func scatter(i int) (x, y float32) {
	const plastic = 1.324717957244746
	return fraction(0.5 + float64(i)/plastic), fraction(0.5 + float64(i)/(plastic*plastic))
}

// phase returns an even spread over 0 to 1 that is unrelated to [scatter].
func phase(i int) float32 { return fraction(float64(i) * math.Phi) }

func seconds(t time.Duration) float32 { return float32(t.Seconds()) }
