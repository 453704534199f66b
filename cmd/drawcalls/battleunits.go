package main

import (
	"math"
	"time"

	"github.com/atlaspack/atlaspack/batch"
)

// A unit is a fighter, whose state is a function of time.
type unit struct {
	name  string
	clip  clip
	scale float32
	dye   [3]float32
	home  batch.Vec
	lag   time.Duration // so that no two are in step
}

// muster spreads units evenly around the middle of the field.
func muster(s *stage, count int) []unit {
	const spacing, tallest = 78, 56
	kinds := []clip{s.clip("hero/run"), s.clip("creatures/slime"), s.clip("creatures/bat"), s.clip("creatures/bee")}
	starts := [...]string{"Al", "Bran", "Cor", "Dun", "El", "Fen", "Gar", "Hal", "Is", "Jor", "Kel", "Lor", "Mor"}
	ends := [...]string{"a", "dric", "wyn", "mund", "is", "beth", "ric", "olf", "ith", "gar", "en"}
	side := spacing * float32(math.Sqrt(float64(count)))
	units := make([]unit, count)
	for i := 0; i < count && s.err == nil; i++ {
		x, y := scatter(i)
		kind, hue := kinds[i%len(kinds)], phase(i)
		units[i] = unit{
			name: starts[i%len(starts)] + ends[i%len(ends)], clip: kind, scale: min(tallest/kind.At(0).Size().Y, 0.7),
			dye:  [3]float32{0.65 + 0.35*sway(hue), 0.65 + 0.35*sway(hue+0.33), 0.65 + 0.35*sway(hue+0.67)},
			home: batch.V(battleCentre+(x-0.5)*side, battleCentre+(y-0.5)*side), lag: time.Duration(phase(7*i) * float32(time.Minute)),
		}
	}
	return units
}

// place returns where the unit's feet are, and 1 or -1 as it faces right or left.
func (u *unit) place(t time.Duration) (feet batch.Vec, facing float32) {
	turn := seconds(t+u.lag) / 6
	facing = 1
	if sway(turn+0.25) < 0 {
		facing = -1
	}
	return batch.V(u.home.X+30*sway(turn), u.home.Y+14*sway(2*turn)), facing
}

const betweenHits = 3 * time.Second

// hurt fades from 1 to 0 just after each hit.
func (u *unit) hurt(t time.Duration) float32 { return max(1-4*seconds((t+u.lag)%betweenHits), 0) }

// health falls with each hit, and is restored after the last.
func (u *unit) health(t time.Duration) float32 {
	const hits = 8
	return 1 - float32((t+u.lag)/betweenHits%hits)/hits
}
