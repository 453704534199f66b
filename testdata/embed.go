// Package testdata holds the sample project, so that the demo can carry it.
package testdata

import "embed"

//go:generate go run ../cmd/drawcalls/internal/gensamples sprites

// FS holds atlaspack.toml and the sprites folder.
//
//go:embed atlaspack.toml sprites
var FS embed.FS
