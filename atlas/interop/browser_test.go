package interop

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/pack"
)

func doubled(o *pack.Options)    { o.Scale = 2 }
func mipped(o *pack.Options)     { o.MipLevels = 1 }
func multiplied(o *pack.Options) { o.Premultiply = true }

// browse opens each folder of dir in Chromium. It returns the files that each fetched.
func browse(t *testing.T, dir string, folders []string) map[string][]string {
	node, chromium := needProgram(t, "node"), needProgram(t, "chromium")
	if _, err := os.Stat(clients + "/node_modules"); err != nil {
		need(t, fmt.Errorf(`%w; run "npm ci" in %s`, err, clients))
	}
	var lock sync.Mutex
	fetched, files := map[string][]string{}, http.NewServeMux()
	files.Handle("/clients/", http.StripPrefix("/clients", http.FileServer(http.Dir(clients))))
	files.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		lock.Lock()
		defer lock.Unlock()
		folder := path.Dir(r.URL.Path)[1:]
		fetched[folder] = append(fetched[folder], path.Base(r.URL.Path))
		http.FileServer(http.Dir(dir)).ServeHTTP(w, r)
	})
	server := httptest.NewServer(files)
	log := runProgram(t, clients, append([]string{node, "drive.js", chromium, server.URL, dir}, folders...)...)
	server.Close()
	if complaint.MatchString(log) {
		t.Errorf("an engine complained:\n%s", log)
	}
	return fetched
}

var complaint = regexp.MustCompile(`(?m)^error: |PixiJS Warning|INVALID_`)

// pageTextures returns the textures of the pages among files, as "bc7" or "png".
func pageTextures(files []string) (found []string) {
	for _, file := range files {
		if ext := path.Ext(strings.TrimSuffix(file, string(atlas.KTX))); !slices.Contains([]string{".json", ".css", ".atlas"}, ext) {
			found = append(found, ext[1:])
		}
	}
	return slices.Compact(found)
}

func TestBrowserEnginesDrawTheSourcePixels(t *testing.T) {
	const list, noBlocks = "astc,bc7,webp", "astc|bptc"
	trials := slices.Concat(
		inEachTexture("pixi", "pixi"), inEachTexture("phaser", "phaser"), inEachTexture("phaser3", "phaser3"), inEachTexture("css", "css"),
		[]trial{
			{engine: "pixi", formats: "pixi", variation: "scaled", change: doubled},
			{engine: "pixi", formats: "pixi", variation: "premultiplied", change: multiplied},
			{engine: "pixi", formats: "pixi", textures: "astc", variation: "mipped", change: mipped},
			{engine: "pixi", formats: "pixi,phaser"},
			{engine: "pixi", formats: "pixi", textures: list, draws: "astc", lacks: "bptc"},
			{engine: "pixi", formats: "pixi", textures: list, draws: "bc7", lacks: "astc"},
			{engine: "pixi", formats: "pixi", textures: list, draws: "webp", lacks: noBlocks},
			{engine: "phaser", formats: "pixi,phaser"},
			{engine: "phaser", formats: "phaser", textures: list, draws: "astc"},
			{engine: "phaser", formats: "phaser", textures: list, draws: "bc7", lacks: "astc"},
			{engine: "phaser", formats: "phaser", textures: list, draws: "webp", lacks: noBlocks},
			{engine: "phaser", formats: "phaser", textures: "bc7", variation: "mipped", change: func(o *pack.Options) { o.MipLevels, o.POT = 1, true }},
			{engine: "phaser3", formats: "phaser"},
			{engine: "css", formats: "css", variation: "scaled", change: doubled},
			{engine: "spine", formats: "spine"},
			{engine: "spine", formats: "libgdx"},
			{engine: "playcanvas", formats: "playcanvas"},
			{engine: "playcanvas", formats: "playcanvas", textures: "webp-lossless", variation: "scaled", change: doubled},
			{engine: "melonjs", formats: "melonjs"},
			{engine: "melonjs", formats: "melonjs", textures: "webp-lossless"},
		})
	dir, checks := t.TempDir(), map[string]func(*testing.T){}
	for _, c := range trials {
		checks[c.name()] = newScene(awkwardNames...).stageIn(t, filepath.Join(dir, c.name()), c)
	}
	fetched := browse(t, dir, slices.Sorted(maps.Keys(checks)))
	for _, c := range trials {
		t.Run(c.name(), func(t *testing.T) {
			checks[c.name()](t)
			wantEqual(t, pageTextures(fetched[c.name()]), []string{strings.Split(c.drawn().Ext(), ".")[1]})
		})
	}
}

