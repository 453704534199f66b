package build

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/testart"
)

func TestRealFolder(t *testing.T) {
	workspace(t, tree{
		"art/a/1.png": tile(2, 1), "art/b/1.PNG": tile(2, 2), "art/my hero v1.2.png": tile(2, 3),
		"art/cafe\u0301/猫.png": tile(2, 4), "art/noextension": tile(2, 5),
		"art/._a.png": "x", "art/.git/x.png": "x", "art/Thumbs.db": "x", "art/README": "x", "art/a/1.png~": tile(2, 6),
		"art/layers.xcf": "x", "art/wip/x.png": "x", "art/a/x_OLD.png": "x", "art/gone.png.toml": "",
		"elsewhere/far.png": tile(2, 7),
	})
	for link, target := range map[string]string{"art/linked": "../elsewhere", "art/a/loop": "..", "art/up": ".."} {
		symlink(t, target, link)
	}
	job := artJob(Settings{Exclude: []string{"wip/", "*_old"}})
	result := mustRun(t, job)
	wantEqual(t, spriteNames(built(t, job)), "a/1|b/1|caf\u00e9/猫|linked/far|my hero v1.2|noextension")
	wantEqual(t, strings.Join(result.Unreadable, " "), filepath.FromSlash("art/layers.xcf"))
	if len(result.Notes) != 1 || !strings.Contains(result.Notes[0].String(), "gone.png.toml: it has no image") {
		t.Errorf("notes are %q", result.Notes)
	}
}

func TestBadInputNamesEveryFileAndLosesNothing(t *testing.T) {
	workspace(t, tree{"art/good.png": tile(2, 1)})
	mustRun(t, artJob(Settings{}))
	before := read(t, "out")
	write(t, tree{
		"art/cut.png": tile(9, 1)[:60], "art/empty.png": "", "art/huge.png": tile(65, 1),
		"art/lfs.png":  "version https://git-lfs.github.com/spec/v1\n",
		"art/twin.png": tile(2, 2), "art/twin.tga": tile(2, 6),
		"art/a.png": tile(2, 3), "art/a.png.toml": `id = "x"`, "art/b.png": tile(2, 4), "art/b.png.toml": `id = "x"`,
		"art/c.png": tile(2, 5), "art/c.png.toml": "\npivto = [0, 0]",
	})
	symlink(t, "nowhere.png", "art/link.png")
	_, err := Run(t.Context(), artJob(Settings{MaxSize: &Size{X: 64, Y: 64}}))
	wantError(t, err, "art/cut.png: ", "art/empty.png: the file is empty", "art/huge.png: it needs 65×65", "art/lfs.png: this is a Git LFS pointer",
		"art/twin.png: it and art/twin.tga", "art/a.png.toml: it and art/b.png.toml have the same ID", `art/c.png.toml: line 2: unknown key "pivto"; did you mean "pivot"?`,
		"art/link.png: ")
	wantSameFiles(t, read(t, "out"), before)
}

func TestNoImages(t *testing.T) {
	workspace(t, tree{"art/notes.txt": "x"})
	_, err := Run(t.Context(), artJob(Settings{}))
	wantError(t, err, "no images in art")
	if _, err := os.Stat("out"); err == nil {
		t.Error("the output folder was made")
	}
}

func TestFilesAsInputs(t *testing.T) {
	workspace(t, tree{"x/a.png": tile(2, 1), "x/a.png.toml": "pivot = [0, 0]", "y/b.png": tile(2, 2)})
	a := built(t, Job{Inputs: []string{"y", "x/a.png", "x/a.png.toml", "./y/b.png"}, Output: "out/game.png"})
	wantEqual(t, spriteNames(a), "a|b")
	wantEqual(t, *a.Sprites[0].Pivot, atlas.Pivot{})
}

func TestPrecedence(t *testing.T) {
	workspace(t, tree{
		"art/plain.png": tile(2, 1), "art/hero/rule.png": tile(2, 2), "art/hero/later.png": tile(2, 3),
		"art/hero/Meta.png": tile(2, 4), "art/hero/meta.PNG.toml": "pivot = [4, 4]",
		"atlaspack.toml": `source = "art"
output = "out/game"
pivot = [1, 1]
[[rule]]
match = "hero/**"
pivot = [2, 2]
[[rule]]
match = "**/later.png"
pivot = [3, 3]`,
	})
	job, err := LoadProject(".")
	must(t, err)
	a := built(t, job)
	for name, want := range map[string]float64{"plain": 1, "hero/rule": 2, "hero/later": 3, "hero/Meta": 4} {
		s, err := a.Sprite(name)
		must(t, err)
		wantEqual(t, s.Pivot.X, want)
	}
}

