// Package shaders holds the GLSL 3.30 core source of package batch.
//
// Neither stage has a #version line: the batcher writes it, with these
// definitions, before the source.
//
//	AP_SLOTS   how many textures the draw call samples: 1, 2, 4 or 8
//	AP_CUSTOM  1 if a material's shade function follows the fragment stage
//
// Every name in the fragment stage that is not for materials starts with "ap_".
package shaders

import _ "embed" // for go:embed

// Vertex turns each instance record into a quad.
//
//go:embed sprite.vert
var Vertex string

// Fragment samples a sprite as if it were its own untrimmed, upright image.
//
//go:embed sprite.frag
var Fragment string
