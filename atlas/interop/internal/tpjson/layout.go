// Package tpjson writes and reads TexturePacker's JSON, with what PixiJS,
// Phaser and Aseprite add to it.
package tpjson

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// A Layout is a set of the ways in which frames are listed.
type Layout uint8

// The ways.
const (
	Hash  Layout = 1 << iota // "frames" by name, a file for each page
	Array                    // "frames" as a list, a file for each page
	Multi                    // "textures" with every page, in one file

	// pageBorders gives "borders" in pixels of the page, and not of the source.
	pageBorders
	// escapedScale writes the "@" in the name of a page of blocks as "%40". PixiJS
	// would take "@2x" to mean that the blocks cover twice the pixels they do.
	escapedScale

	// The layouts of two engines.
	PlayCanvas = Hash | pageBorders
	PixiJS     = Hash | escapedScale
)

// Join returns the layout of one file that serves the readers of both, if there is one.
func (l Layout) Join(other Layout) (joined Layout, ok bool) {
	// All but Multi have "frames", each in its own way.
	mine, theirs := l&^(Multi|escapedScale), other&^(Multi|escapedScale)
	return l | other, l != 0 && other != 0 && (mine == 0 || theirs == 0 || mine == theirs)
}

var markPattern = regexp.MustCompile(`"app":"` + emit.Generator + `[^"]*","page":(\d+)\}`)

// Writer returns the writer of the layout for no engine in particular.
func (l Layout) Writer() emit.Writer {
	return emit.Writer{Write: func(j *emit.Job) error { return writer{j, l}.write() }, Mark: markPattern}
}

// Pixi returns the writer for PixiJS.
func Pixi() emit.Writer {
	w := PixiJS.Writer()
	w.CheckName, w.CheckPage, w.Warn = refuse("__proto__"), checkURL, warnPixi
	return w
}

// Phaser returns the writer for Phaser.
func Phaser() emit.Writer {
	w := Multi.Writer()
	w.CheckName, w.CheckPage = refuse("__proto__", "__BASE", "hasOwnProperty"), checkURL
	return w
}

// refuse returns a check against the names that an engine keeps for itself.
func refuse(reserved ...string) func(string) error {
	return func(name string) error {
		if slices.Contains(reserved, name) {
			return errors.New("the engine uses that name itself")
		}
		return nil
	}
}

func checkURL(file string) error {
	if strings.ContainsAny(file, `#?%\`) {
		return errors.New(`the engine puts it into a URL as it is, so it cannot contain #, ?, % or \`)
	}
	return nil
}
