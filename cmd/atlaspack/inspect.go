package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

const (
	largestListed  = 10
	problemsListed = 20
)

type inspection struct {
	Format      string            `json:"format"`
	Scale       float64           `json:"scale"`
	Duplicates  int               `json:"duplicates"`
	Used        float64           `json:"used"`
	VideoMemory int64             `json:"video_memory"`
	Pages       []inspectedPage   `json:"pages"`
	Sprites     []inspectedSprite `json:"sprites"`
	Animations  []string          `json:"animations"`
	Largest     []string          `json:"largest"`
	Outside     []string          `json:"outside"`
	Overlaps    [][2]string       `json:"overlaps"`
	Notes       []string          `json:"notes"`

	bySize []inspectedSprite
}

type inspectedPage struct {
	File        string  `json:"file"`
	Size        [2]int  `json:"size"`
	Sprites     int     `json:"sprites"`
	Used        float64 `json:"used"`
	VideoMemory int64   `json:"video_memory"`
}

type inspectedSprite struct {
	Name     string         `json:"name"`
	Page     int            `json:"page"`
	Rect     [4]int         `json:"rect"`
	Rotation atlas.Rotation `json:"rotation,omitempty"`
	Offset   [2]int         `json:"offset"`
	Size     [2]int         `json:"size"`
	// Parts is how many there are. Rect then has no place, and the size of their bounds.
	Parts int `json:"parts,omitempty"`
}

func newInspectCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "inspect ATLAS",
		Short: "List and check any atlas",
		Long: `List the pages and largest sprites of an atlas from atlaspack or another tool.

It exits 1 if sprites overlap or lie outside their page. Sprites that share
one whole rectangle are duplicates, and no fault; nor are parts that share pixels.`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := readAtlas(args[0], interop.Inspect)
			if err != nil {
				return err
			}
			found := inspect(report)
			if err := printResult(cmd, found, cmd.OutOrStdout(), func(w io.Writer) { found.print(w, all) }); err != nil {
				return err
			}
			for _, note := range found.Notes {
				fmt.Fprintln(cmd.ErrOrStderr(), "note:", shown(note))
			}
			if len(found.Overlaps)+len(found.Outside) > 0 {
				return fmt.Errorf("%s has %s and %s outside a page", args[0],
					count(len(found.Overlaps), "overlap"), count(len(found.Outside), "sprite"))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "list every sprite and every fault")
	return cmd
}

func inspect(report *interop.Report) *inspection {
	a := report.Atlas
	total, pages := a.Usage()
	found := &inspection{
		Format: report.Format, Scale: a.Scale, Duplicates: total.Duplicates, Used: total.Share(), VideoMemory: total.VideoMemory,
		Sprites: []inspectedSprite{}, Animations: []string{}, Largest: []string{}, Outside: []string{}, Overlaps: [][2]string{},
		Notes: append([]string{}, report.Notes...),
	}
	for i, page := range a.Pages {
		found.Pages = append(found.Pages, inspectedPage{page.File, [2]int{page.Size.X, page.Size.Y}, 0, pages[i].Share(), pages[i].VideoMemory})
	}
	for _, s := range a.Sprites {
		found.Pages[s.Page].Sprites++
		size := cmp.Or(s.Rect.Size(), s.Kept().Size())
		found.Sprites = append(found.Sprites, inspectedSprite{
			s.Name, s.Page, [4]int{s.Rect.Min.X, s.Rect.Min.Y, size.X, size.Y}, s.Rotation,
			[2]int{s.Offset.X, s.Offset.Y}, [2]int{s.Size.X, s.Size.Y}, len(s.Parts),
		})
	}
	found.bySize = slices.SortedFunc(slices.Values(found.Sprites), func(s, t inspectedSprite) int {
		return cmp.Or(t.Rect[2]*t.Rect[3]-s.Rect[2]*s.Rect[3], cmp.Compare(s.Name, t.Name))
	})
	for _, s := range found.bySize[:min(len(found.bySize), largestListed)] {
		found.Largest = append(found.Largest, s.Name)
	}
	for _, animation := range a.Animations {
		found.Animations = append(found.Animations, animation.Name)
	}
	for _, s := range report.Outside {
		found.Outside = append(found.Outside, s.Name)
	}
	for _, pair := range report.Overlaps {
		found.Overlaps = append(found.Overlaps, [2]string{pair[0].Name, pair[1].Name})
	}
	return found
}

func (found *inspection) print(w io.Writer, all bool) {
	fmt.Fprintf(w, "%s atlas at scale %v: %s (%s), %s, %s\n%.1f%% of the area used, %s of video memory\n\n",
		found.Format, found.Scale, count(len(found.Sprites), "sprite"), count(found.Duplicates, "duplicate"),
		count(len(found.Animations), "animation"), count(len(found.Pages), "page"), 100*found.Used, byteSize(found.VideoMemory))
	table := newTable(w)
	fmt.Fprintln(table, "PAGE\tSIZE\tSPRITES\tUSED\tMEMORY\tFILE")
	for i, p := range found.Pages {
		fmt.Fprintf(table, "%d\t%d×%d\t%d\t%.1f%%\t%s\t%s\n", i, p.Size[0], p.Size[1], p.Sprites, 100*p.Used,
			byteSize(p.VideoMemory), cmp.Or(shown(p.File), "-"))
	}
	sprites, heading := found.bySize, "SPRITE"
	if !all && len(sprites) > largestListed {
		sprites, heading = sprites[:largestListed], "LARGEST SPRITES"
	}
	fmt.Fprintln(table, "\nPAGE\tAT\tSIZE\tSOURCE\t"+heading)
	for _, s := range sprites {
		at := fmt.Sprintf("%d,%d", s.Rect[0], s.Rect[1])
		if s.Parts > 0 {
			at = count(s.Parts, "part")
		}
		fmt.Fprintf(table, "%d\t%s\t%d×%d\t%d×%d\t%s\n", s.Page, at, s.Rect[2], s.Rect[3], s.Size[0], s.Size[1], shown(s.Name))
	}
	_ = table.Flush() // as with any other printing
	var problems []string
	for _, name := range found.Outside {
		problems = append(problems, fmt.Sprintf("%q lies outside its page", name))
	}
	for _, pair := range found.Overlaps {
		problems = append(problems, fmt.Sprintf("%q overlaps %q", pair[1], pair[0]))
	}
	if more := len(problems) - problemsListed; more > 1 && !all {
		problems = append(problems[:problemsListed], fmt.Sprintf("and %d more, which --all lists", more))
	}
	if len(problems) > 0 {
		fmt.Fprintf(w, "\n%s\n", strings.Join(problems, "\n"))
	}
}

// shown keeps text from a file from steering the terminal.
func shown(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