func TestNumberedFilesAndGrids(t *testing.T) {
	workspace(t, tree{
		"art/run.8.png": tile(4, 1), "art/run.9.png": tile(4, 2), "art/run.10.png": tile(4, 3),
		"art/run.8.png.toml": "fps = 20", "art/run.10.png.toml": "fps = 2",
		"art/sheet.png": pngOf(testart.Solid(8, 4, color.NRGBA{A: 255})), "art/sheet.png.toml": "grid = [4, 4]\nid = \"s\"",
	})
	a := built(t, artJob(Settings{}))
	wantEqual(t, spriteNames(a), "run.8|run.9|run.10|sheet/0|sheet/1")
	wantEqual(t, [3]atlas.Frame(a.Animations[0].Frames), [3]atlas.Frame{
		{Sprite: "run.8", Duration: 50 * time.Millisecond}, {Sprite: "run.9", Duration: 50 * time.Millisecond}, {Sprite: "run.10", Duration: 500 * time.Millisecond},
	})
	wantEqual(t, a.Animations[1].Name, "sheet")
	wantEqual(t, a.Sprites[4].ID, "s/1")
}

func TestCompanionsAndScales(t *testing.T) {
	normal := testart.Solid(8, 8, color.NRGBA{128, 128, 255, 255})
	workspace(t, tree{"art/hero.png": pngOf(testart.Block(1, 1)), "art/hero_n.png": pngOf(normal), "art/rock.png": tile(4, 1)})
	a := built(t, artJob(Settings{Companion: []string{"_n"}, Scale: []float64{1, 0.5}}))
	wantEqual(t, listing(t, "out"), "game.atlas.json game.png game@0.5x.atlas.json game@0.5x.png game@0.5x_n.png game_n.png")
	wantEqual(t, spriteNames(a), "hero|rock")
	half, err := atlas.LoadMetadata(os.DirFS("out"), "game@0.5x.atlas.json")
	must(t, err)
	wantEqual(t, [2]image.Point{half.Sprites[0].Size, half.Sprites[0].Unscaled}, [2]image.Point{{4, 4}, {8, 8}})
	at := a.Sprites[0].Rect.Min.Sub(image.Pt(1, 1))
	wantEqual(t, a.Pages[0].Companions[0].Image.NRGBAAt(at.X, at.Y), normal.NRGBAAt(0, 0))

	write(t, tree{"art/rock_n.png": tile(5, 1)})
	_, err = Run(t.Context(), artJob(Settings{Companion: []string{"_n"}}))
	wantError(t, err, "art/rock_n.png: it is 5×5 and art/rock.png is 4×4")
}

func TestAMistypedCompanionGetsANote(t *testing.T) {
	workspace(t, tree{"art/hero.png": tile(4, 1), "art/hero_n.png": tile(4, 2), "art/glow_s.png": tile(4, 3)})
	notes := mustRun(t, artJob(Settings{Companion: []string{"_n", "_s"}})).Notes
	wantEqual(t, fmt.Sprint(notes), "["+filepath.Join("art", "glow_s.png")+": it is packed as a sprite, since there is no glow that lacks a _s map"+
		" no image has a _s map, as hero_s.png would be for hero.png; check the companion's suffix]")
}

func TestIDsSurviveARename(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(2, 1), "art/a.png.toml": "# mine\r\npivot = [0, 1]\r\n", "art/b.png": tile(2, 2)})
	result, err := AssignIDs(t.Context(), artJob(Settings{}))
	must(t, err)
	wantEqual(t, len(result.Written), 2)
	sources := read(t, "art")
	if edited := sources["a.png.toml"]; !strings.Contains(edited, "# mine\r\n") || !strings.Contains(edited, "pivot = [0, 1]\r\n") {
		t.Errorf("the meta file became %q", edited)
	}
	_, err = AssignIDs(t.Context(), artJob(Settings{}))
	must(t, err)
	id := built(t, artJob(Settings{})).Sprites[0].ID
	wantSameFiles(t, read(t, "art"), sources)

	must(t, os.Rename("art/a.png", "art/z.png"))
	must(t, os.Rename("art/a.png.toml", "art/z.png.toml"))
	s, err := built(t, artJob(Settings{})).SpriteByID(id)
	must(t, err)
	wantEqual(t, s.Name, "z")
}

func TestPagesOfOtherAtlasesAreNotSprites(t *testing.T) {
	workspace(t, threeTiles(0))
	for i, s := range []Settings{{}, {Embed: new(true)}, {Format: []string{"css"}, Companion: []string{"_n"}}, {Format: []string{"unity"}}, {}} {
		s.MaxSize, s.DebugImage = pagePerTile.MaxSize, new(true)
		result := mustRun(t, Job{Inputs: []string{"."}, Output: fmt.Sprintf("out%d/my-game", i), Settings: s})
		wantEqual(t, result.Atlases[0].Sprites, 3)
		wantEqual(t, strings.Contains(notesOf(result), "which atlaspack packed earlier"), i > 0)
	}
}

