package build

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
)

const twoScenes = `
[bundle.forest]
sprites = ["ui/**", "hero/**", "tree"]
[bundle.menu]
sprites = ["ui/**", "logo"]
`

func gameArt() tree {
	art := tree{}
	for i, name := range []string{"ui/ok", "hero/run_1", "hero/run_2", "hero/run_3", "tree", "logo", "spare"} {
		art["art/"+name+".png"] = tile(8, i)
	}
	return art
}

// bundleJob writes a project that builds art into out.
func bundleJob(t testing.TB, keys string) Job {
	t.Helper()
	write(t, tree{ProjectFile: "source = 'art'\noutput = 'out'\neffort = 'fast'\n" + keys})
	job, err := LoadProject(".")
	must(t, err)
	return job
}

// bundlesIn loads every bundle that has sprites, after checking its files.
func bundlesIn(t testing.TB, dir string) map[string]*atlas.Atlas {
	t.Helper()
	m, err := manifest.Read(os.DirFS(dir))
	must(t, err)
	atlases := map[string]*atlas.Atlas{}
	for _, b := range m.Bundles {
		for _, f := range b.Files {
			wantEqual(t, f.In(dir), true)
		}
		if b.Atlas() != "" {
			atlases[b.Name], err = atlas.Load(os.DirFS(dir), b.Atlas())
			must(t, err)
			wantEqual(t, len(b.Sprites), len(atlases[b.Name].Sprites))
		}
	}
	return atlases
}

func TestBundlesAndTheirReport(t *testing.T) {
	for _, embed := range []bool{false, true} {
		workspace(t, gameArt())
		result := mustRun(t, bundleJob(t, fmt.Sprint("embed = ", embed, twoScenes)))
		got := bundlesIn(t, "out")
		wantEqual(t, spriteNames(got["forest"]), "hero/run_1|hero/run_2|hero/run_3|tree")
		wantEqual(t, spriteNames(got["forest+menu"])+" "+spriteNames(got["menu"]), "ui/ok logo")
		wantEqual(t, got["forest"].Animations[0].Name, "hero/run")
		wantEqual(t, len(read(t, "out")), map[bool]int{false: 7, true: 4}[embed])
		wantEqual(t, fmt.Sprint(result.Unbundled), "[spare]")
		shared, menu := result.Atlases[0], result.Atlases[2]
		wantEqual(t, fmt.Sprint(result.Scenes[1]),
			fmt.Sprint(Scene{
				Name: "menu", Depends: []string{"forest+menu"}, Bundles: []string{"forest+menu", "menu"},
				VideoMemory: shared.VideoMemory + menu.VideoMemory, OneDrawCall: true,
			}))
	}
}

func TestOnlyChangedBundlesAreRebuilt(t *testing.T) {
	workspace(t, gameArt())
	job := bundleJob(t, twoScenes)
	time.Sleep(50 * time.Millisecond) // so that the cache trusts the files' times
	mustRun(t, job)
	wantEqual(t, mustRun(t, job).UpToDate(), true)
	changes := func(job Job) (bundles []string) {
		t.Helper()
		before := read(t, "out")
		job.Mode = DryRun
		foreseen := mustRun(t, job)
		wantSameFiles(t, read(t, "out"), before)
		job.Mode = Write
		result := mustRun(t, job)
		wantEqual(t, fmt.Sprint(foreseen.Written, foreseen.Removed), fmt.Sprint(result.Written, result.Removed))
		for _, out := range result.Atlases {
			if slices.ContainsFunc(out.Files, func(path string) bool { return slices.Contains(result.Written, path) }) {
				bundles = append(bundles, out.Name)
			}
		}
		wantEqual(t, len(read(t, "out")), 7)
		return bundles
	}
	write(t, tree{"art/tree.png": tile(8, 99)})
	wantEqual(t, fmt.Sprint(changes(job)), "[forest]")
	wantEqual(t, fmt.Sprint(changes(bundleJob(t, twoScenes+"pot = true"))), "[menu]")
	job = bundleJob(t, twoScenes+"pot = true\npersistent = true")
	wantEqual(t, fmt.Sprint(changes(job)), "[]")
	must(t, os.Truncate("out/manifest.json", 60))
	wantEqual(t, fmt.Sprint(changes(job)), "[]")
	bundlesIn(t, "out")
}

