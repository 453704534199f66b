// Package shaders holds the GLSL source of package batch, which keeps to what
// GLSL 3.30 and GLSL ES 3.00 have in common.
//
// No part has a #version line: the batcher writes it, with these definitions,
// before the source. Each draw call takes the cheapest variant that can draw it.
//
//	AP_SLOTS    how many textures the call samples: 1, 2, 4 or 11
//	AP_INDEXED  1 if the driver can index those by a variable
//	AP_FADE     1 for trimmed sprites that have no gutter to fade into
//	AP_NEAREST  1 if any texture has the nearest filter
//	AP_EFFECTS  1 for mip levels, tiling, circles, styles, added light, perspective and straight alpha,
//	            and to look up a sprite that has parts in several textures
//	AP_PARTS    1 if a sprite that is turned comes as a quad for each of its parts
//	AP_LOOKUP   1 if sprites in parts come whole, so that each pixel looks its part up
//	AP_CUSTOM   1 if a material's shade function follows the fragment stage
//	AP_SUBPIXEL the step, in pixels, to which the driver rounds corners
//	AP_VARYING  out or in, by the stage
//	AP_CELL_SIDE, AP_CELL_BIAS, AP_CELLS_PER_LINE  the form of the table that parts are looked up in
//
// Every name in the fragment stage that is not for materials starts with "ap_" or "AP_".
package shaders

import _ "embed" // for go:embed

// Shared goes before both [Vertex] and [Fragment].
//
//go:embed shared.glsl
var Shared string

// Vertex turns each instance record into a quad.
//
//go:embed sprite.vert
var Vertex string

// Fragment samples a sprite as if it were its own untrimmed, upright image.
//
//go:embed sprite.frag
var Fragment string

// Fetch is the part of the fragment stage that chooses among a call's textures.
//
//go:embed fetch.frag
var Fetch string
