package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// texturePackerFlags says what takes the place of each flag of TexturePacker's
// that atlaspack lacks.
var texturePackerFlags = map[string]string{
	"sheet data":                              "-o names both the pages and the metadata",
	"max-width max-height width height":       "use --max-size 2048, or 1024x512",
	"multipack":                               "more pages are always added as needed",
	"size-constraints":                        "use --pot",
	"force-squared":                           "use --square",
	"algorithm maxrects-heuristics pack-mode": "use --effort",
	"shape-padding border-padding extrude":    "use --padding; half of it is each sprite's extruded gutter",
	"trim-mode trim crop":                     "trimming is on unless you give --no-trim; --mesh is for polygons",
	"enable-rotation":                         "use --rotate",
	"disable-rotation":                        "sprites stay upright unless you give --rotate",
	"disable-auto-alias":                      "use --no-dedupe",
	"alpha-handling premultiply-alpha":        "use --bleed, --keep-color or --premultiply",
	"variant":                                 "use --scale 1,0.5",
	"scale-mode":                              "use --resample",
	"align-to-grid":                           "use --align",
	"pack-normalmaps normalmap-suffix":        "use --companion _n",
	"default-pivot-point":                     "use --pivot 0.5,1",
	"ignore-files":                            "use --exclude",
	"trim-sprite-names prepend-folder-name":   "use --name",
	"force-publish":                           "changed or missing output is always written again",
	"texture-format opt png-opt-level":        "use --texture",
	"webp-quality jpg-quality":                "use --quality",
	"dither-type":                             "use --dither",
	"tracer-tolerance":                        "use --mesh",
	"fixed-columns basic-sort-by basic-order": "use --columns",
}

// explainFlag adds to the error for an unknown flag the one that was meant.
func explainFlag(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	typed := unknown.GetSpecifiedName()
	if cmd.Flags().Lookup("format") != nil {
		for names, advice := range texturePackerFlags {
			if slices.Contains(strings.Fields(names), typed) {
				return fmt.Errorf("%w; that is TexturePacker's, and here %s", err, advice)
			}
		}
	}
	if meant := nearestFlag(cmd, typed, 1+len(typed)/3); meant != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, meant)
	}
	return err
}

// nearestFlag returns the flag that at most so many edits make of typed, or "".
func nearestFlag(cmd *cobra.Command, typed string, edits int) (nearest string) {
	consider := func(flag *pflag.Flag) {
		if distance := levenshtein.ComputeDistance(strings.ToLower(typed), flag.Name); distance <= edits {
			nearest, edits = flag.Name, distance-1
		}
	}
	cmd.Flags().VisitAll(consider)
	cmd.InheritedFlags().VisitAll(consider)
	return nearest
}

// checkDashes refuses a long flag that is typed with one dash. Left alone,
// -format would be read as -f ormat, and -output would write utput.png.
func checkDashes(root *cobra.Command, args []string) error {
	cmd, _, _ := root.Find(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		typed, _, _ := strings.Cut(strings.TrimPrefix(arg, "-"), "=")
		isValue := i > 0 && takesValue(cmd, args[i-1])
		if strings.HasPrefix(arg, "-") && !isValue && len(typed) > 2 && nearestFlag(cmd, typed, 0) != "" {
			return fmt.Errorf("%s needs two dashes; did you mean -%s?", arg, arg)
		}
	}
	return nil
}

func takesValue(cmd *cobra.Command, arg string) bool {
	var flag *pflag.Flag
	if name, isLong := strings.CutPrefix(arg, "--"); isLong {
		flag = cmd.Flags().Lookup(name)
	} else if len(arg) == 2 && arg[0] == '-' {
		flag = cmd.Flags().ShorthandLookup(arg[1:])
	}
	return flag != nil && flag.NoOptDefVal == ""
}
