// Command drawcalls draws one moving scene in three ways, and shows what each
// costs: with a call for each sprite, batched with a texture for each image,
// and batched from an atlas.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

const (
	defaultFrames = 120
	mostFrames    = 1_000_000
	mostSprites   = 4_000_000
)

const usage = `Draw one moving scene in three ways, and compare what they cost.

Usage:
  drawcalls [flags]

Modes:
  naive     a draw call for each sprite
  textures  batched, with a texture for each image
  atlas     batched from an atlas

Scenes:
%s
Keys:
  1, 2, 3, Space  switch the mode
  Up, Down        double or halve the sprites
  Esc             quit

Flags:
%s`

type options struct {
	scene                      *scene
	modes                      []mode
	sprites, frames            int // no frames means until the user quits
	atlas, screenshot, profile string
	json                       bool
}

func main() {
	o, err := parseOptions(os.Args[1:], os.Stdout)
	if errors.Is(err, pflag.ErrHelp) {
		return
	} else if err != nil {
		fmt.Fprintf(os.Stderr, "drawcalls: %v\nRun \"drawcalls --help\" for usage.\n", err)
		os.Exit(2)
	}
	err = run(o, os.Stdout)
	for mended(err) {
		err = run(o, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "drawcalls:", err)
		os.Exit(1)
	}
}

func parseOptions(args []string, help io.Writer) (*options, error) {
	var o options
	flags := pflag.NewFlagSet("drawcalls", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.StringVar(&o.atlas, "atlas", "", "draw this atlas `FILE`, ours or another tool's (default: the sample sprites)")
	modeName := flags.String("mode", "all", "the `MODE`, or all")
	sceneName := flags.String("scene", scenes[0].name, "the `SCENE`")
	flags.IntVar(&o.sprites, "sprites", 0, "draw `N` sprites (default: by scene)")
	flags.IntVar(&o.frames, "frames", 0, fmt.Sprintf("draw `N` frames in each mode, print a table and exit (%d with any flag below)", defaultFrames))
	flags.StringVar(&o.screenshot, "screenshot", "", "save the last frame to a PNG `FILE`")
	flags.StringVar(&o.profile, "profile", "", "save a Chrome trace of the last mode, for Perfetto, to a JSON `FILE`")
	flags.BoolVar(&o.json, "json", false, "print a line of JSON for each mode, and draw no overlay")
	flags.Usage = func() { fmt.Fprintf(help, usage, describeScenes(), flags.FlagUsages()) }
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if err := o.choose(*sceneName, *modeName); err != nil {
		return nil, err
	}
	if !flags.Changed("sprites") {
		o.sprites = o.scene.sprites
	}
	if !flags.Changed("frames") && (o.json || o.screenshot != "" || o.profile != "") {
		o.frames = defaultFrames
	}
	switch {
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q; name an atlas with --atlas", flags.Arg(0))
	case o.sprites < 1 || o.sprites > mostSprites:
		return nil, fmt.Errorf("--sprites is %d; it must be 1 to %d", o.sprites, mostSprites)
	case flags.Changed("frames") && (o.frames < 1 || o.frames > mostFrames):
		return nil, fmt.Errorf("--frames is %d; it must be 1 to %d", o.frames, mostFrames)
	case o.atlas != "" && o.scene.ownsArt:
		return nil, fmt.Errorf("the %s scene builds its own atlases; leave out --atlas", o.scene.name)
	}
	return &o, nil
}

func (o *options) choose(sceneName, modeName string) error {
	var names []string
	for i := range scenes {
		names = append(names, scenes[i].name)
		if strings.EqualFold(sceneName, scenes[i].name) {
			o.scene = &scenes[i]
		}
	}
	if o.scene == nil {
		return fmt.Errorf("unknown scene %q; use one of %s", sceneName, strings.Join(names, ", "))
	}
	o.modes = o.scene.modes()
	if m := mode(strings.ToLower(modeName)); slices.Contains(o.modes, m) {
		o.modes = []mode{m}
	} else if m != "all" {
		return fmt.Errorf("the %s scene has no mode %q; it has %q", o.scene.name, modeName, o.modes)
	}
	return nil
}
