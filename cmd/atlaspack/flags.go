package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/atlaspack/atlaspack/atlas/build"
	"github.com/atlaspack/atlaspack/atlas/interop"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

// addSettingsFlags defines a flag for each key of a project file. A flag that
// is not given leaves its field nil.
func addSettingsFlags(cmd *cobra.Command, s *build.Settings) {
	f, d := cmd.Flags(), pack.DefaultOptions()
	f.SortFlags = false
	f.StringSliceVarP(&s.Format, "format", "f", nil, "engine `formats` to write, or a template's path (default native)")
	optional(f.BoolVar, f, &s.Embed, "embed", false, "write one PNG that holds the metadata and every page")
	f.StringArrayVar(&s.Exclude, "exclude", nil, "pass over files and folders that match a `glob`; may be repeated")

	parsed(f, &s.MaxSize, "max-size", strconv.Itoa(d.MaxSize.X), "largest page, as a `size` such as 2048 or 1024x512", parseSize)
	optional(f.IntVar, f, &s.Padding, "padding", d.Padding, "`pixels` between sprites")
	optional(f.IntVar, f, &s.Bleed, "bleed", d.Bleed, "`pixels` that colour spreads under the clear ones beside art")
	optional(f.BoolVar, f, &s.Rotate, "rotate", false, "let sprites turn, where the formats allow it")
	optional(f.BoolVar, f, &s.NoTrim, "no-trim", false, "keep clear margins")
	optional(f.BoolVar, f, &s.NoDedupe, "no-dedupe", false, "store equal sprites separately")
	optional(f.BoolVar, f, &s.POT, "pot", false, "make each side of a page a power of two")
	optional(f.BoolVar, f, &s.Square, "square", false, "make pages square")
	optional(f.StringVar, f, &s.Effort, "effort", "good", "`level` of search for small pages and files: fast, good or best")
	optional(f.BoolVar, f, &s.KeepLayout, "keep-layout", false, "leave sprites where the existing output has them")

	f.Func("scale", "`factors` to resize by; 1,0.5 writes two variants (default 1)", func(text string) error {
		scales, err := parseNumbers(text, 0, "a list of factors such as 1,0.5", parseFloat)
		s.Scale = append(s.Scale, scales...)
		return err
	})
	optional(f.StringVar, f, &s.Resample, "resample", "smooth", "`method` of resizing: smooth, or nearest for pixel art")
	optional(f.IntVar, f, &s.MipLevels, "mip-levels", 0, "keep sprites apart through `N` halvings of a page")
	optional(f.IntVar, f, &s.Align, "align", d.Align, "keep sprites and pages to blocks of `N` pixels; 4 suits block compression")
	optional(f.BoolVar, f, &s.Premultiply, "premultiply", false, "multiply colour by alpha")
	f.StringSliceVar(&s.Companion, "companion", nil, "`suffixes` of maps for parallel pages; _n takes hero_n.png")

	parsed(f, &s.Pivot, "pivot", "", "each sprite's pivot, as `X,Y` in fractions of its size", parsePivot)
	parsed(f, &s.Borders, "borders", "", "make each sprite a nine-slice, with borders of `L,T,R,B` pixels", parseBorders)
	parsed(f, &s.Grid, "grid", "", "cut each image into cells of this `size`, such as 16x16", parseGrid)
	optional(f.IntVar, f, &s.GridMargin, "grid-margin", 0, "`pixels` around the cells of a grid")
	optional(f.IntVar, f, &s.GridSpacing, "grid-spacing", 0, "`pixels` between the cells of a grid")
	optional(f.Float64Var, f, &s.FPS, "fps", 10, "frame `rate` of animations that have no timing of their own")
	optional(f.IntVar, f, &s.TrimThreshold, "trim-threshold", 0, "highest `alpha` that trimming counts as clear")
	optional(f.BoolVar, f, &s.KeepColor, "keep-color", false, "keep the colour under clear pixels, for data textures")
	optional(f.BoolVar, f, &s.DebugImage, "debug-image", false, "also write each page with its sprites outlined, as NAME.debug.png")
	optional(f.BoolVar, f, &s.NoCache, "no-cache", false, "neither read nor write the cache")

	var formats []string
	for _, format := range interop.Formats() {
		formats = append(formats, format.Name)
	}
	for name, choices := range map[string][]string{"format": formats, "effort": {"fast", "good", "best"}, "resample": {"smooth", "nearest"}} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

// optional defines a flag that points *field at its value once it is given.
func optional[T any](define func(*T, string, T, string), flags *pflag.FlagSet, field **T, name string, shown T, usage string) {
	value := new(T)
	define(value, name, shown, usage)
	flag := flags.Lookup(name)
	flag.Value = notifyingValue{flag.Value, func() { *field = value }}
}

type notifyingValue struct {
	pflag.Value
	given func()
}

func (v notifyingValue) Set(text string) error {
	v.given()
	return v.Value.Set(text)
}

// parsed is like optional, for a type that pflag does not know.
func parsed[T any](flags *pflag.FlagSet, field **T, name, shown, usage string, parse func(string) (T, error)) {
	flags.Func(name, usage, func(text string) error {
		value, err := parse(text)
		*field = &value
		return err
	})
	flags.Lookup(name).DefValue = shown
}

func parseSize(text string) (size build.Size, err error) {
	err = size.UnmarshalText([]byte(text))
	return size, err
}

func parseGrid(text string) ([2]int, error) {
	size, err := parseSize(text)
	return [2]int{size.X, size.Y}, err
}

func parsePivot(text string) (pivot [2]float64, err error) {
	numbers, err := parseNumbers(text, len(pivot), "two fractions such as 0.5,1", parseFloat)
	copy(pivot[:], numbers)
	return pivot, err
}

func parseBorders(text string) (borders [4]int, err error) {
	numbers, err := parseNumbers(text, len(borders), "four widths such as 8,4,8,4", strconv.Atoi)
	copy(borders[:], numbers)
	return borders, err
}

func parseFloat(text string) (float64, error) { return strconv.ParseFloat(text, 64) }

// parseNumbers reads n numbers between commas, or any number of them if n is 0.
func parseNumbers[T any](text string, n int, wanted string, parse func(string) (T, error)) ([]T, error) {
	fields := strings.Split(text, ",")
	numbers := make([]T, len(fields))
	for i, field := range fields {
		var err error
		if numbers[i], err = parse(strings.TrimSpace(field)); err != nil || n > 0 && len(fields) != n {
			return nil, fmt.Errorf("%q is not %s", text, wanted)
		}
	}
	return numbers, nil
}