func TestIDsLeaveAloneAFileThatIsNoMetaFile(t *testing.T) {
	files := tree{"art/hero": tile(2, 1), "art/hero.toml": "health = 3"}
	workspace(t, files)
	result, err := AssignIDs(t.Context(), artJob(Settings{}))
	must(t, err)
	wantEqual(t, len(result.Notes), 1)
	wantSameFiles(t, read(t, "."), files)
}

func TestMisnamedMetaFilesGetANote(t *testing.T) {
	workspace(t, threeTiles(0))
	write(t, tree{"art/a.toml": "fps = 3", "art/b.png.toml.txt": "fps = 3", "art/c.toml": "health = 3"})
	notes := mustRun(t, artJob(Settings{})).Notes
	if len(notes) != 2 || !strings.Contains(notes[0].String(), "a.toml: it is not read") || !strings.Contains(notes[1].String(), "b.png.toml.txt: it is not read") {
		t.Errorf("got the notes %q", notes)
	}
}

func TestAGridsMapMustMatchItsSheet(t *testing.T) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 9, 8)) // with a clear strip on the right
	draw.Draw(sheet, image.Rect(0, 0, 8, 8), image.White, image.Point{}, draw.Src)
	workspace(t, tree{"art/a.png": pngOf(sheet), "art/a_n.png": tile(16, 1), "art/a.png.toml": "grid = [4, 4]"})
	job := artJob(Settings{Companion: []string{"_n"}})
	_, err := Run(t.Context(), job)
	wantError(t, err, "art/a_n.png: it is 16×16 and art/a.png is 9×8")

	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	write(t, tree{"art/a_n.png": pngOf(sheet)})
	wantEqual(t, spriteNames(built(t, job)), "a/0|a/1|a/2|a/3")
}

func TestSmallFilesCannotMakeEndlessSpritesOrBoxes(t *testing.T) {
	workspace(t, tree{"boxes/a.png": tile(255, 1), "boxes/a.png.toml": strings.Repeat("[[box]]\nrect = [0, 0, 1, 1]\n", 16)})
	for i := range 16 {
		write(t, tree{fmt.Sprintf("sprites/%d.png", i): tile(255, 1)})
	}
	for _, input := range []string{"boxes", "sprites"} {
		job := Job{Inputs: []string{input}}
		job.Grid = &[2]int{1, 1}
		_, err := Run(t.Context(), job)
		wantError(t, err, input+"/", "the limit of 1000000")
	}
}

func TestAFormatNamesEverySpriteThatItCannotHold(t *testing.T) {
	workspace(t, tree{"art/a:.png": tile(2, 1), "art/b:.png": tile(2, 2)})
	for _, format := range []string{"libgdx", "godot"} {
		_, err := Run(t.Context(), artJob(Settings{Format: []string{format}}))
		wantError(t, err, `"a:"`, `"b:"`)
	}
}

func TestALinkToAFolderThatHasGoneIsAnError(t *testing.T) {
	workspace(t, threeTiles(0))
	symlink(t, "../common.v2", "art/common.v2")
	_, err := Run(t.Context(), artJob(Settings{}))
	wantError(t, err, "art/common.v2: it is a link to ../common.v2")
	mustRun(t, artJob(Settings{Exclude: []string{"common.v2"}}))
}

func TestFilesOfOneNameClashOnlyIfTheirSpritesDo(t *testing.T) {
	workspace(t, tree{"art/coin.png": tile(4, 1), "art/coin.bmp": tile(8, 2), "art/coin.bmp.toml": "grid = [4, 8]", "art/coin_n.png": tile(4, 3)})
	wantEqual(t, spriteNames(built(t, artJob(Settings{Companion: []string{"_n"}}))), "coin|coin/0|coin/1")
}

func TestPlainBuildsAndBundlesReportTheSameFaults(t *testing.T) {
	workspace(t, tree{"art/a.png": tile(2, 1), "art/a.bmp": tile(2, 2), "art/cut.png": tile(9, 1)[:60]})
	_, plain := Run(t.Context(), artJob(Settings{}))
	_, bundled := Run(t.Context(), bundleJob(t, "[bundle.all]\nsprites = '**'"))
	wantEqual(t, len(Diagnostics(plain)), 2)
	wantEqual(t, fmt.Sprint(bundled), fmt.Sprint(plain))
}
