package tpjson

import (
	"slices"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/interop/internal/emit"
)

// animationsByPage leaves out those that span pages: PixiJS looks for an
// animation's frames in one file only.
func (j writer) animationsByPage() [][]*atlas.Animation {
	byPage := make([][]*atlas.Animation, len(j.Pages))
	for i := range j.Animations {
		if a := &j.Animations[i]; !j.spansPages(a) {
			page := j.ByName[a.Frames[0].Sprite].Page
			byPage[page] = append(byPage[page], a)
		}
	}
	return byPage
}

func (j writer) spansPages(a *atlas.Animation) bool {
	page := j.ByName[a.Frames[0].Sprite].Page
	return slices.ContainsFunc(a.Frames, func(f atlas.Frame) bool { return j.ByName[f.Sprite].Page != page })
}

func warnPixi(job *emit.Job) []string {
	j := writer{Job: job}
	onLinkedSheet := func(a *atlas.Animation) bool { return !j.spansPages(a) && j.ByName[a.Frames[0].Sprite].Page > 0 }
	return slices.Concat(
		j.WarnAbout(j.spansPages, "the frames lie on several pages, so PixiJS has them in sheet.data.anims "+
			"but not in sheet.animations; a larger --max-size may bring them together"),
		j.WarnAbout(onLinkedSheet, "the frames lie on a later page, so PixiJS has them in sheet.data.anims and in "+
			"the animations of one of sheet.linkedSheets, but not in sheet.animations"))
}

// writeFrameLists writes animations as PixiJS reads them, without timing.
func (j writer) writeFrameLists(animations []*atlas.Animation) error {
	j.Print(`"animations":{`)
	for i, a := range animations {
		frames, _, err := emit.Playlist(a, true)
		if err != nil {
			return err
		}
		j.Separate(i, ",")
		j.Printf("\n%s:[", emit.QuoteJSON(a.Name))
		for k, frame := range frames {
			j.Separate(k, ",")
			j.Print(emit.QuoteJSON(frame.Sprite))
		}
		j.Print("]")
	}
	j.Print("\n},\n")
	return nil
}

// writeAnims writes every animation as Phaser reads it, with timing.
func (j writer) writeAnims() error {
	texture := emit.QuoteJSON(emit.Family(j.Name))
	j.Print(`"anims":[`)
	for i := range j.Animations {
		a := &j.Animations[i]
		frames, plays, err := emit.Playlist(a, true)
		if err != nil {
			return err
		}
		j.Separate(i, ",")
		j.Printf("\n"+`{"key":%s,"frameRate":%s,"repeat":%d,"frames":[`,
			emit.QuoteJSON(a.Name), emit.Number(1000/emit.Milliseconds(frames[0].Duration)), plays-1)
		for k, frame := range frames {
			j.Separate(k, ",")
			j.Printf(`{"key":%s,"frame":%s,"duration":%s}`, texture, emit.QuoteJSON(frame.Sprite), emit.Number(emit.Milliseconds(frame.Duration)))
		}
		j.Print("]}")
	}
	j.Print("\n],\n")
	return nil
}
