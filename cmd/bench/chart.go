package main

import (
	"bytes"
	"fmt"
	"html"
)

const (
	chartWidth  = 920
	margin      = 24
	barsLeft    = 264
	columnWidth = 212
	figureWidth = 58 // beside the longest bar
	rowHeight   = 21
)

// A column is one measure, with a bar for each row, on a linear scale from zero.
type column struct {
	title  string
	values []float64
}

// A row shows its failure, if it has one, in place of bars.
type row struct {
	entrant
	failure string
}

type chart struct {
	bytes.Buffer
	y int
}

// svg has a background of its own, so that it reads on light and dark pages.
func (r *report) svg() []byte {
	c := chart{y: margin}
	for _, set := range r.packing {
		var rows []row
		columns := []column{{"seconds", nil}, {"page area, megapixels", nil}, {"PNG, megabytes", nil}}
		for _, p := range set.results {
			rows = append(rows, row{p.entrant, p.failure})
			for i, value := range []float64{p.seconds, p.megapixels(), p.megabytes()} {
				columns[i].values = append(columns[i].values, value)
			}
		}
		c.panel(fmt.Sprintf("%s, %d files", set.name, set.files), rows, columns...)
	}
	for _, trial := range r.drawing {
		measure, driver := trial.describe()
		var rows []row
		times := column{fmt.Sprintf("%s, milliseconds (%s)", measure, driver), nil}
		for _, d := range trial.results {
			rows, times.values = append(rows, row{entrant: d.entrant}), append(times.values, d.FrameMS)
		}
		c.panel(fmt.Sprintf("Drawing %d sprites", trial.sprites), rows, times)
	}
	c.text(margin, c.y, "note", "Shorter is better. "+r.machine+".")
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="Helvetica, Arial, sans-serif" font-size="13">
<title>atlaspack beside its peers</title>
<style>text{fill:#2b1b3a} .title{font-size:15px;font-weight:bold} .note{fill:#6b6680} text.ours{font-weight:bold} rect.ours{fill:#f5822e} rect.peer{fill:#aaa5c0}</style>
<rect width="100%%" height="100%%" rx="8" fill="#fdfcf9"/>
%s</svg>
`, chartWidth, c.y+rowHeight+margin/2, c.Bytes())
}

func (c *chart) panel(title string, rows []row, columns ...column) {
	c.text(margin, c.y, "title", title)
	width := 3 * columnWidth / len(columns)
	for i, col := range columns {
		c.text(barsLeft+i*width, c.y, "note", col.title)
	}
	c.y += 4
	for i, r := range rows {
		c.y += rowHeight
		class := "peer"
		if r.ours {
			class = "ours"
		}
		c.text(margin, c.y, class, r.name)
		if r.failure != "" {
			c.text(barsLeft, c.y, "note", r.failure)
			continue
		}
		for j, col := range columns {
			x, length := barsLeft+j*width, float64(width-figureWidth)*col.share(i)
			fmt.Fprintf(c, `<rect class="%s" x="%d" y="%d" width="%.1f" height="15" rx="2"/>`+"\n", class, x, c.y, length)
			c.text(x+int(length)+6, c.y, class, fmt.Sprintf("%.2f", col.values[i]))
		}
	}
	c.y += rowHeight + margin
}

func (c column) share(row int) float64 {
	longest := 1e-9
	for _, value := range c.values {
		longest = max(longest, value)
	}
	return c.values[row] / longest
}

func (c *chart) text(x, top int, class, text string) {
	fmt.Fprintf(c, `<text class="%s" x="%d" y="%d">%s</text>`+"\n", class, x, top+12, html.EscapeString(text))
}
