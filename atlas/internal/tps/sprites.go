package tps

import (
	"path/filepath"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/internal/source"
)

// sprites makes a rule for each distinct set of settings that single sprites have.
func (c *converter) sprites() {
	hasPivots := c.take("globalSpriteSettings.writePivotPoints").isOn()
	usualPivot := pivotOf(c.take("globalSpriteSettings.defaultPivotPoint"))
	if hasPivots {
		c.settings.Pivot = usualPivot
	}
	ruleOf := map[[16]byte]int{}
	var scaled []string
	for written, theirs := range c.take("individualSpriteSettings").pairs {
		file, found := c.files.find(c.path(written))
		glob := c.globOf(file)
		if !found || glob == "" {
			continue // TexturePacker keeps the settings of sprites that have gone
		}
		var ours settings.SpriteSettings
		if pivot := pivotOf(theirs.get("pivotPoint")); hasPivots && pivot != nil && (usualPivot == nil || *pivot != *usualPivot) {
			ours.Pivot = pivot
		}
		if theirs.get("scale9Enabled").isOn() && !source.IsNinePatch(file) {
			c.nineSlice(&ours, file, theirs)
		}
		if theirs.get("spriteScale").number(1) != 1 {
			scaled = append(scaled, written)
		}
		if ours == (settings.SpriteSettings{}) {
			continue
		}
		key := cache.KeyOf(ours)
		if _, seen := ruleOf[key]; !seen {
			ruleOf[key], c.rules = len(c.rules), append(c.rules, settings.Rule{SpriteSettings: ours})
		}
		rule := &c.rules[ruleOf[key]]
		rule.Match = append(rule.Match, glob)
	}
	if scaled != nil {
		c.lose("individualSpriteSettings.spriteScale", "%s cannot have a scale of its own; resize the source", diag.FirstAndRest(scaled))
	}
}

func pivotOf(v *value) *[2]float64 {
	if numbers := v.numbers(); len(numbers) == 2 {
		return (*[2]float64)(numbers)
	}
	return nil
}

// globOf returns what a rule calls a file, or "" if it is under no input.
func (c *converter) globOf(file string) string {
	for _, input := range c.inputs {
		rel, err := filepath.Rel(input, file)
		switch {
		case err != nil || !filepath.IsLocal(rel):
		case rel == ".":
			return filepath.Base(file)
		case len(c.inputs) > 1 && c.settings.Name != nil && strings.HasPrefix(*c.settings.Name, "{input}"):
			// Two inputs may have the same path, which only the sprite's name tells apart.
			return scan.InputName(input) + "/" + source.Stem(filepath.ToSlash(rel))
		default:
			return filepath.ToSlash(rel)
		}
	}
	return ""
}

// nineSlice turns centre rectangles into borders, which takes the image's size.
func (c *converter) nineSlice(ours *settings.SpriteSettings, file string, theirs *value) {
	const key = "individualSpriteSettings.scale9Borders"
	data, err := disk.Read(file, limit.FileBytes)
	var art source.Art
	if err == nil {
		art, err = new(source.Decoder).Decode(file, data)
	}
	if err != nil {
		c.lose(key, "%v", diag.In(file, err))
		return
	}
	size := art.Canvas()
	around := func(centre []float64) *[4]int {
		if len(centre) != 4 {
			return nil
		}
		x, y, width, height := int(centre[0]), int(centre[1]), int(centre[2]), int(centre[3])
		sides := &[4]int{x, y, size.X - x - width, size.Y - y - height}
		if atlas.BordersOf(sides).Check(size) != nil {
			return nil
		}
		return sides
	}
	ours.Borders = around(theirs.get("scale9Borders").numbers())
	if ours.Borders == nil {
		c.lose(key, "those of %s do not fit its %d×%d pixels; set them again in the preview", file, size.X, size.Y)
	} else if padding := around(theirs.get("scale9Paddings").numbers()); padding != nil && *padding != *ours.Borders {
		ours.ContentPadding = padding
	}
}