func TestWarmBundleBuildsEqualColdOnes(t *testing.T) {
	workspace(t, gameArt())
	r := rand.New(rand.NewPCG(6, 6))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 25 {
		write(t, tree{"art/" + pick("ui/ok", "ui/new", "hero/run_2", "hero/run_4", "tree") + ".png": tile(4+r.IntN(8), r.IntN(5))})
		job := bundleJob(t, pick("", "scale = [1, 0.5]", "merge-below = 64", "embed = true")+twoScenes+pick("", "padding = 4")+
			pick("", "\n[bundle.z]\nsprites = ['hero/run_1', 'logo']", "\n[bundle.z]\nsprites = '**'\ndepends = 'menu'"))
		mustRun(t, job)
		must(t, os.RemoveAll("cold"))
		job.Output, job.NoCache = "cold", new(true)
		mustRun(t, job)
		wantSameFiles(t, read(t, "out"), read(t, "cold"))
	}
}

func TestAnimationsThatAGlobCuts(t *testing.T) {
	workspace(t, gameArt())
	result := mustRun(t, bundleJob(t, "[bundle.game]\nsprites = 'hero/**'\nbleed = 0\n[bundle.menu]\nsprites = 'hero/run_2'"))
	wantEqual(t, len(bundlesIn(t, "out")["game+menu"].Animations[0].Frames), 3)
	wantEqual(t, result.Scenes[1].Unlisted, 2.0/3)
	wantEqual(t, fmt.Sprint(result.JoinedAnimations, result.CutAnimations), "[hero/run] []")

	result = mustRun(t, bundleJob(t, "[bundle.one]\nsprites = 'hero/run_[12]'\n[bundle.two]\nsprites = 'hero/run_3'"))
	got := bundlesIn(t, "out")
	wantEqual(t, spriteNames(got["two"]), "hero/run_3")
	wantEqual(t, len(got["one"].Animations), 0)
	wantEqual(t, fmt.Sprint(result.JoinedAnimations, result.CutAnimations), "[] [hero/run]")

	// Files of several frames are no frames themselves, and a meta file's animation may lose one.
	write(t, tree{
		"art/hero/run_1.png.toml": "grid = [4, 8]", "art/hero/run_2.png.toml": "grid = [4, 8]",
		"art/tree.png.toml": "[[animation]]\nname = 'sway'\nframes = ['tree', 'spare']",
	})
	result = mustRun(t, bundleJob(t, "[bundle.game]\nsprites = ['hero/**', 'tree']\n[bundle.menu]\nsprites = 'hero/run_2'"))
	wantEqual(t, spriteNames(bundlesIn(t, "out")["game+menu"]), "hero/run_2/0|hero/run_2/1")
	wantEqual(t, fmt.Sprint(result.JoinedAnimations, result.CutAnimations), "[] [sway]")
}

func TestTheSettingsOfBundles(t *testing.T) {
	workspace(t, gameArt())
	job := bundleJob(t, `padding = 4
[bundle.forest]
sprites = ["ui/**", "tree", "spare"]
exclude = "spare"
padding = 6
premultiply = true
[bundle.menu]
sprites = ["ui/**", "logo"]
padding = 8
premultiply = true
`)
	gutters := func() string {
		got := bundlesIn(t, "out")
		wantEqual(t, got["forest+menu"].Premultiplied, true)
		wantEqual(t, spriteNames(got["forest"]), "tree")
		return fmt.Sprint(got["forest"].Gutter, got["menu"].Gutter, got["forest+menu"].Gutter)
	}
	wantEqual(t, fmt.Sprint(mustRun(t, job).Notes), `[bundles "forest" and "menu" share sprites and differ in padding, so what they share takes the project's]`)
	wantEqual(t, gutters(), "3 4 2")
	job.Flags = Settings{Padding: new(2), Exclude: []string{"hero/**"}}
	mustRun(t, job)
	wantEqual(t, gutters(), "1 1 1")
}

func TestWhatBundlesCannotDoIsRefused(t *testing.T) {
	workspace(t, gameArt())
	for keys, want := range map[string]string{
		twoScenes + "format = 'pixi'":                      `bundle "menu": format is for the whole build`,
		twoScenes + "companion = '_n'":                     "top of the file",
		twoScenes + "scale = [1, 2]":                       "one for each",
		twoScenes + "pivot = [0, 1]":                       "differ in pivot; give them the same value",
		twoScenes + "padding = -1":                         `bundle "menu": padding`,
		twoScenes + "max-size = 4":                         "logo.png",
		twoScenes + "depends = 'menu'":                     "menu → menu",
		twoScenes + "[bundle.z]\nsprites = ['ui/{a', 'x']": "not a glob",
		twoScenes + "[bundle.z]\nsprites = 'tre'":          `did you mean "tree"`,
	} {
		_, err := Run(t.Context(), bundleJob(t, keys))
		wantError(t, err, want)
	}
	if _, err := os.Stat("out"); !errors.Is(err, fs.ErrNotExist) {
		t.Error("a refused build made the output")
	}
	for content, want := range map[string]string{
		`{"name":"a web app"}`:                       "would be overwritten",
		`{"format":"atlaspack-bundles","version":3}`: "upgrade atlaspack",
	} {
		write(t, tree{"out/manifest.json": content})
		_, err := Run(t.Context(), bundleJob(t, twoScenes))
		wantError(t, err, "out/manifest.json", want)
		wantSameFiles(t, read(t, "out"), tree{"manifest.json": content})
	}
}

func TestEachScaleHasAFolderAndOutputIsNotReadBack(t *testing.T) {
	workspace(t, gameArt())
	keys := "debug-image = true\n[bundle.'../all']\nsprites = '**'"
	job := bundleJob(t, "scale = [1, 0.5]\n"+keys)
	job.Output, job.NoCache = "art/out", new(true)
	mustRun(t, job)
	wantEqual(t, mustRun(t, job).UpToDate(), true)
	wantEqual(t, bundlesIn(t, "art/out/@0.5x")["../all"].Sprites[0].Size.X, 4)
	wantEqual(t, read(t, "art/out")["bundle.___all@0.5x.debug.png"] != "", true)
	job.Scale, job.DebugImage = nil, nil
	mustRun(t, job)
	wantEqual(t, len(read(t, "art/out")), 3)
}

func TestBundlesKeepTheirLayout(t *testing.T) {
	workspace(t, gameArt())
	job := bundleJob(t, "keep-layout = true"+twoScenes)
	mustRun(t, job)
	before := bundlesIn(t, "out")["forest"]
	write(t, tree{"art/hero/big.png": tile(20, 9)})
	mustRun(t, job)
	after := bundlesIn(t, "out")["forest"]
	for _, was := range before.Sprites {
		now, err := after.Sprite(was.Name)
		must(t, err)
		wantEqual(t, now.Rect, was.Rect)
	}
}

func TestOnlyBundleFilesThatNoManifestNeedsAreCleared(t *testing.T) {
	workspace(t, gameArt())
	job := bundleJob(t, twoScenes)
	mustRun(t, job)
	first := read(t, "out")
	write(t, tree{"out/manifest-1.0.json": first["manifest.json"], "out/mine.png": tile(2, 2), "art/tree.png": tile(8, 99)})
	time.Sleep(50 * time.Millisecond) // so that the cache trusts the files' times
	wantEqual(t, len(mustRun(t, job).Removed), 0)
	must(t, os.Remove("out/manifest-1.0.json"))
	wantEqual(t, len(mustRun(t, job).Removed), 2)
	wantEqual(t, len(read(t, "out")), len(first)+1)
}
