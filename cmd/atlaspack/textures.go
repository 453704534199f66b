package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
)

const worstListed = 3

// printTextures says what each texture saved and lost, over all the atlases
// that have it. It reports whether there was any to speak of.
func printTextures(w io.Writer, atlases ...build.Output) (printed bool) {
	byTexture := map[atlas.Texture][]build.Texture{}
	for _, out := range atlases {
		for _, t := range out.Textures {
			byTexture[t.Texture] = append(byTexture[t.Texture], t)
		}
	}
	delete(byTexture, atlas.PNG)
	for _, texture := range atlas.Textures() {
		if each := byTexture[texture]; each != nil {
			fmt.Fprintf(w, "%s: %s; %s\n", texture, describeSaving(texture, each), describeLoss(each))
		}
	}
	return len(byTexture) > 0
}

func describeSaving(texture atlas.Texture, each []build.Texture) string {
	var bytes, pngBytes, memory int64
	for _, t := range each {
		bytes, pngBytes, memory = bytes+t.Bytes, pngBytes+t.PNGBytes, memory+t.VideoMemory
	}
	saving := fmt.Sprintf("%s, where PNG takes about %s", byteSize(bytes), byteSize(pngBytes))
	if side := int64(texture.BlockSide()); side > 0 {
		saving += fmt.Sprintf("; %s of video memory, not %s", byteSize(memory), byteSize(memory/atlas.BlockBytes*4*side*side))
	}
	return saving
}

func describeLoss(each []build.Texture) string {
	each = slices.DeleteFunc(slices.Clone(each), func(t build.Texture) bool { return len(t.Losses) == 0 })
	if len(each) == 0 {
		return "exact"
	}
	slices.SortFunc(each, func(a, b build.Texture) int { return cmp.Compare(a.Decibels, b.Decibels) })
	whole := fmt.Sprintf("%.1f", each[0].Decibels)
	if len(each) > 1 {
		whole += fmt.Sprintf(" to %.1f", each[len(each)-1].Decibels)
	}
	var losses []build.SpriteLoss
	for _, t := range each {
		losses = append(losses, t.Losses[:min(len(t.Losses), worstListed)]...)
	}
	slices.SortStableFunc(losses, func(a, b build.SpriteLoss) int { return cmp.Compare(a.Decibels, b.Decibels) })
	var worst []string
	for _, loss := range losses[:min(len(losses), worstListed)] {
		worst = append(worst, fmt.Sprintf("%s (%.1f)", shown(loss.Sprite), loss.Decibels))
	}
	return fmt.Sprintf("%s dB, least in %s", whole, strings.Join(worst, ", "))
}
