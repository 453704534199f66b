package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/interop"
)

func newFormatsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "formats",
		Short: "List the engine formats and what each can express",
		Args:  arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			formats := interop.Formats()
			return printResult(cmd, formats, cmd.OutOrStdout(), func(w io.Writer) { printFormats(w, formats) })
		},
	}
}

func printFormats(w io.Writer, formats []interop.Format) {
	table := newTable(w)
	fmt.Fprintln(table, "FORMAT\tFILE\tROTATE\tPIVOT\t9-SLICE\tANIMATE\tSCALE\tPREMUL\tMESH\tIMPORT\tFOR")
	for _, f := range formats {
		file, _ := f.Main("NAME")
		rotation := "-"
		if len(f.Rotations) == 1 {
			rotation = f.Rotations[0].String()
		} else if len(f.Rotations) > 1 {
			rotation = "either"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t", f.Name, file, rotation)
		for _, can := range []bool{f.Pivots, f.NineSlices, f.Animations, f.Scale, f.Premultiplied, f.Meshes, f.Importable} {
			fmt.Fprint(table, yesOrDash(can), "\t")
		}
		fmt.Fprintln(table, f.Engine)
	}
	fmt.Fprintln(table, "\nFORMAT\tCHOOSES\tTEXTURES")
	for _, f := range formats {
		if len(f.Textures) > 0 {
			fmt.Fprintf(table, "%s\t%s\t%s\n", f.Name, yesOrDash(f.Chooses), describeTextures(f.Textures))
		}
	}
	_ = table.Flush() // as with any other printing
	fmt.Fprintln(w, "\nEvery format holds trimmed sprites and several pages, and packing obeys this table.")
}

func yesOrDash(can bool) string {
	if can {
		return "yes"
	}
	return "-"
}

// describeTextures names what the engine needs once, after the textures that need it.
func describeTextures(textures []interop.Texture) string {
	var text strings.Builder
	for i, t := range textures {
		text.WriteString(string(t.Texture))
		switch needs := describeNeeds(t); {
		case i+1 == len(textures):
			text.WriteString(needs)
		case needs == describeNeeds(textures[i+1]):
			text.WriteString(", ")
		default:
			text.WriteString(needs + "; ")
		}
	}
	return text.String()
}

func describeNeeds(t interop.Texture) (needs string) {
	if t.Container != "" {
		needs += " in " + string(t.Container)
	}
	if t.Straight {
		needs += ", straight alpha"
	}
	if t.Premultiplied {
		needs += ", premultiplied"
	}
	if t.BottomUp {
		needs += ", bottom row first"
	}
	return needs
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }
