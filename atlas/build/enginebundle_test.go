package build

import (
	"encoding/json"
	"image"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/atlaspack/atlaspack/atlas/interop"
)

func folderArt() tree {
	return tree{"art/ui/button.png": tile(8, 1), "art/forest/tree.png": tile(8, 2), "art/forest/deep/owl.png": tile(8, 3), "art/menu/logo.png": tile(8, 4)}
}

const sharingUI = `
[bundle.forest]
sprites = ["forest/**", "ui/**"]
[bundle.menu]
sprites = ["menu/**", "ui/**"]
`

// projectJob returns the job of a project with the source art and the output out.
func projectJob(t *testing.T, text string) Job {
	t.Helper()
	write(t, tree{ProjectFile: "source = 'art'\noutput = 'out'\n" + text})
	job, err := LoadProject(".")
	must(t, err)
	return job
}

func scenesIn(t *testing.T, file string) map[string][]string {
	t.Helper()
	var list struct{ Scenes map[string][]string }
	must(t, json.Unmarshal([]byte(read(t, "out")[file]), &list))
	return list.Scenes
}

func TestBundlesAreAtlasesInEveryFormat(t *testing.T) {
	for _, format := range interop.Formats() {
		t.Run(format.Name, func(t *testing.T) {
			workspace(t, folderArt())
			job := projectJob(t, "format = '"+format.Name+",css'\nscale = [1, 0.5]"+sharingUI)
			if format.Grid {
				job.Columns = new(4)
			}
			mustRun(t, job)
			files := read(t, "out")
			for _, name := range []string{"forest", "menu", "forest_menu", "forest_menu@0.5x"} {
				file, importable := format.Main(name)
				if files[file] == "" {
					t.Fatalf("%s is missing from %s", file, listing(t, "out"))
				}
				if importable && strings.HasPrefix(name, "forest_menu") {
					a, err := interop.Load(os.DirFS("out"), file)
					must(t, err)
					wantEqual(t, spriteNames(a), "ui/button")
				}
			}
			wantEqual(t, strings.Join(scenesIn(t, "scenes@0.5x.json")["menu"], " "), "forest_menu@0.5x menu@0.5x")
			wantEqual(t, mustRun(t, job).UpToDate(), true)
		})
	}
}

func TestPixiAndPhaserGetTheirManifests(t *testing.T) {
	workspace(t, folderArt())
	mustRun(t, projectJob(t, "format = 'pixi,phaser'\nscale = [1, 2]\ntexture = 'webp,png'"+sharingUI))
	files := read(t, "out")
	var manifest struct {
		Bundles []struct {
			Name   string
			Assets []struct{ Src []struct{ Src string } }
		}
	}
	must(t, json.Unmarshal([]byte(files["manifest.json"]), &manifest))
	var got []string
	for _, asset := range manifest.Bundles[1].Assets {
		for _, source := range asset.Src {
			got = append(got, source.Src)
			wantEqual(t, files[source.Src] != "", true)
		}
	}
	wantEqual(t, manifest.Bundles[1].Name+": "+strings.Join(got, " "), "menu: forest_menu.webp.json forest_menu.png.json "+
		"forest_menu@2x.webp.json forest_menu@2x.png.json menu.webp.json menu.png.json menu@2x.webp.json menu@2x.png.json")
	wantEqual(t, strings.Contains(files["pack@2x.json"], `{"key":"menu","type":"multiatlas","url":"menu@2x.webp.json"}`), true)
}

func TestHashedNamesChangeOnlyWithTheirContent(t *testing.T) {
	workspace(t, folderArt())
	job := projectJob(t, "format = 'json-hash'\nhash-names = true\nkeep-layout = true"+sharingUI)
	mustRun(t, job)
	before, scenes := read(t, "out"), scenesIn(t, "scenes.json")
	first, err := interop.Load(os.DirFS("out"), scenes["forest"][1]+".json")
	must(t, err)
	wantEqual(t, regexp.MustCompile(`^forest\.[0-9a-f]{10}\.png$`).MatchString(first.Pages[0].File), true)

	write(t, tree{"art/forest/acorn.png": tile(20, 5)})
	mustRun(t, job)
	for name, content := range read(t, "out") {
		if old, ok := before[name]; ok && old != content && name != "scenes.json" && !strings.HasPrefix(name, ".") {
			t.Errorf("%s changed and kept its name", name)
		}
	}
	after := scenesIn(t, "scenes.json")
	wantEqual(t, strings.Join(after["menu"], " "), strings.Join(scenes["menu"], " "))
	second, err := interop.Load(os.DirFS("out"), after["forest"][1]+".json")
	must(t, err)
	wantEqual(t, [2]image.Rectangle{second.Sprites[1].Rect, second.Sprites[2].Rect}, [2]image.Rectangle{first.Sprites[0].Rect, first.Sprites[1].Rect})
}

func TestOneLineMakesABundleOfEachFolder(t *testing.T) {
	art := folderArt()
	art["art/odd [1]{a}+b/x.png"], art["art/ui.png"] = tile(8, 6), tile(8, 7)
	workspace(t, art)
	result := mustRun(t, projectJob(t, "bundle-folders = '*'\n[bundle.menu]\ndepends = 'ui'"))
	var got []string
	for _, scene := range result.Scenes {
		got = append(got, scene.Name+"="+strings.Join(scene.Bundles, ","))
	}
	wantEqual(t, strings.Join(got, " "), "forest=forest ui=ui menu=ui,menu odd [1]{a}_b=odd [1]{a}_b")
	wantEqual(t, strings.Join(result.Unbundled, " "), "ui")
	wantEqual(t, result.Atlases[0].Sprites, 2)
}

func TestGoConstantsLieBesideBundlesForTheStore(t *testing.T) {
	workspace(t, folderArt())
	mustRun(t, projectJob(t, "format = 'native,go'\nscale = [1, 0.5]"+sharingUI))
	files := read(t, "out")
	wantEqual(t, strings.Contains(files["forest_atlas.go"], `"forest/tree"`) && strings.Contains(files["manifest.json"], "atlaspack-bundles"), true)
}

func TestBundlesForEnginesAreRefusedWithTheReason(t *testing.T) {
	for text, want := range map[string]string{
		"format = 'pixi'\n[bundle.manifest]\nsprites = 'ui/*'":                                             `the list of scenes and bundle "manifest" would both write manifest.json`,
		"format = 'css'\n[bundle.UI]\nsprites = 'ui/*'\n[bundle.ui]\nsprites = 'menu/*'":                   "would both write ui.png",
		"format = 'css'\nmax-size = 10\n[bundle.a]\nsprites = 'forest/**'\n[bundle.a-1]\nsprites = 'ui/*'": "would both write a-1.png",
		"format = 'phaser'\n[bundle.files]\nsprites = 'ui/*'":                                              `the name "files"`,
		"bundle-folders = 'levels/*'":                                                                      "matches no folder",
		"hash-names = true":                                                                                "needs bundles",
	} {
		workspace(t, folderArt())
		_, err := Run(t.Context(), projectJob(t, text))
		wantError(t, err, want)
	}
	job := Job{Settings: Settings{Format: []string{"godot"}, HashNames: new(true)}}
	wantError(t, job.Validate(), "leave out --hash-names")
}

func TestUnityKeepsPagesAndGUIDsAcrossBuildsAndMachines(t *testing.T) {
	guid := func(project, output string) string {
		write(t, tree{project + "/ProjectSettings/x": ""})
		mustRun(t, Job{Inputs: []string{"art"}, Output: project + "/" + output + "/game", Settings: Settings{Format: []string{"unity"}, MaxSize: &Size{X: 64, Y: 64}}})
		return regexp.MustCompile(`guid: .*`).FindString(read(t, project+"/"+output)["game.png.meta"])
	}
	workspace(t, tree{"art/hero.png": tile(40, 1)})
	first := guid("one", "Assets/UI/Assets")
	wantEqual(t, guid("Assets/two", "Assets/UI/Assets"), first)
	wantEqual(t, guid("one", "Assets/World/Assets") != first, true)

	write(t, tree{"art/boss.png": tile(60, 2)})
	wantEqual(t, guid("one", "Assets/UI/Assets"), first)
	wantEqual(t, strings.Contains(read(t, "one/Assets/UI/Assets")["game.png.meta"], `name: "hero"`), true)
}

func TestSettingsForPixelArtReachTheEngine(t *testing.T) {
	for settings, want := range map[string]string{"": "Linear", "resample = 'nearest'": "Nearest", "padding = 0": "Nearest"} {
		workspace(t, folderArt())
		mustRun(t, projectJob(t, "format = 'libgdx'\nbundle-folders = 'ui'\n"+settings))
		wantEqual(t, strings.Contains(read(t, "out")["ui.atlas"], "filter:"+want), true)
	}
}

func TestBundlesLeaveNothingOfAnotherFormatOrName(t *testing.T) {
	workspace(t, folderArt())
	for _, text := range []string{
		"", "format = 'pixi'", "format = 'pixi'\nhash-names = true", "format = 'godot'\npremultiply = true", "format = 'phaser'\ntexture = 'bc7,png'", "",
	} {
		job := projectJob(t, text+sharingUI)
		mustRun(t, job)
		job.Output = t.TempDir()
		mustRun(t, job)
		wantEqual(t, listing(t, "out"), listing(t, job.Output))
	}
}
