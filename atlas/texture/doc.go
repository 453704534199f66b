// Package texture has no code. Each package below it lets [atlas.Load] read
// pages in some textures, so that a game links only the decoders that it needs:
//
//	import _ "github.com/atlaspack/atlaspack/atlas/texture/webp" // webp, webp-lossless
//	import _ "github.com/atlaspack/atlaspack/atlas/texture/bc7"  // bc7
//	import _ "github.com/atlaspack/atlaspack/atlas/texture/astc" // astc, astc6x6
//
// PNG pages, with or without a palette, need none.
//
// [atlas.Load]: https://pkg.go.dev/github.com/atlaspack/atlaspack/atlas#Load
package texture
