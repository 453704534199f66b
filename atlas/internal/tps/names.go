package tps

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// formats gives ours for each of TexturePacker's, and how the two differ if a game can tell.
var formats = map[string]struct{ name, difference string }{
	"json": {name: "json-hash"}, "json-array": {name: "json-array"},
	"pixijs": {name: "pixi"}, "pixijs4": {name: "pixi"},
	"phaser": {name: "phaser"}, "phaser-json-hash": {name: "json-hash"}, "phaser-json-array": {name: "json-array"},
	"melonjs": {name: "melonjs"}, "playcanvas": {name: "playcanvas"},
	"libgdx": {name: "libgdx"}, "spine": {name: "spine"},
	"cocos2d": {name: "cocos"}, "cocos2d-x": {name: "cocos"}, "cocos2d-v2": {name: "cocos"},
	"sparrow":            {"starling", "frame numbers of unequal length are padded with zeros"},
	"css":                {"css", "class names start with the atlas's name"},
	"css-simple":         {"css", "class names start with the atlas's name"},
	"unity-texture2d":    {"unity", "it writes Unity's own .meta file, so remove the .tpsheet and its importer"},
	"godot-spritesheet":  {"godot", "it writes Godot's own resources, which need no importer"},
	"godot3-spritesheet": {"godot3", "it writes Godot's own resources, which need no importer"},
}

func (c *converter) format() {
	theirs := c.take("dataFormat").String()
	ours, known := formats[theirs]
	switch {
	case !known:
		ours.name = "json-hash"
		c.lose("dataFormat", "there is no format %q, so it is %s; a template can write any text", theirs, ours.name)
	case ours.difference != "":
		c.lose("dataFormat", "%s becomes %s, where %s", theirs, ours.name, ours.difference)
	}
	c.settings.Format = []string{ours.name}
}

func (c *converter) variants() {
	base := c.take("globalSpriteSettings.scale").number(1)
	if base != 1 && c.settings.Format[0] == "pixi" {
		c.lose("globalSpriteSettings.scale", "the metadata states the scale, so PixiJS will show sprites at their sources' size")
	}
	var scales []float64
	var names []string
	for _, variant := range c.take("autoSDSettings").items() {
		scales, names = append(scales, base*variant.get("scale").number(1)), append(names, variant.get("extension").String())
		if filter := variant.get("spriteFilter").String(); filter != "" {
			c.lose("autoSDSettings.spriteFilter", "every variant has all the sprites, not only %q", filter)
		}
		if size := variant.get("maxTextureSize").numbers(); size != nil && slices.Max(size) > 0 {
			c.lose("autoSDSettings.maxTextureSize", "every variant has the same largest page")
		}
	}
	if len(scales) == 0 {
		scales, names = []float64{base}, []string{""}
	}
	c.set("autoSDSettings", func(s *settings.Settings) {
		if !slices.Equal(scales, []float64{1}) {
			s.Scale = scales
		}
		if !slices.Equal(names, []string{""}) {
			// A variant's name may be a folder, which only a pattern can hold.
			s.VariantNames, s.DataName = names, new("{v}{name}")
		}
	})
	switch mode := c.take("globalSpriteSettings.scaleMode").String(); mode {
	case "", "Smooth":
	case "Fast":
		c.settings.Resample = new("nearest")
	default:
		c.settings.Resample = new("nearest")
		c.lose("globalSpriteSettings.scaleMode", "%s becomes the nearest pixel", mode)
	}
}

var placeholders = regexp.MustCompile(`[-_.]?\{(?:v|n|n1)\}`)

// fileNames finds the output, and patterns for the files that are not named as ours would be.
func (c *converter) fileNames() {
	format, _ := interop.Lookup(c.settings.Format[0])
	data := c.dataFile()
	page := c.take("textureFileName").String()
	data = cmp.Or(data, page, filepath.Base(c.file))
	dataPath := filepath.ToSlash(c.path(data))
	ext := path.Ext(dataPath)
	stem := strings.TrimSuffix(dataPath, ext)

	// The output folder ends before the first placeholder.
	fixed, _, _ := strings.Cut(stem, "{")
	dir, _ := path.Split(fixed)
	pattern := stem[len(dir):]
	name := cmp.Or(placeholders.ReplaceAllString(path.Base(pattern), ""), "atlas")
	c.output = filepath.FromSlash(dir + name)
	pagePattern := path.Base(pattern)
	if page != "" {
		pagePath := filepath.ToSlash(c.path(page))
		pagePattern = strings.TrimSuffix(path.Base(pagePath), path.Ext(pagePath))
		if path.Dir(pagePath) != path.Dir(dataPath) {
			c.lose("textureFileName", "pages are written beside the metadata, not in %s", path.Dir(pagePath))
		}
	}
	// Phaser lists every page in one file, and numbers the pages by itself.
	multipack := c.take("multiPack").isOn() || !slices.Contains([]string{"", "MultiPackOff"}, c.take("multiPackMode").String())
	if multipack && !strings.Contains(pagePattern, "{n") {
		pagePattern += "-{n}"
	}
	ownExt := format.Importable && ext != format.Suffix && data != page && ext != ".tps"
	c.set("dataFileNames", func(s *settings.Settings) {
		s.DataName = nil
		if pattern != name || ownExt || len(s.VariantNames) > 0 {
			s.DataName = &pattern
			// A dot in the name would be taken for the start of an extension.
			if ownExt || path.Ext(pattern) != "" {
				s.DataName = new(pattern + ext)
			}
		}
		if pagePattern != path.Base(pattern) {
			s.PageName = &pagePattern
		}
	})
	first := strings.NewReplacer("{n}", "0", "{n1}", "1", "{v}", append(c.settings.VariantNames, "")[0]).Replace(dataPath)
	if _, err := os.Stat(first); err == nil && ext != ".tps" {
		c.Existing = filepath.Clean(first)
	}
}

// dataFile returns the name of the metadata, and lists the other files that are asked for.
func (c *converter) dataFile() (main string) {
	main = c.take("dataFileName").String()
	for key, file := range c.take("dataFileNames").pairs {
		name := file.get("name").String()
		switch {
		case name == "":
		case main == "" && !slices.Contains([]string{"java", "header", "source", "classfile", "class", "spriteids"}, key):
			main = name
		default:
			c.lose("dataFileNames."+key, "%s is not written; a template can write it", name)
		}
	}
	return main
}

func (c *converter) spriteNames() {
	pattern := "{path}"
	if c.take("prependSmartFolderName").isOn() {
		pattern = "{input}/" + pattern
	}
	// These two formats never hold an extension.
	if !c.take("trimSpriteNames").isOn() && !slices.Contains([]string{"libgdx", "spine"}, c.settings.Format[0]) {
		pattern += ".{ext}"
	}
	if pattern != "{path}" {
		c.settings.Name = &pattern
	}
	if c.take("autodetectAnimations").String() == "false" {
		c.settings.NoAnimations = new(true)
	}
	// TexturePacker matches the whole path, and its * crosses folders.
	for _, ignored := range c.take("ignoreFileList").items() {
		glob := strings.NewReplacer("*/", "**/", "/*", "/**/*").Replace(ignored.String())
		c.set("ignoreFileList", func(s *settings.Settings) { s.Exclude = append(slices.Clone(s.Exclude), glob) })
	}
}