// part returns the sprites whose names match, with the animations of them.
func (s scene) part(pattern string) (part scene) {
	matches := regexp.MustCompile(pattern).MatchString
	part.images = slices.DeleteFunc(slices.Clone(s.images), func(m pack.Image) bool { return !matches(m.Name) })
	part.animations = slices.DeleteFunc(slices.Clone(s.animations), func(a atlas.Animation) bool { return !matches(a.Frames[0].Sprite) })
	return part
}

// bundles exports three scenes at two scales. The forest and the menu share an atlas.
func (s scene) bundles(t *testing.T, c trial) (fstest.MapFS, script) {
	folder, built := fstest.MapFS{}, map[string][]Exported{}
	for name, pattern := range map[string]string{"forest": "^run|^wall", "menu": "^gem", "forest+menu": "^ui/|^faint", "cave": "^twin"} {
		for i, variant := range []string{"", "@2x"} {
			output := Output{Name: name + variant, Hash: "0a1b2c3d", Bundled: true}
			a, files := s.part(pattern).buildAs(t, output, c.formats, func(o *pack.Options) {
				c.options(o)
				o.Scale = float64(1 + i)
			})
			maps.Copy(folder, files)
			built[name] = append(built[name], Exported{output, a})
		}
	}
	maps.Copy(folder, folderOf(must(Manifests(formats(c.formats), []Scene{
		{"cave", built["cave"]}, {"forest", slices.Concat(built["forest+menu"], built["forest"])}, {"menu", slices.Concat(built["forest+menu"], built["menu"])},
	}))))
	return folder, c.script(built["cave"][0].Atlas)
}

func TestBrowserEnginesLoadScenesByName(t *testing.T) {
	trials := []trial{
		{engine: "pixi", formats: "pixi"},
		{engine: "pixi", formats: "pixi", variation: "premultiplied", change: multiplied},
		{engine: "pixi", formats: "pixi", textures: "astc,bc7,webp", draws: "astc", lacks: "bptc", variation: "doubled"},
		{engine: "phaser", formats: "phaser", textures: "astc,bc7,webp", draws: "bc7", lacks: "astc"},
		{engine: "phaser", formats: "phaser"},
		{engine: "phaser3", formats: "phaser"},
	}
	dir, checks := t.TempDir(), map[string]func(*testing.T){}
	for _, c := range trials {
		folder, script := newScene().bundles(t, c)
		script.Scenes = []string{"menu", "forest"}
		if c.variation == "doubled" {
			script.Resolution = 2
		}
		checks[c.name()] = newScene().part("^run|^wall|^gem|^ui/|^faint").stageFolder(t, filepath.Join(dir, c.name()), c, script, folder)
	}
	fetched := browse(t, dir, slices.Sorted(maps.Keys(checks)))
	for _, c := range trials {
		t.Run(c.name(), func(t *testing.T) {
			checks[c.name()](t)
			ext := strings.Replace(c.drawn().Ext(), string(atlas.KTX2), string(atlas.KTX), 1)
			scale := map[string]string{"doubled": "@2x"}[c.variation]
			pages := slices.DeleteFunc(fetched[c.name()], func(file string) bool { return path.Ext(file) == ".json" })
			slices.Sort(pages[:min(2, len(pages))])
			slices.Sort(pages[min(2, len(pages)):])
			wantEqual(t, pages, []string{"forest+menu" + scale + ext, "menu" + scale + ext, "forest" + scale + "-1" + ext, "forest" + scale + ext})
		})
	}
}
