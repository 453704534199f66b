package tps

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas/internal/settings"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

func (c *converter) layout() {
	if size := c.take("maxTextureSize").numbers(); len(size) == 2 && min(size[0], size[1]) > 0 {
		c.set("maxTextureSize", func(s *settings.Settings) { s.MaxSize = &settings.Size{X: int(size[0]), Y: int(size[1])} })
	}
	// Our usual two pixels are the least that keep a filter from showing neighbours.
	if gap := int(c.take("shapePadding").number(0) + 2*c.take("globalSpriteSettings.extrude").number(0)); gap > 2 {
		c.set("shapePadding", func(s *settings.Settings) { s.Padding = &gap })
	}
	format, _ := interop.Lookup(c.settings.Format[0])
	if c.take("allowRotation").isOn() && len(format.Rotations) > 0 && !strings.HasPrefix(c.root.get("dataFormat").String(), "phaser") {
		c.settings.Rotate = new(true)
	}
	if c.take("autoAliasEnabled").String() == "false" {
		c.settings.NoDedupe = new(true)
	}
	if c.take("algorithmSettings.forceSquared").isOn() {
		c.settings.Square = new(true)
	}
	switch c.take("algorithmSettings.sizeConstraints").String() {
	case "POT":
		c.settings.POT = new(true)
	case "MultipleOf4", "WordAligned":
		c.settings.Align = new(4)
	}
	if c.take("packNormalMaps").isOn() {
		suffix := cmp.Or(c.take("normalMapSuffix").String(), "_n")
		c.set("packNormalMaps", func(s *settings.Settings) { s.Companion = []string{suffix} })
	}
}

func (c *converter) trimming() {
	const key = "globalSpriteSettings.trimMode"
	switch mode := c.take(key).String(); mode {
	case "", "Trim":
	case "None":
		c.settings.NoTrim = new(true)
	case "Polygon":
		c.set(key, func(s *settings.Settings) { s.Mesh = new(true) })
	default:
		c.lose(key, "%s becomes trimming, so sprites keep their sources' size", mode)
	}
	// Theirs is the lowest alpha that is kept, and ours the highest that is not.
	if threshold := int(c.take("globalSpriteSettings.trimThreshold").number(1)) - 1; threshold > 0 {
		c.set("globalSpriteSettings.trimThreshold", func(s *settings.Settings) { s.TrimThreshold = &threshold })
	}
}

func (c *converter) texture() {
	file, pixels := c.take("textureFormat").String(), c.take("outputFormat").String()
	quality, dither := int(c.take("webpQualityLevel").number(101)), c.take("ditherType").String()
	blocks := map[string]string{"ASTC_4x4": "astc", "ASTC_6x6": "astc6x6"}[pixels]
	c.set("textureFormat", func(s *settings.Settings) {
		switch {
		case blocks != "":
			s.Texture = []string{blocks}
			c.lose("textureFormat", "pages of blocks are named such as NAME.%s.ktx", blocks)
		case file == "png8":
			s.Texture = []string{"png8"}
			if !slices.Contains([]string{"", "NearestNeighbour", "Linear", "PngQuantLow"}, dither) {
				s.Dither = new(true)
			}
		case file == "webp" && quality > 100:
			s.Texture = []string{"webp-lossless"}
		case file == "webp":
			s.Texture, s.Quality = []string{"webp"}, &quality
		case file != "png" && file != "":
			c.lose("textureFormat", "there is no %s, so pages are PNG; see the texture setting for smaller ones", file)
		}
	})
	if blocks == "" && !slices.Contains([]string{"", "RGBA8888", "RGB888"}, pixels) {
		c.lose("outputFormat", "pixels have 8 bits a channel, not %s", pixels)
	}
	switch alpha := c.take("alphaHandling").String(); {
	case alpha == "PremultiplyAlpha" || c.take("premultiplyAlpha").isOn():
		c.set("alphaHandling", func(s *settings.Settings) { s.Premultiply = new(true) })
	case alpha == "KeepTransparentPixels":
		c.lose("alphaHandling", "colour under clear pixels is replaced; set keep-color for sprites that hold data there")
	}
}

// harmless matches the keys whose loss no game can see: how to search for a
// layout, and the details of formats that are not in use or have been reported.
var harmless = regexp.MustCompile(`(?i)^(file(Name|FormatVersion)|texturePackerVersion|dpi|shapeDebug|ignoredWarnings|borderPadding|` +
	`algorithmSettings\.(freeSizeMode|maxRects|basic|polygon|forceWordAligned)|forceIdenticalLayout|cleanTransparentPixels|reduceBorderArtifacts|` +
	`globalSpriteSettings\.(trimMargin|tracerTolerance|innerPadding)|(pvr|astc|basis|etc|dxt|atf|jxr|jpg|png|flipPVR|mipMap|andEngine).*|` +
	`autodetectNormalMaps|normalMapSuffix|premultiplyAlpha|multiPack.*)$`)

// usual matches what the remaining keys hold when they change nothing.
var usual = regexp.MustCompile(`^(|false|0|-1|MaxRects|Polygon|Linear)$`)

// listUnused reports each key that nothing has taken, and that does something.
func (c *converter) listUnused(v *value, prefix string) {
	for key, inner := range v.pairs {
		key = prefix + key
		text := strings.TrimSpace(inner.String())
		hasKeys := len(inner.Inside) > 0 && inner.Inside[0].XMLName.Local == "key"
		switch {
		case c.used[key], harmless.MatchString(key), usual.MatchString(text), strings.HasPrefix(key, "commonDivisor") && text == "1":
		case hasKeys:
			c.listUnused(inner, key+".")
		case strings.HasPrefix(key, "contentProtection"):
			c.lose(key, "pages are not encrypted") // and the key stays a secret
		default:
			c.lose(key, "%.60q has no counterpart", text)
		}
	}
}
