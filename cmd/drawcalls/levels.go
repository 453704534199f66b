package main

import "github.com/atlaspack/atlaspack/batch"

const tile = 64

// A level is a screen of the sample game. Its places are counted in tiles.
type level struct {
	tileset string
	// grid has # for ground, T for a terrace behind it, = for a ledge, ~ for
	// water and o for a coin.
	grid    []string
	outside bool
	props   []prop
	lights  []light
	// route is walked by the hero, there and back.
	route   []waypoint
	motes   batch.Color
	caption string
}

// A prop stands on its place. One that is animated may also roam to each side,
// and one that floats bobs.
type prop struct {
	name     string
	x, y     float32
	animated bool
	floats   bool
	roam     float32
}

// A light is a glow of some size, from which embers may rise.
type light struct {
	x, y, size float32
	colour     batch.Color
	embers     int
}

// A waypoint is reached in a jump of the given height, or at a run.
type waypoint struct{ x, y, jump float32 }

var (
	firelight = batch.RGB(0xff, 0x8c, 0x30)
	lamplight = batch.RGB(0xc0, 0x90, 0x40)
)

var forest = level{
	tileset: "tiles/forest/", outside: true, motes: batch.RGB(0xe0, 0xf0, 0x70),
	caption: "Tiles, creatures, fireflies and this text: can they all be one draw call?",
	grid: []string{
		"                    ",
		"                    ",
		"                    ",
		"       ooo          ",
		"                    ",
		"       ===          ",
		"            ooo     ",
		"                TTTT",
		"TTTTT           TTTT",
		"##########~~~#######",
		"##########~~~#######",
		"##########~~~#######",
	},
	props: []prop{
		{name: "props/forest/pine", x: 0.5, y: 8}, {name: "props/forest/pine", x: 5.7, y: 9},
		{name: "props/forest/fence", x: 4.1, y: 8}, {name: "props/forest/cottage", x: 2.3, y: 8},
		{name: "props/lantern", x: 4.5, y: 8}, {name: "props/forest/flower", x: 0.9, y: 8},
		{name: "props/mushroom", x: 5.4, y: 9}, {name: "props/fire", x: 6.8, y: 9, animated: true},
		{name: "props/forest/bush", x: 8.1, y: 9}, {name: "props/sign", x: 9.3, y: 9},
		{name: "props/forest/flower", x: 7.4, y: 5}, {name: "props/mushroom", x: 9.4, y: 5},
		{name: "props/rock", x: 13.7, y: 9}, {name: "props/crate", x: 15.55, y: 9.05},
		{name: "props/forest/tree", x: 18.5, y: 7}, {name: "props/forest/bush", x: 19.5, y: 7},
		{name: "props/chest", x: 17, y: 7.05}, {name: "items/apple", x: 18, y: 7.05},
		{name: "items/star", x: 17, y: 5.7, floats: true}, {name: "items/gem", x: 12.5, y: 3.9, floats: true},
		{name: "creatures/slime", x: 8.4, y: 5, animated: true, roam: 0.5},
		{name: "creatures/slime", x: 14.3, y: 9, animated: true, roam: 0.3},
		{name: "creatures/bee", x: 14.6, y: 5, animated: true, floats: true, roam: 1},
		{name: "creatures/bee", x: 4.8, y: 4.4, animated: true, floats: true, roam: 0.8},
	},
	lights: []light{
		{6.8, 8.5, 5, firelight, 24}, {4.95, 6.85, 2.6, lamplight, 0}, {2.8, 7.45, 2, lamplight, 0}, {17, 5.4, 2.4, lamplight, 0},
	},
	route: []waypoint{{7.6, 9, 0}, {9.7, 9, 0}, {13.3, 9, 2}, {14.6, 9, 0}},
}

var cave = level{
	tileset: "tiles/cave/", motes: batch.RGB(0x60, 0xc0, 0xff),
	caption: "No trees are resident now: only the cave's art, and what it shares.",
	grid: []string{
		"                    ",
		"                    ",
		"                    ",
		"                    ",
		"             oo     ",
		"                    ",
		"TTT   ooo   ====    ",
		"TTT                 ",
		"TTT               TT",
		"#########  #########",
		"#########  #########",
		"#########  #########",
	},
	props: []prop{
		{name: "props/cave/spikes", x: 3.8, y: 9}, {name: "props/cave/spikes", x: 17.2, y: 9},
		{name: "props/cave/amethyst", x: 1.6, y: 6}, {name: "props/cave/crystal", x: 5.2, y: 9},
		{name: "props/cave/crystal", x: 19, y: 8}, {name: "props/cave/amethyst", x: 13.4, y: 9},
		{name: "props/mushroom", x: 8.3, y: 9}, {name: "props/rock", x: 0.5, y: 6},
		{name: "props/chest", x: 15, y: 6.05}, {name: "items/potion", x: 12.7, y: 6.05},
		{name: "items/key", x: 10, y: 6.2, floats: true},
		{name: "creatures/slime", x: 15.4, y: 9, animated: true, roam: 0.8},
		{name: "creatures/bat", x: 6, y: 4.6, animated: true, floats: true, roam: 2},
		{name: "creatures/bat", x: 10.5, y: 3.2, animated: true, floats: true, roam: 1.4},
	},
	lights: []light{
		{1.6, 5.3, 6, batch.RGB(0x90, 0x40, 0xc0), 6}, {5.2, 8.3, 6, batch.RGB(0x20, 0x70, 0xb0), 6},
		{13.4, 8.3, 6, batch.RGB(0x90, 0x40, 0xc0), 6}, {19, 7.3, 6, batch.RGB(0x20, 0x70, 0xb0), 6},
	},
	route: []waypoint{{6.2, 9, 0}, {8.6, 9, 0}, {11.4, 9, 1.8}, {12.6, 9, 0}},
}

// at continues the grid past its edges.
func (l *level) at(column, row int) byte {
	line := l.grid[min(max(row, 0), len(l.grid)-1)]
	return line[min(max(column, 0), len(line)-1)]
}

// tileName picks the piece of ground or ledge that joins up with its neighbours.
func (l *level) tileName(column, row int) string {
	kind, side := l.at(column, row), ""
	if l.at(column-1, row) != kind {
		side = "left"
	} else if l.at(column+1, row) != kind {
		side = "right"
	}
	part := "ledge"
	switch {
	case kind == '=':
	case l.at(column, row-1) != kind:
		part = "top"
	case side == "":
		part = "fill"
	default:
		part, side = side, ""
	}
	if side != "" {
		part += "_" + side
	}
	return l.tileset + part
}
