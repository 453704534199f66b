package build

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas"
)

// animationsOf gives each as NAME:FRAMES:REPEAT:DIRECTION.
func animationsOf(a *atlas.Atlas) string {
	var all []string
	for _, animation := range a.Animations {
		all = append(all, fmt.Sprintf("%s:%d:%d:%s", animation.Name, len(animation.Frames), animation.Repeat, animation.Direction))
	}
	return strings.Join(all, " ")
}

func TestNamePatternsKeepAnimations(t *testing.T) {
	workspace(t, tree{"art/hero/run_1.png": tile(2, 1), "art/hero/run_2.png": tile(2, 2), "art/ui/bar.png": tile(4, 3), "art/ui/bar.png.toml": "grid = [2, 4]"})
	for pattern, want := range map[string]string{
		"{path}.{ext}":   "hero/run_1.png|hero/run_2.png|ui/bar/0.png|ui/bar/1.png hero/run:2:0:forward ui/bar:2:0:forward",
		"{file}":         "bar/0|bar/1|run_1|run_2 bar:2:0:forward run:2:0:forward",
		"{input}/{path}": "art/hero/run_1|art/hero/run_2|art/ui/bar/0|art/ui/bar/1 art/hero/run:2:0:forward art/ui/bar:2:0:forward",
	} {
		a := built(t, artJob(Settings{Name: &pattern}))
		wantEqual(t, spriteNames(a)+" "+animationsOf(a), want)
	}
	write(t, tree{"art/ui/run_1.png": tile(2, 9)})
	for pattern, want := range map[string]string{"{file}": "both give the sprite", "{ext}": "needs {path} or {file}", "{path}{extension}": "placeholders are"} {
		_, err := Run(t.Context(), artJob(Settings{Name: &pattern}))
		wantError(t, err, want)
	}
}

func TestFileNamesStayInsideAndApart(t *testing.T) {
	workspace(t, threeTiles(0))
	for want, s := range map[string]Settings{
		"no name for a file":  {DataName: new("../{name}")},
		"only data-name":      {PageName: new("pages/{name}")},
		"two scales would":    {DataName: new("sheet-{n}"), Scale: []float64{1, 2}},
		"one for each scale":  {VariantNames: []string{"a", "b"}},
		"only one format can": {DataName: new("a.txt"), Format: []string{"native", "pixi"}},
	} {
		_, err := Run(t.Context(), artJob(s))
		wantError(t, err, want)
	}
}

func TestPatternedFilesKeepTheirLayoutAndGoWhenStale(t *testing.T) {
	workspace(t, threeTiles(0))
	job := artJob(pagePerTile)
	job.DataName, job.VariantNames, job.Format, job.KeepLayout = new("{v}/sheet-{n1}"), []string{"hd"}, []string{"pixi"}, new(true)
	mustRun(t, job)
	write(t, tree{"art/0.png": tile(17, 9)})
	wantEqual(t, filepath.ToSlash(mustRun(t, job).Written[0]), "out/hd/sheet-4.png")
	must(t, os.Remove("art/0.png"))
	mustRun(t, job)
	wantEqual(t, listing(t, "out/hd"), "sheet-1.json sheet-1.png sheet-2.json sheet-2.png sheet-3.json sheet-3.png")
}

func TestAnimationsAsArtistsMeanThem(t *testing.T) {
	files := tree{"art/attack_1.png.toml": "repeat = 1", "art/card_1.png.toml": "animate = false", "art/sheet.png": tile(4, 0), "art/sheet.png.toml": "grid = [2, 2]"}
	for i, name := range strings.Split("attack_1,attack_2,card_1,card_2,card_3,item_1,item_250,run (1),run (2),run (10),walk_1@2x,walk_2@2x", ",") {
		files["art/"+name+".png"] = tile(2, i)
	}
	workspace(t, files)
	job := bundleJob(t, "[[rule]]\nmatch = 'item_*'\nanimate = false\n[[rule]]\nmatch = ['attack*', 'sheet']\nrepeat = 3\ndirection = 'PingPong'")
	job.Output = "out/game"
	wantEqual(t, animationsOf(built(t, job)), "attack:2:1:pingpong run:3:0:forward sheet:4:3:pingpong walk@2x:2:0:forward")
	job.Flags.NoAnimations = new(true)
	wantEqual(t, animationsOf(built(t, job)), "")
}
